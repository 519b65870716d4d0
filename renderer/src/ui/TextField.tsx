import { type InputHTMLAttributes, type KeyboardEvent, type ReactElement, useId, useState } from "react";

interface Props extends Omit<InputHTMLAttributes<HTMLInputElement>, "value" | "onChange"> {
  label: string;
  value: string;
  /** Takes what was typed. Returns the reason if it will not do. */
  onEnter: (text: string) => string | undefined;
}

/** A field that takes effect on Enter or on leaving it, and shows a refusal in place. Esc puts the value back. */
export function TextField({ label, value, onEnter, onKeyDown, ...input }: Props): ReactElement {
  const [typed, setTyped] = useState<{ text: string; over: string; refusal?: string }>();
  const errorId = useId();
  // What was typed over a value that has since changed, by an undo say, is void.
  const pending = typed?.over === value ? typed : undefined;

  function enter(): boolean {
    const refusal = pending && pending.text !== value ? onEnter(pending.text) : undefined;
    setTyped(refusal && pending ? { ...pending, refusal } : undefined);
    return !refusal;
  }

  function onKey(event: KeyboardEvent<HTMLInputElement>): void {
    const field = event.currentTarget;
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") setTyped(undefined);
    // Leaving the field hands the keys back to the editor. It waits for the render, so that blur enters nothing twice.
    if (event.key === "Escape" || (event.key === "Enter" && enter())) setTimeout(() => field.blur());
    else onKeyDown?.(event);
  }

  return (
    <div className="field">
      <input
        {...input}
        aria-label={label}
        aria-invalid={!!pending?.refusal}
        aria-describedby={pending?.refusal && errorId}
        autoComplete="off"
        spellCheck={false}
        value={pending?.text ?? value}
        onChange={(event) => setTyped({ text: event.target.value, over: value })}
        onFocus={(event) => event.target.select()}
        onBlur={enter}
        onKeyDown={onKey}
      />
      {pending?.refusal && (
        <p className="field-error" id={errorId} role="alert">
          {pending.refusal}
        </p>
      )}
    </div>
  );
}
