import { easeCurve } from "../math/ease.js";
import { hash, hashText } from "../math/random.js";
import { EPSILON } from "../math/time.js";
import type { Action } from "../model/action.js";
import { type Cast, FrameNames } from "../model/actor.js";
import { Fault } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import { type Clip, DEFAULT_STAGE, type Params, type Project, type Track } from "../model/project.js";
import type { Plan, Scope, World } from "./definition.js";
import { definitionOf } from "./registry.js";
import { resolveEase, resolveFields } from "./resolve.js";

let depth = 0;

function planAction(action: Action, scope: Scope): Plan {
  if (scope.within.length && ++scope.world.expanded > LIMITS.expansion) {
    throw new Fault(scope.within[0]!, undefined, `expands past the limit of ${LIMITS.expansion} actions`);
  }
  if (++depth > LIMITS.nesting) {
    throw new Fault(action, undefined, `nested past the limit of ${LIMITS.nesting} levels`);
  }
  const definition = definitionOf(action.type);
  const resolved = resolveFields(action, definition.fields, scope) as Action<"DelayTime", number>;
  const plan: Plan = {
    action,
    actor: scope.actor,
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
  if (plan.ease && plan.length === Infinity) throw new Fault(action, "ease", "an endless action cannot have an ease");
  depth--;
  return plan;
}

/** Plans the tracks of one clip. */
export class Planner {
  readonly world: World;
  private readonly tracksSeen = new Map<string, number>();
  private readonly find: Scope["find"];
  private target = "";
  private draws = 0;

  constructor(
    project: Pick<Project, "stage" | "clips">,
    cast: Cast,
    private params: Params = {},
    seed = 0,
    frames = new FrameNames(),
  ) {
    const base = hashText(`${seed}`);
    this.find = (id) => cast.byId.get(id)!;
    this.world = {
      cast,
      frames,
      stage: project.stage ?? DEFAULT_STAGE,
      clips: new Map(project.clips.map((clip) => [clip.name, clip])),
      // Keyed by the track's node, so that editing one node's tracks does not re-roll the others.
      draw: () => hash(hash(hash(base, hashText(this.target)), this.tracksSeen.get(this.target)!), this.draws++),
      expanded: 0,
    };
  }

  /** Moves on to another clip of the same project, with its default parameters. */
  enter(clip: Clip): void {
    this.params = clip.params ?? {};
    this.tracksSeen.clear();
  }

  /** `nth` counts the clip's earlier tracks on the same node. */
  plan({ target, action }: Track, nth = this.tracksSeen.get(target) ?? 0): Plan {
    this.target = target;
    this.tracksSeen.set(target, nth + 1);
    this.draws = depth = 0;
    const { world, params, find } = this;
    return planAction(action, { world, actor: find(target), speed: 1, params, find, within: [], plan: planAction });
  }
}
