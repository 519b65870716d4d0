import {
  type ChangeEvent,
  type FocusEvent,
  type HTMLAttributes,
  type KeyboardEvent,
  type ReactElement,
  useId,
  useState,
} from "react";
import { notify } from "../state/notices";

type Field = HTMLInputElement | HTMLTextAreaElement;

interface Props extends Pick<HTMLAttributes<Field>, "title" | "onPointerDown"> {
  label: string;
  value: string;
  placeholder?: string;
  /** The id of a `datalist` of suggestions. */
  list?: string;
  /** Shift+Enter begins a new line. */
  multiline?: boolean | undefined;
  /** Takes what was typed. Returns the reason if it will not do. */
  onEnter: (text: string) => string | undefined;
  /** The same for ↑ and ↓, with Shift as ten steps. The text is empty unless something was typed. */
  onStep?: (steps: number, text: string) => string | undefined;
}

const DIRECTIONS: Record<string, number | undefined> = { ArrowUp: 1, ArrowDown: -1 };
const MOST_QUOTED = 30;

/** A field that takes effect on Enter or on leaving it, and shows a refusal in place. Esc puts the value back. */
export function TextField({ label, value, multiline, onEnter, onStep, ...attributes }: Props): ReactElement {
  const [typed, setTyped] = useState<{ text: string; over: string; refusal?: string }>();
  const errorId = useId();
  // What was typed over a value that has since changed, by an undo say, is void.
  const pending = typed?.over === value ? typed : undefined;
  const edited = pending && pending.text !== value ? pending.text : undefined;
  // An input drops the line breaks of its value.
  const hasLines = multiline || /[\r\n]/.test(value);

  function settle(refusal: string | undefined): string | undefined {
    setTyped(refusal ? { text: pending?.text ?? value, over: value, refusal } : undefined);
    return refusal;
  }

  const enter = (): string | undefined => settle(edited === undefined ? undefined : onEnter(edited));

  function onBlur(event: FocusEvent<Field>): void {
    const refusal = enter();
    // A field keeps its place as the active element while another window has the focus.
    if (!refusal || document.activeElement === event.currentTarget) return;
    // The click that took the focus may take the field away too, so the reason is given where it stays in sight.
    const quoted = edited!.length > MOST_QUOTED ? `${edited!.slice(0, MOST_QUOTED)}…` : edited!;
    notify(`${label} was not changed${quoted.trim() && ` to “${quoted}”`}. ${refusal}`, true);
    setTyped(undefined);
  }

  function onKeyDown(event: KeyboardEvent<Field>): void {
    const { key, shiftKey, currentTarget: field } = event;
    if (event.nativeEvent.isComposing || (key === "Enter" && shiftKey && hasLines)) return;
    const direction = onStep && DIRECTIONS[key];
    if (direction || key === "Enter") event.preventDefault();
    if (direction) settle(onStep(direction * (shiftKey ? 10 : 1), edited ?? ""));
    if (key === "Escape") setTyped(undefined);
    const isDone = key === "Escape" || (key === "Enter" && !enter());
    // Leaving the field hands the keys back to the editor. It waits for the render, so that blur enters nothing twice.
    if (isDone && !field.closest(".modal")) setTimeout(() => field.blur());
  }

  const Control = hasLines ? "textarea" : "input";
  return (
    <div className="field">
      <Control
        title={hasLines ? "Shift+Enter begins a new line" : undefined}
        {...attributes}
        aria-label={label}
        aria-invalid={!!pending?.refusal}
        aria-describedby={pending?.refusal && errorId}
        autoComplete="off"
        spellCheck={false}
        value={pending?.text ?? value}
        onChange={(event: ChangeEvent<Field>) => setTyped({ text: event.target.value, over: value })}
        onFocus={(event: FocusEvent<Field>) => event.target.select()}
        onBlur={onBlur}
        onKeyDown={onKeyDown}
      />
      {pending?.refusal && (
        <p className="field-error" id={errorId} role="alert">
          {pending.refusal}
        </p>
      )}
    </div>
  );
}
