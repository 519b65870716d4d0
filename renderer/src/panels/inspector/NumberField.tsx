import type { Value } from "@actionline/core";
import { type Field, numberFault } from "@actionline/core/authoring";
import { type PointerEvent, type ReactElement, use } from "react";
import { linkOf, withLink } from "../../edits/blocks/links";
import { typicalValue } from "../../edits/blocks/timing";
import { isBuiltin, isEdge, offsetValue } from "../../edits/blocks/values";
import { frameRateOf, tidyNumber } from "../../edits/doc";
import { drafting } from "../../gestures/drafting";
import { followPress } from "../../gestures/drag";
import { numberText, timeText, valueText } from "../../layout/labels";
import { currentDoc, type Edit, tryCommit, useDocument } from "../../state/document";
import { useSettings } from "../../state/settings";
import { parseNumber, unitsFor } from "../../ui/parse-number";
import { parseValue } from "../../ui/parse-value";
import { TextField } from "../../ui/TextField";
import { BindMenu, InAction, InStagger, paramsOfType } from "./BindMenu";
import { type Binding, isMixed } from "./binding";

interface Props {
  label: string;
  field: Partial<Field>;
  binding: Binding;
  /** A letter shown inside the field, where several share a row. */
  mark?: string;
  /** What one step of a drag or an arrow key adds, if the field's unit does not say. */
  step?: number;
  /** What an empty field means: its words, and the number that a drag or a new parameter starts from. */
  unset?: { text: string; value: number };
}

function stepOf({ unit, whole, max }: Partial<Field>, frameRate: number): number {
  if (unit === "s") return 1 / frameRate;
  if (unit === "×") return 0.01;
  return whole || unit || max ? 1 : 0.01;
}

/** The step for a number that has no unit to go by. */
export const stepFor = (value: number): number => (Math.abs(value) < 5 && (value % 1 || value === 1) ? 0.01 : 1);

function rangeAround(
  value: number,
  { min = -Infinity, max = Infinity }: Partial<Field>,
  step: number,
): [number, number] {
  const spread = Math.abs(value) / 4 || 25 * step;
  return [tidyNumber(Math.max(min, value - spread)), tidyNumber(Math.min(max, value + spread))];
}

/** What was typed as a number of this unit, or why it is none. A bare time is in the ruler's unit. */
export function parseIn(unit: Field["unit"], text: string): number | string {
  const frameRate = frameRateOf(currentDoc());
  const scale = unit === "s" && useSettings.getState().ruler === "frames" ? frameRate : 1;
  const units = Object.entries(unitsFor(unit, frameRate)).map(([name, worth]) => [name, worth * scale]);
  const typed = parseNumber(text, Object.fromEntries(units));
  return typeof typed === "string" ? typed : tidyNumber(typed / scale);
}

/** A number that can be typed, dragged sideways, or stepped with ↑ and ↓. Shift takes ten steps. */
export function NumberField({ label, field, binding, mark, step: givenStep, unset }: Props): ReactElement {
  const frameRate = useDocument(({ doc }) => frameRateOf(doc));
  const ruler = useSettings((settings) => settings.ruler);
  const { unit, optional, fallback, positive, whole } = field;
  const step = givenStep ?? field.step ?? stepOf(field, frameRate);
  const mixed = isMixed(binding);
  const value = (binding.values[0] ?? fallback) as Value | undefined;

  const inAction = use(InAction);
  const inStagger = use(InStagger);
  const start = unset?.value ?? (unit === "×" ? 1 : 0);

  function shown(each = value): string {
    if (mixed || each === undefined) return "";
    if (isBuiltin(each) && paramsOfType("number").includes(each.builtin))
      return valueText({ ...each, param: `#${each.builtin}` }, 6);
    if (typeof each !== "number") return "random" in each ? each.random.map(shown).join("…") : valueText(each, 6);
    return unit === "s" ? timeText(each, ruler, frameRate) : numberText(each) + (unit === "°" ? unit : "");
  }

  const plain = (text: string): number | string => parseIn(unit, text);

  /** What was typed as a value, or why it is none. */
  function parse(text: string): Value | string {
    const typed = inAction ? parseValue(text, paramsOfType("number"), plain, unitsFor(unit, frameRate)) : plain(text);
    if (isBuiltin(typed) && !isEdge(typed) && !inStagger && (!isBuiltin(value) || isEdge(value)))
      return `“${typed.builtin}” is a number only inside a Stagger or an Emit. The link button makes a parameter`;
    const fault = typeof typed === "number" && numberFault(field, typed);
    return fault ? `${label} ${fault}` : typed;
  }

  function enter(text: string): string | undefined {
    if (optional && !text.trim())
      return tryCommit(
        `Clear ${label}`,
        binding.edit(() => undefined),
      );
    const typed = parse(text);
    return typeof typed === "string"
      ? typed
      : tryCommit(
          `Change ${label}`,
          binding.edit((old) => withLink(typed, linkOf(old))),
        );
  }

  const stepped = (steps: number, typed?: Value): Edit =>
    binding.edit((saved = fallback ?? start) => {
      const old = typed === undefined ? saved : withLink(typed, linkOf(saved));
      if (typeof old !== "number") return offsetValue(old as Value, steps * step);
      return tidyNumber(
        Math.min(Math.max(old + steps * step, field.min ?? (positive ? step : -Infinity)), field.max ?? Infinity),
      );
    });

  function press(event: PointerEvent<HTMLElement>): void {
    const input = event.currentTarget;
    if (event.button !== 0 || document.activeElement === input) return;
    event.preventDefault();
    const from = event.clientX;
    const pixelsPerStep = whole ? 10 : unit === "s" ? 3 : 1;
    const scrub = () =>
      drafting(`Change ${label}`, ({ clientX, shift }) => ({
        edit: stepped(Math.round((clientX - from) / pixelsPerStep) * (shift ? 10 : 1)),
      }));
    followPress(event, "ew-resize", scrub, () => input.focus());
  }

  function onStep(steps: number, text: string): string | undefined {
    const typed = text.trim() ? parse(text) : undefined;
    return typeof typed === "string" ? typed : tryCommit(`Change ${label}`, stepped(steps, typed));
  }

  const typical = tidyNumber(typicalValue(currentDoc(), value ?? start));
  const fixed = whole ? Math.round(typical) : typical;
  return (
    <div
      className="number"
      data-mark={mark}
      data-link={mixed ? undefined : linkOf(value)}
      data-bound={typeof value === "object" ? (shown().length > 10 ? "long" : "") : undefined}
    >
      <TextField
        label={label}
        value={shown()}
        placeholder={mixed ? "mixed" : (unset?.text ?? "not set")}
        title={typeof value === "object" ? shown() : undefined}
        onEnter={enter}
        onPointerDown={press}
        onStep={onStep}
      />
      {inAction && (
        <BindMenu
          label={label}
          binding={binding}
          fixed={fixed}
          isLength={unit === "px" || !(unit || whole || field.max)}
          range={rangeAround(fixed, field, step)}
        />
      )}
    </div>
  );
}
