import type { Action } from "../../model/action.js";

export interface Warning {
  code:
    | "fight"
    | "never-starts"
    | "drift"
    | "open-loop"
    | "endless-lap"
    | "short-turn"
    | "no-effect"
    | "emit"
    | "slow-copies"
    | "no-stagger"
    | "idle-pin"
    | "bare-edges"
    | "passed-edge"
    | "missing-frame"
    | "missing-sound"
    | "placeholder"
    | "missing-translation"
    | "translation-placeholders"
    | "mask"
    | "missing-font"
    | "missing-letters"
    | "text-overflow"
    | "empty-name"
    | "unknown-field";
  message: string;
  /** The action to look at, if it is about one. */
  action: Action | undefined;
  /** The id of the node concerned. */
  node: string;
}

export const seconds = (time: number): string => `${Number(time.toFixed(3))} s`;
export const rounded = (value: number): number => Number(value.toPrecision(4));
export const titleOf = ({ type, name }: Action): string => (name ? `${type} "${name}"` : type);
