import { easeCurve } from "../math/ease.js";
import { hash, hashText } from "../math/random.js";
import { EPSILON } from "../math/time.js";
import type { Action } from "../model/action.js";
import { type Cast, FrameNames } from "../model/actor.js";
import { fail, pastLimit } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import { DEFAULT_STAGE, type Params, type Project, type Track } from "../model/project.js";
import type { Plan, Scope, World } from "./definition.js";
import { definitionOf } from "./registry.js";
import { resolveEase, resolveFields } from "./resolve.js";

let depth = 0;

function planAction(action: Action, scope: Scope): Plan {
  const { world, actor, within } = scope;
  if (within.length && ++world.expanded > LIMITS.expansion) {
    fail(`expands ${pastLimit(LIMITS.expansion, "actions")}`, within[0]);
  }
  if (++depth > LIMITS.nesting) fail(`nested ${pastLimit(LIMITS.nesting, "levels")}`, action);
  if (actor !== scope.owner) world.linked.add(actor).add(scope.owner);
  const definition = definitionOf(action.type);
  const resolved = resolveFields(action, definition.fields, scope) as Action<"DelayTime", number>;
  const plan: Plan = {
    action,
    actor,
    start: 0,
    length: definition.fields.duration ? resolved.duration / scope.speed : 0,
    ease: easeCurve(resolveEase(action, scope)),
    parts: undefined,
    series: false,
    period: 0,
    laps: 1,
    reversed: false,
    motions: definition.motions?.(resolved, scope),
    signal: undefined,
  };
  definition.shape?.(plan, resolved, scope);
  // Written so that the NaN of 0 ÷ 0, from speeds that underflow, is no length too.
  if (!(plan.length > EPSILON)) plan.length = 0;
  if (plan.ease && plan.length === Infinity) fail("an endless action cannot have an ease", action, "ease");
  depth--;
  return plan;
}

export const newWorld = (
  { stage = DEFAULT_STAGE, clips }: Pick<Project, "stage" | "clips">,
  cast: Cast,
  seed = 0,
  frames = new FrameNames(),
): World => ({
  cast,
  frames,
  stage,
  clips: new Map(clips.map((clip) => [clip.name, clip])),
  seed,
  expanded: 0,
  linked: new Set(),
});

/** `nth` counts the clip's earlier tracks on the same node. */
export function planTrack(world: World, { target, action }: Track, params: Params = {}, nth = 0): Plan {
  const find: Scope["find"] = (id) => world.cast.byId.get(id)!;
  const actor = find(target);
  let key: number | undefined;
  let draws = 0;
  // Keyed by the track's node, so that editing one node's tracks does not re-roll the others.
  const draw = (): number => hash((key ??= hash(hash(hashText(`${world.seed}`), hashText(target)), nth + 1)), draws++);
  depth = 0;
  return planAction(action, { world, owner: actor, actor, draw, speed: 1, params, find, within: [], plan: planAction });
}
