import { newWorld, planTrack } from "../actions/plan.js";
import { Cast, type Fields } from "../model/actor.js";
import { fail, mustBe } from "../model/fault.js";
import { machinesOf } from "../model/machine.js";
import { type Clip, FORMAT_VERSION, type Names, type Project, type Version } from "../model/project.js";
import {
  type Check,
  checkFields,
  checking,
  expect,
  type Findings,
  isObject,
  listOf,
  maybe,
  named,
  nest,
  newer,
  type Rules,
  recordOf,
} from "./check.js";
import { checkMachine, checkMachineFields } from "./check-machines.js";
import { checkLanguage, checkTranslations } from "./check-translations.js";
import {
  CLIP_FIELDS,
  MARKER_FIELDS,
  PIN_FIELDS,
  PLAYED_NODE_FIELDS,
  PLAYED_STAGE_FIELDS,
  TRACK_FIELDS,
} from "./document-fields.js";
import { SIGNAL_FIELDS } from "./machine-fields.js";
import { parseJson } from "./parse.js";

/**
 * Reads and validates a project or an export. An object is returned as it is, not copied.
 * With the `Names` of its exported declarations, a misspelt name fails to compile.
 * @throws {FormatError} naming the JSON path and the cause.
 */
export function loadProject<N extends Names = Names>(source: string | object): Project<N> {
  const root = typeof source === "string" ? parseJson(source) : source;
  return checking(root, (found) => {
    if (!isObject(root)) fail(`not an Actionline file: it ${mustBe("an object", root)}`);
    const { format, version } = root;
    if (format !== "actionline") fail(`not an Actionline file: it ${mustBe('"actionline"', format)}`, root, "format");
    if (typeof version === "number" && version > FORMAT_VERSION) {
      fail(`version ${version} is newer than this release reads; update Actionline`, root, "version");
    }
    expect(version === 1 || version === 2, "1 or 2", root, "version");
    found.version = version as Version;
    const toPlan = checkDocument(root, found);
    const project = root as unknown as Project<N>;
    if (toPlan.size) {
      const world = newWorld(project, new Cast(project.nodes));
      for (const { tracks, params } of project.clips) {
        for (const track of tracks) if (toPlan.has(track)) planTrack(world, track, params);
      }
    }
    for (const machine of machinesOf(project)) checkMachine(project, machine);
    return project;
  });
}

/** Returns the tracks that must be planned to be known sound. */
function checkDocument(root: Fields, found: Findings): Set<unknown> {
  const toPlan = new Set<unknown>();
  const checkTrackFields = recordOf(TRACK_FIELDS);
  const checkTrack: Check = (track, owner, key, rule) => {
    found.unproven = 0;
    checkTrackFields(track, owner, key, rule);
    if (found.unproven) toPlan.add(track);
  };
  const checkNodes: Check = (nodes, owner, key, rule) => {
    nest(owner, 1);
    named(nodeRules, "id", found.nodeIds)(nodes, owner, key, rule);
    nest(owner, -1);
  };
  const nodeRules: Rules = {
    ...PLAYED_NODE_FIELDS,
    frame: maybe((value, owner, key) =>
      expect(typeof (value ?? "") === "string", "a frame's name or null", owner, key),
    ),
    pin: newer(recordOf(PIN_FIELDS)),
    signals: newer(recordOf(SIGNAL_FIELDS)),
    children: maybe(checkNodes),
  };
  const clipRules: Rules = {
    ...CLIP_FIELDS,
    markers: maybe(named(MARKER_FIELDS, "name")),
    tracks: { kind: listOf({ kind: checkTrack }) },
  };
  // A Clip action may name a clip that comes later in the file.
  for (const clip of [root.clips].flat() as (Clip | undefined)[])
    if (typeof clip?.name === "string") found.clipNames.add(clip.name);
  // Before the rest, wherever they stand in the file, because tracks name them.
  checkNodes(root.nodes, root, "nodes", nodeRules.children!);
  checkFields(root, {
    stage: maybe(recordOf(PLAYED_STAGE_FIELDS)),
    nodes: maybe(() => {}),
    clips: { kind: named(clipRules, "name") },
    machines: newer(checkMachineFields),
    language: newer(checkLanguage),
    translations: newer(checkTranslations),
  });
  return toPlan;
}
