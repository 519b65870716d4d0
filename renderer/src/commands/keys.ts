import { isDragging } from "../gestures/drag";
import { isMac } from "../host/current";
import { isTrying, useView } from "../state/view";
import { pasteText } from "./clipboard";
import { hasPickedNodes } from "./context";
import { COMMANDS, runCommand } from "./registry";

const BY_KEYS = new Map(
  [...COMMANDS.values()].flatMap(({ id, keys = [] }) => keys.map((chord) => [chord, id] as const)),
);

function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // On macOS, Control+E and its kin edit text. Elsewhere, Meta belongs to the desktop.
  if (isMac ? ctrlKey : metaKey) return "";
  // On a layout without Latin letters, a key stands for the letter in its place on a US keyboard.
  const typed = /^[^ -~]$/u.test(key) && code.startsWith("Key") ? code.slice(3) : key;
  const name = typed === " " ? "Space" : typed.length === 1 ? typed.toUpperCase() : typed;
  // Which modifiers make a symbol differs by layout, so for symbols they do not count.
  const isSymbol = /^[^A-Z\d]$/.test(name);
  const ctrl = (ctrlKey || metaKey) && !(isSymbol && altKey);
  return [ctrl && "Ctrl", altKey && !isSymbol && "Alt", shiftKey && !isSymbol && "Shift", name]
    .filter(Boolean)
    .join("+");
}

const SYMBOLS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  "-": "−",
};
const MAC_SYMBOLS: Record<string, string> = { Ctrl: "⌘", Alt: "⌥", Shift: "⇧" };

/** A chord as this platform writes it. */
export function keysText(chord: string): string {
  const parts = chord.split(/\+(?=.)/).map((part) => SYMBOLS[part] ?? ((isMac && MAC_SYMBOLS[part]) || part));
  return parts.join(isMac ? "" : "+");
}

const FIELDS = 'input:not([type="checkbox"], [type="color"]), textarea';
const OWNS_KEYS = `${FIELDS}, [role="dialog"], [role="menu"], [role="menubar"]`;

/** The field outside any dialog that has the focus. */
export function focusedField(): HTMLElement | undefined {
  const field = document.activeElement;
  return field instanceof HTMLElement && field.matches(FIELDS) && !field.closest('[role="dialog"]') ? field : undefined;
}

/** Leaving a field enters what was typed. */
export function enterTyping(): void {
  const field = document.activeElement;
  if (field instanceof HTMLElement && field.matches("input, textarea") && !field.closest('[role="dialog"]'))
    field.blur();
}

/** A dialog keeps the keys even when nothing in it has the focus, as after a click on a button that then goes. */
const isModalOpen = (): boolean => !!document.querySelector(".modal");

const ownsKeys = ({ target }: Event): boolean =>
  isModalOpen() || (target instanceof Element && !!target.closest(OWNS_KEYS));

/** These mean nothing to a text field, and a Save that did nothing would lose work. */
export const WORKS_IN_FIELDS = new Set(["new", "open", "save", "save-as", "export", "search"]);

export const WORKS_IN_DIALOGS = new Set(["save", "save-as"]);

export function listenForKeys(): void {
  /** Space presses a control that was reached by Tab. After a click it plays, as in any timeline. */
  let focusedByKeys = false;
  /** A list that was not clicked has the focus from a command, and takes the keys as if reached by Tab. */
  let pressed: EventTarget | null = null;
  window.addEventListener(
    "pointerdown",
    ({ target }) => {
      focusedByKeys = false;
      pressed = target;
    },
    true,
  );

  // Before controls see the key: one that was only clicked must not take Space, nor a field Ctrl+S.
  window.addEventListener(
    "keydown",
    (event) => {
      const { target } = event;
      if (!(target instanceof HTMLElement) || isDragging()) return;
      const id = BY_KEYS.get(chordOf(event)) ?? "";
      const isInDialog = isModalOpen() || !!target.closest('[role="dialog"], [role="menu"]');
      const isStolen = isInDialog
        ? WORKS_IN_DIALOGS.has(id)
        : id === "play"
          ? !focusedByKeys && target.matches("button")
          : ownsKeys(event) && WORKS_IN_FIELDS.has(id);
      if (!isStolen) return;
      event.preventDefault();
      event.stopPropagation();
      if (!isInDialog) target.blur();
      runCommand(id);
    },
    true,
  );

  window.addEventListener("keydown", (event) => {
    focusedByKeys ||= event.key === "Tab";
    if (event.defaultPrevented || event.isComposing || isDragging() || ownsKeys(event)) return;
    const chord = chordOf(event);
    const isReached = focusedByKeys || (event.target instanceof HTMLSelectElement && event.target !== pressed);
    const control = isReached && event.target instanceof Element ? event.target.closest("button, input, select") : null;
    if (control && (chord === "Space" || (control.matches("select") && !chord.startsWith("Ctrl")))) return;
    // Setup has no time to step through, so there the arrows nudge a picked node.
    const nudges = useView.getState().mode === "setup" && hasPickedNodes() && /^(Shift\+)?Arrow/.test(chord);
    const id = BY_KEYS.get(nudges ? `Ctrl+${chord}` : chord);
    // The browser turns Ctrl+V into a paste event, which needs no permission to read.
    if (id === undefined || id === "paste") return;
    event.preventDefault();
    runCommand(id);
  });

  window.addEventListener("paste", (event) => {
    if (ownsKeys(event) || isDragging()) return;
    event.preventDefault();
    // In Try the command says why it is off.
    if (isTrying()) return runCommand("paste");
    pasteText(event.clipboardData?.getData("text/plain") ?? "");
  });
}
