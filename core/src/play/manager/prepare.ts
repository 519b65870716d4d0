import { type Prepared, prepare } from "../../compile/cache.js";
import { compileClip } from "../../compile/compile.js";
import { sameItems } from "../../compile/fill.js";
import type { Lane } from "../../compile/lanes.js";
import { type SweptClip, withSweptLanes } from "../../compile/swept-lanes.js";
import { checkAction, checking } from "../../format/check.js";
import type { Action } from "../../model/action.js";
import { indexNodes } from "../../model/actor.js";
import { FormatError, isNested, pathOf } from "../../model/fault.js";
import { layoutFor } from "../../model/layout.js";
import { type Clip, FORMAT_VERSION, type Project, type Stage } from "../../model/project.js";
import { PlainBinding } from "../binding.js";
import type { RunOptions } from "./types.js";

/** The id of the object that an action is run on. No node of a file can have it. */
const SELF = "";

/** An action dressed as a clip of a project, so that it compiles and is shared as any clip is. */
interface Dressed {
  madeFrom: unknown[];
  project: Project;
  clip: Clip;
}

const NO_CLIPS: Clip[] = [];

const dressed = new WeakMap<Action, Dressed>();

function dress(action: Action, self: string, ids: string[], stage: Stage | undefined, source?: Project): Dressed {
  const { nodes = [], clips = NO_CLIPS, version = 1 } = source ?? {};
  const madeFrom = [self, version, stage, clips, ...ids, ...nodes];
  let known = dressed.get(action);
  if (known && sameItems(known.madeFrom, madeFrom)) return known;
  const named = indexNodes(nodes);
  const extra = [SELF, ...ids].filter((id) => !named.has(id)).map((id) => ({ id }));
  // With the action as its first field, the path of a fault begins with $.action.
  const project = { action, version, stage, nodes: [...nodes, ...extra], clips } as unknown as Project;
  known = { madeFrom, project, clip: { name: "", tracks: [{ target: self, action }] } };
  if (isNested(action)) dressed.set(action, known);
  return known;
}

const checkAndCompile: typeof compileClip = (project, clip, cast, options) => {
  checking(project, ({ nodeIds, clipNames }) => {
    for (const id of indexNodes(project.nodes).keys()) if (id !== SELF) nodeIds.add(id);
    for (const { name } of project.clips) clipNames.add(name);
    checkAction(clip.tracks[0]!.action, project, "action");
  });
  const lanes: Lane[] = [];
  const compiled = compileClip(project, clip, cast, {
    ...options,
    version: FORMAT_VERSION,
    removalsAreSignals: true,
    inspect(_, { byActor }) {
      for (const byName of byActor.values()) lanes.push(...byName.values());
    },
  });
  const [emitter] = compiled.emitters;
  const reason = "the manager has nowhere to draw an Emit's copies. Put it in a clip, and use a player or an animator";
  if (emitter) throw new FormatError(pathOf(project, emitter.item.action), reason);
  return withSweptLanes(compiled, lanes);
};

export interface PreparedAction extends Prepared {
  clip: SweptClip;
  project: Project;
  binding: PlainBinding;
}

/** Validates and compiles an action, unless an earlier run of it has. */
export function prepareAction(target: object, action: Action, options: RunOptions, stage?: Stage): PreparedAction {
  const { targets = {}, params, seed } = options;
  const ids = Object.keys(targets);
  // One object must be one actor, or its writers would not be in graph order.
  const self = ids.find((id) => targets[id] === target) ?? SELF;
  const { project, clip: source } = dress(action, self, ids, stage ?? options.project?.stage, options.project);
  const layout = layoutFor(project, options.screen);
  const binding = new PlainBinding({ ...targets, [SELF]: target });
  const { clip, numbers, cast } = prepare(
    project,
    source,
    binding,
    { params: { ...params }, seed, layout },
    checkAndCompile,
  );
  return { clip: clip as SweptClip, numbers, cast, project, binding };
}
