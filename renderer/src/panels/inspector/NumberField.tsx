import type { Value } from "@actionline/core";
import { type Field, numberFault, scaledValue } from "@actionline/core/authoring";
import type { KeyboardEvent, PointerEvent, ReactElement } from "react";
import { frameRateOf, tidyNumber } from "../../edits/doc";
import { drafting } from "../../gestures/drafting";
import { followPress } from "../../gestures/drag";
import { numberText, timeText, valueText } from "../../layout/labels";
import { commit, type Edit, tryCommit, useDocument } from "../../state/document";
import { useSettings } from "../../state/settings";
import { parseNumber, unitsFor } from "../../ui/parse-number";
import { TextField } from "../../ui/TextField";
import { type Binding, isMixed } from "./binding";

interface Props {
  label: string;
  field: Partial<Field>;
  binding: Binding;
  /** A letter shown inside the field, where several share a row. */
  mark?: string;
  /** What one step of a drag or an arrow key adds, if the field's unit does not say. */
  step?: number;
}

function stepOf({ unit, whole, max }: Partial<Field>, frameRate: number): number {
  if (unit === "s") return 1 / frameRate;
  if (unit === "×") return 0.01;
  return whole || unit || max ? 1 : 0.01;
}

/** A number that can be typed, dragged sideways, or stepped with ↑ and ↓. Shift takes ten steps. */
export function NumberField({ label, field, binding, mark, step: givenStep }: Props): ReactElement {
  const frameRate = useDocument(({ doc }) => frameRateOf(doc));
  const ruler = useSettings((settings) => settings.ruler);
  const { unit, optional, fallback, positive, whole } = field;
  const step = givenStep ?? stepOf(field, frameRate);
  const inFrames = unit === "s" && ruler === "frames";
  const mixed = isMixed(binding);
  const value = (binding.values[0] ?? fallback) as Value | undefined;

  function shown(): string {
    if (mixed || value === undefined) return "";
    if (typeof value !== "number") return valueText(value);
    return unit === "s" ? timeText(value, ruler, frameRate) : numberText(value) + (unit === "°" ? unit : "");
  }

  function enter(text: string): string | undefined {
    if (optional && !text.trim())
      return tryCommit(
        `Clear ${label}`,
        binding.edit(() => undefined),
      );
    const scale = inFrames ? frameRate : 1;
    const units = Object.entries(unitsFor(unit, frameRate)).map(([name, worth]) => [name, worth * scale]);
    const typed = parseNumber(text, Object.fromEntries(units));
    if (typeof typed === "string") return typed;
    const number = tidyNumber(typed / scale);
    const fault = numberFault(field, number);
    return fault
      ? `${label} ${fault}`
      : tryCommit(
          `Change ${label}`,
          binding.edit(() => number),
        );
  }

  const stepped = (steps: number): Edit =>
    binding.edit((old = fallback ?? (unit === "×" ? 1 : 0)) => {
      if (typeof old !== "number") return scaledValue(old as Value, 1, steps * step);
      return tidyNumber(
        Math.min(Math.max(old + steps * step, field.min ?? (positive ? step : -Infinity)), field.max ?? Infinity),
      );
    });

  function press(event: PointerEvent<HTMLInputElement>): void {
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

  function onArrow(event: KeyboardEvent): void {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    commit(`Change ${label}`, stepped((event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1)));
  }

  return (
    <div className="number" data-mark={mark} data-bound={typeof value === "object" || undefined}>
      <TextField
        label={label}
        value={shown()}
        placeholder={mixed ? "mixed" : "not set"}
        onEnter={enter}
        onPointerDown={press}
        onKeyDown={onArrow}
      />
    </div>
  );
}
