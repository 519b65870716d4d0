import type { Action, ActionType, Ease, Value } from "@actionline/core";
import { ACTIONS, type Timing } from "@actionline/core/authoring";
import { fieldOf, fieldsOf } from "../edits/blocks/blocks";
import { isParam, isRange } from "../edits/blocks/values";

export const numberText = (value: number, digits = 3): string => `${Number(value.toFixed(digits)) + 0}`;

export function secondsText(time: number): string {
  if (time === Infinity) return "∞";
  const exact = numberText(time);
  return `${/\.\d{3}/.test(exact) ? exact : time.toFixed(2)} s`;
}

export function timeText(time: number, unit: "seconds" | "frames", frameRate: number): string {
  return unit === "frames" && time < Infinity ? `${numberText(time * frameRate, 1)} f` : secondsText(time);
}

export function valueText(value: Value, digits = 2): string {
  if (typeof value === "number") return numberText(value, digits).replace("-", "−");
  if ("random" in value) return `${valueText(value.random[0])}…${valueText(value.random[1])}`;
  const { times = 1, plus = 0 } = value;
  const param = "param" in value ? value.param : value.builtin;
  const scaled = times === 1 ? param : times === -1 ? `−${param}` : `${param} × ${valueText(times, digits)}`;
  return plus ? `${scaled} ${plus < 0 ? "−" : "+"} ${valueText(Math.abs(plus), digits)}` : scaled;
}

const argumentText = (value: Value | string): string => (typeof value === "string" ? `“${value}”` : valueText(value));

export const COMPARISON_SIGNS = { "==": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥" };

export const conditionText = ({ param, is, value }: Action<"If">["if"]): string =>
  `${param} ${COMPARISON_SIGNS[is]} ${argumentText(value)}`;

function clipGist({ clip, params = {} }: Action<"Clip">): string {
  const given = Object.entries(params).map(([name, value]) =>
    argumentText(value) === name ? name : `${name} ${argumentText(value)}`,
  );
  return given.length ? `${clip} (${given.join(", ")})` : clip;
}

/** What a block runs on: a node, or a part of a text, such as “V” of title. */
export const subjectText = ({ node, part }: Timing): string => (part ? `“${part.text}” of ${part.of}` : node);

export const easeName = (ease: Ease | undefined): string => (typeof ease === "object" ? ease.type : (ease ?? "Linear"));

/** The few values that tell one block of a type from another. */
function gist(action: Action): string {
  if (action.type === "RepeatForever") return "∞";
  if (action.type === "Animate")
    return isParam(action.frames[0]) && !action.frames[1]
      ? action.frames[0].param
      : action.frames.length === 1
        ? "1 frame"
        : `${action.frames.length} frames`;
  if (action.type === "Clip") return clipGist(action);
  if (action.type === "Emit")
    return `${action.template} × ${action.count === undefined ? "∞" : valueText(action.count)}`;
  if (action.type === "Launch") return `${valueText(action.angle)}°, ${valueText(action.speed)} px/s`;
  if (action.type === "If") return conditionText(action.if);
  if (action.type === "SetText") return argumentText(action.text);
  if (action.type === "Tween") return `${action.property} → ${valueText(action.to)}`;
  const parts = Object.entries(fieldsOf(action)).flatMap(([key, { kind, unit }]) => {
    const value = fieldOf(action, key);
    if (key === "duration" || /^(height|jumps|frequency|tension|volume)$/.test(key)) return [];
    if (value === undefined) return [];
    if (key === "over") return value === "children" ? [] : (value as string);
    if (kind === "boolean") return value ? "on" : "off";
    if (kind === "points") return `${(value as unknown[]).length} points`;
    if (kind === "text" || kind === "node" || kind === "asset") return value as string;
    if (kind !== "number") return [];
    const text = valueText(value as Value);
    if (key === "count") return `count ${text}`;
    if (/^[xy]$/.test(key) && (fieldOf(action, "x") === undefined || fieldOf(action, "y") === undefined))
      return `${key} ${text}${unit === "°" ? unit : ""}`;
    return key === "times" || key === "speed" ? `× ${text}` : text + (unit === "°" ? unit : unit === "s" ? " s" : "");
  });
  return parts.join(", ");
}

/** What follows the type on a block. */
export function detailOf(action: Action): string {
  const ease = easeName(action.ease);
  const duration = fieldOf(action, "duration");
  const length = isRange(duration) && `${valueText(duration)} s${duration.link ? ` (${duration.link})` : ""}`;
  return [action.name && `“${action.name}”`, gist(action), length, ease !== "Linear" && ease]
    .filter(Boolean)
    .join(" · ");
}

/** The name of the colour that stands for what a block drives. */
export const toneOf = (type: ActionType): string => (type === "Clip" ? "clip" : ACTIONS.get(type)!.group.toLowerCase());

/** About how many pixels a text takes at a font size. Measuring it would force a layout. */
export function textWidth(text: string, size: number): number {
  let ems = 0;
  for (const letter of text) {
    if (letter > "\u2e7f") ems += 1;
    else if (/[ .,:·'il_1jtfr]/.test(letter)) ems += 0.38;
    else ems += /[A-Zmw%…×∞]/.test(letter) ? 0.78 : 0.62;
  }
  return Math.ceil(ems * size);
}
