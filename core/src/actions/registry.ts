import type { ActionType } from "../model/action.js";
import { COLOUR } from "./colour.js";
import type { Definition, Definitions } from "./definition.js";
import type { Field } from "./fields.js";
import { FLOW } from "./flow.js";
import { GAME } from "./game.js";
import { MOVE } from "./move.js";
import { SPRITE } from "./sprite.js";
import { TRANSFORM } from "./transform.js";

/** A definition seen without its action type. */
export type AnyDefinition = Omit<Definition, "fields"> & { fields: Record<string, Field> };

const ALL: Definitions<ActionType> = { ...FLOW, ...MOVE, ...TRANSFORM, ...COLOUR, ...SPRITE, ...GAME };

/** Every action type, in the palette's order. */
export const DEFINITIONS = new Map(Object.entries(ALL)) as ReadonlyMap<ActionType, AnyDefinition>;

export const definitionOf = (type: ActionType): AnyDefinition => DEFINITIONS.get(type)!;
