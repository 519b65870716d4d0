import type { Action } from "../../../model/action.js";
import { Cast } from "../../../model/actor.js";
import { quote } from "../../../model/fault.js";
import type { Clip, Project } from "../../../model/project.js";
import { PROPERTIES, propertyOf, restingValue } from "../../../model/properties.js";
import { keptCode, type Language } from "../kept.js";
import { fixed, single } from "../sum.js";
import type { Amount } from "./amount.js";
import { Decisions } from "./decisions.js";
import type { Step } from "./step.js";

/** A block that the engine has no way to play. */
export class CodeError extends Error {
  override name = "CodeError";

  constructor(
    message: string,
    readonly action: Action,
  ) {
    super(message);
  }
}

/** A block whose code runs, but not quite as the editor shows it. */
export interface Caution {
  message: string;
  action: Action;
}

export type Origin = Pick<Step, "block" | "node">;

const MOST_STEPS = 50_000;

/** As the timeline shows it. */
export function titleOf(action: Action): string {
  const type = action.type === "DelayTime" && keptCode(action) ? "Placeholder" : action.type;
  return action.name ? `${type} ${quote(action.name)}` : type;
}

/** The writing of one clip. */
export class Job {
  readonly cast: Cast;
  readonly cautions: Caution[] = [];
  /** The names in the source that its blocks keep. */
  readonly keptWords = new Set<string>();
  readonly decisions = new Decisions(this);
  private readonly warned = new Map<string, Set<Action>>();
  private readonly rests = new Map<string, Amount>();
  private steps = 0;

  constructor(
    readonly project: Project,
    readonly clip: Clip,
    readonly language: Language,
    /** The code is Creator's tweens, and not the actions of cocos2d. */
    readonly isCreator: boolean,
    /** As the game knows them, the properties that the project had to rename. */
    readonly formerNames: ReadonlyMap<string, string>,
  ) {
    this.cast = new Cast(project.nodes);
  }

  private about({ block, node }: Origin, text: string): string {
    return `${titleOf(block)} on ${quote(node)} in clip ${quote(this.clip.name)}: ${text}`;
  }

  refuse(origin: Origin, reason: string): never {
    throw new CodeError(this.about(origin, reason), origin.block);
  }

  /** Said once of a block however many nodes play it, or with `isGeneral` once in the clip. */
  caution(origin: Origin, text: string, isGeneral = false): void {
    const blocks = this.warned.get(text) ?? new Set();
    const isSaid = isGeneral ? blocks.size > 0 : blocks.has(origin.block);
    this.warned.set(text, blocks.add(origin.block));
    if (!isSaid) this.cautions.push({ message: this.about(origin, text), action: origin.block });
  }

  spend(origin: Origin, steps = 1): void {
    this.steps += steps;
    if (this.steps > MOST_STEPS) this.refuse(origin, `the code would be past the limit of ${MOST_STEPS} actions`);
  }

  /** A property before any action. The code asks the node for those of a pose. */
  rest(node: string, property: string): Amount {
    const value = restingValue(propertyOf(property), this.cast.actor(node).node) as number;
    if (!PROPERTIES.has(property)) return fixed(value);
    const key = `${property} ${node}`;
    if (!this.rests.has(key)) this.rests.set(key, single({ kind: "rest", node, property, value }));
    return this.rests.get(key)!;
  }
}
