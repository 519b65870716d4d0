import { DEFAULT_LAYER, type LayerOptions, numberFault } from "@actionline/core/authoring";
import type { ReactElement } from "react";
import { sayRefusal } from "../../commands/takes";
import { tidyNumber } from "../../edits/doc";
import { shownTime } from "../../gestures/lanes";
import { TextField } from "../../ui/TextField";
import { parseIn, stepFor } from "./NumberField";
import { Row } from "./Row";

// The fields that the list of inputs and a mark's inspector share. Each handler returns the reason if a value will not do.

interface ParamProps {
  label: string;
  value: number | string;
  onEnter: (value: number | string) => string | undefined;
}

export function ParamField({ label, value, onEnter }: ParamProps): ReactElement {
  if (typeof value === "string") return <TextField label={label} value={value} onEnter={onEnter} />;
  function enter(text: string): string | undefined {
    const typed = parseIn(undefined, text);
    if (typeof typed === "string") return typed;
    const fault = numberFault({}, typed);
    return fault ? `${label} ${fault}` : onEnter(typed);
  }
  const step = Number.isInteger(value) ? 1 : stepFor(value);
  return (
    <TextField
      label={label}
      value={`${value}`}
      onEnter={enter}
      onStep={(steps) => onEnter(tidyNumber(value + steps * step))}
    />
  );
}

type LayerChanges = { [Key in "layer" | "mix" | "additive"]?: LayerOptions[Key] | undefined };

interface LayerProps {
  options: LayerChanges;
  onChange: (changes: LayerChanges) => string | undefined;
  /** A layer that lets go adds nothing. */
  isClear?: boolean;
}

export function LayerRows({ options: { layer, mix, additive }, onChange, isClear }: LayerProps): ReactElement {
  function enterMix(text: string): string | undefined {
    if (!text.trim()) return onChange({ mix: undefined });
    const typed = parseIn("s", text);
    if (typeof typed === "string") return typed;
    const fault = numberFault({ min: 0 }, typed);
    return fault ? `Mix ${fault}` : onChange({ mix: typed });
  }
  return (
    <>
      <Row label="Layer">
        <TextField
          label="Layer"
          value={layer ?? DEFAULT_LAYER}
          onEnter={(text) => onChange({ layer: text.trim() || DEFAULT_LAYER })}
        />
      </Row>
      <Row label="Mix">
        <TextField
          label="Mix"
          value={mix === undefined ? "" : shownTime(mix)}
          placeholder="default"
          title="0.1 s if left empty, but 0 on an empty layer"
          onEnter={enterMix}
        />
      </Row>
      {!isClear && (
        <Row label="Additive">
          <input
            type="checkbox"
            aria-label="Additive"
            checked={!!additive}
            onChange={({ target }) => sayRefusal(onChange({ additive: target.checked || undefined }))}
          />
        </Row>
      )}
    </>
  );
}
