import type { Field } from "../actions/fields.js";
import { Planner } from "../actions/plan.js";
import { Cast, type Fields } from "../model/actor.js";
import { Fault, FormatError, locatingFaults, quote } from "../model/fault.js";
import { FORMAT_VERSION, type Project } from "../model/project.js";
import { Checker } from "./check.js";
import {
  ASSET_FIELDS,
  CLIP_FIELDS,
  EDITOR_FIELDS,
  MARKER_FIELDS,
  NODE_FIELDS,
  STAGE_FIELDS,
  TRACK_FIELDS,
} from "./document-fields.js";
import { parseJson } from "./parse.js";

/**
 * Reads and validates a project or an export. An object is returned as it is, not copied.
 * @throws {FormatError} naming the JSON path and the cause.
 */
export function loadProject(source: string | object): Project {
  const root = typeof source === "string" ? parseJson(source) : source;
  if (typeof root !== "object" || !root || Array.isArray(root)) {
    throw new FormatError("$", `not an Actionline file: it must be an object, but is ${quote(root)}`);
  }
  return locatingFaults(root, () => {
    checkDocument(root as Fields);
    const project = root as Project;
    // Cycles, parameters and endless actions in the wrong place show only once clips are expanded.
    const planner = new Planner(project, new Cast(project.nodes));
    for (const clip of project.clips) {
      planner.enter(clip);
      for (const track of clip.tracks) planner.plan(track);
    }
    return project;
  });
}

function checkDocument(root: Fields): void {
  const check = new Checker();
  const { format, version } = root;
  if (format !== "actionline") {
    const found = format === undefined ? "is missing" : `is ${quote(format)}`;
    throw new Fault(root, "format", `not an Actionline file: format must be "actionline", but ${found}`);
  }
  if (typeof version === "number" && version > FORMAT_VERSION) {
    throw new Fault(root, "version", `version ${version} is newer than this release reads; update Actionline`);
  }
  check.expect(root, "version", version === FORMAT_VERSION, `${FORMAT_VERSION}`);

  /** Checks a list of objects. With `names`, each one's `id` or `name` must be new. */
  const records = (
    owner: Fields,
    key: string,
    fields: Record<string, Field>,
    names?: Set<string>,
    more?: (record: Fields) => void,
  ): void =>
    check.list(owner, key, (list, index) => {
      const record = check.object(list, index);
      check.fields(record, fields, ...(fields.kind ? ["children"] : fields.params ? ["tracks", "markers"] : []));
      if (names) {
        const nameKey = fields.id ? "id" : "name";
        const name = record[nameKey] as string;
        check.expect(record, nameKey, name !== "", "a name");
        if (names.has(name)) throw new Fault(record, nameKey, `duplicate ${nameKey} ${quote(name)}`);
        names.add(name);
      }
      more?.(record);
    });

  const checkNode = (node: Fields): void => {
    check.expect(node, "frame", typeof (node.frame ?? "") === "string", "a frame's name or null");
    check.nest(node, 1);
    if (node.children !== undefined) records(node, "children", NODE_FIELDS, check.names.node, checkNode);
    check.nest(node, -1);
  };

  check.fields(root, {}, "stage", "editor", "assets", "nodes", "clips");
  if (root.stage !== undefined) check.fields(check.object(root, "stage"), STAGE_FIELDS);
  if (root.editor !== undefined) check.fields(check.object(root, "editor"), EDITOR_FIELDS);
  if (root.assets !== undefined) records(root, "assets", ASSET_FIELDS, check.names.asset);
  records(root, "nodes", NODE_FIELDS, check.names.node, checkNode);
  records(root, "clips", CLIP_FIELDS, check.names.clip);
  for (const clip of root.clips as Fields[]) {
    if (clip.markers !== undefined) records(clip, "markers", MARKER_FIELDS, new Set());
    records(clip, "tracks", TRACK_FIELDS);
  }
}
