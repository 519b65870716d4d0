import { type ReactElement, useEffect, useRef } from "react";
import { commit, draft, dropDraft, type Edit, tryCommit } from "../../state/document";
import { TextField } from "../../ui/TextField";
import { type Binding, isMixed } from "./binding";

interface Props {
  label: string;
  binding: Binding;
}

interface TextProps extends Props {
  /** Empty text removes the value. */
  optional?: boolean | undefined;
  /** It names something, so it may not be empty. */
  required?: boolean;
  multiline?: boolean;
  hint?: string;
}

export function TextControl({ label, binding, optional, required, multiline, hint = "" }: TextProps): ReactElement {
  const mixed = isMixed(binding);
  const enter = (text: string) =>
    required && !text.trim()
      ? `${label} needs a name`
      : tryCommit(
          `Change ${label}`,
          binding.edit(() => (optional && !text ? undefined : text)),
        );
  return (
    <TextField
      label={label}
      value={mixed ? "" : ((binding.values[0] as string) ?? "")}
      placeholder={mixed ? "mixed" : hint}
      multiline={multiline}
      onEnter={enter}
    />
  );
}

export function JsonControl({ label, binding }: Props): ReactElement {
  const mixed = isMixed(binding);
  function enter(text: string): string | undefined {
    let value: unknown;
    try {
      value = text.trim() ? JSON.parse(text) : undefined;
    } catch {
      return 'Type JSON, such as 5, "text" or {"damage": 5}';
    }
    return tryCommit(
      `Change ${label}`,
      binding.edit(() => value),
    );
  }
  return (
    <TextField
      label={label}
      value={mixed ? "" : (JSON.stringify(binding.values[0]) ?? "")}
      placeholder={mixed ? "mixed" : "JSON"}
      onEnter={enter}
    />
  );
}

export function CheckControl({ label, binding, fallback }: Props & { fallback: unknown }): ReactElement {
  const mixed = isMixed(binding);
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={!mixed && !!(binding.values[0] ?? fallback)}
      ref={(input) => {
        if (input) input.indeterminate = mixed;
      }}
      onChange={({ target: { checked } }) =>
        commit(
          `Change ${label}`,
          binding.edit(() => (checked === fallback ? undefined : checked)),
        )
      }
    />
  );
}

interface ChoiceProps extends Props {
  choices: readonly string[];
  /** What to call having no value, if that is allowed. */
  none?: string | undefined;
  fallback?: unknown;
}

export function ChoiceControl({ label, binding, choices, none, fallback }: ChoiceProps): ReactElement {
  const mixed = isMixed(binding);
  const value = mixed ? "" : (((binding.values[0] ?? fallback) as string | undefined) ?? "");
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ target }) =>
        commit(
          `Change ${label}`,
          binding.edit(() => target.value || undefined),
        )
      }
    >
      {(mixed || none) && (
        <option value="" disabled={mixed}>
          {mixed ? "mixed" : none}
        </option>
      )}
      {[...new Set([...choices, value])].map(
        (choice) =>
          choice && (
            <option key={choice} value={choice}>
              {choice}
            </option>
          ),
      )}
    </select>
  );
}

/** The picker previews while it is open, and is one undo step when it closes. */
export function ColourControl({
  label,
  value,
  editFor,
}: {
  label: string;
  value: string;
  editFor: (hex: string) => Edit;
}): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const picker = input.current!;
    // React's onChange fires on every move in the picker; only the DOM's own event means that it is done.
    const done = (): void => void commit(`Change ${label}`, editFor(picker.value));
    picker.addEventListener("change", done);
    return () => picker.removeEventListener("change", done);
  });
  return (
    <input
      ref={input}
      type="color"
      aria-label={label}
      value={value}
      onInput={(event) => draft(editFor(event.currentTarget.value))}
      onChange={() => {}}
      onBlur={dropDraft}
    />
  );
}
