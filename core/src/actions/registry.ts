import type { ActionType } from "../model/action.js";
import { COLOUR } from "./colour.js";
import type { Definition, Definitions } from "./definition.js";
import type { Field } from "./fields.js";
import { FLOW } from "./flow.js";
import { GAME } from "./game.js";
import { MOVE } from "./move.js";
import { PARTICLES } from "./particles.js";
import { SPRITE } from "./sprite.js";
import { ROTATE, SCALE } from "./transform.js";

/** A definition seen without its action type. */
export type AnyDefinition = Omit<Definition, "fields"> & { fields: Record<string, Field> };

const ALL: Definitions<ActionType> = {
  ...FLOW,
  ...MOVE,
  ...ROTATE,
  ...SCALE,
  ...COLOUR,
  ...SPRITE,
  ...PARTICLES,
  ...GAME,
};

/** The palette's sections. Only tools read this. */
export const GROUPS = {
  Flow: FLOW,
  Move: MOVE,
  Rotate: ROTATE,
  Scale: SCALE,
  Colour: COLOUR,
  Sprite: SPRITE,
  Particles: PARTICLES,
  Events: GAME,
};

export type ActionGroup = keyof typeof GROUPS;

/** Every action type, in the palette's order. */
export const DEFINITIONS = new Map(Object.entries(ALL)) as ReadonlyMap<ActionType, AnyDefinition>;

export const definitionOf = (type: ActionType): AnyDefinition => DEFINITIONS.get(type)!;
