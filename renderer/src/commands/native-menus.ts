import { openRecent } from "../files/opening";
import { isDragging } from "../gestures/drag";
import type { Native, Submenu, TextEdit } from "../host/host";
import { useExporting } from "../state/exporting";
import { onWorkChanged } from "../state/file";
import { useRecent } from "../state/recent";
import { useSelection } from "../state/selection";
import { useSettings } from "../state/settings";
import { useView } from "../state/view";
import type { MenuEntry } from "./command";
import { RECENT_MENU } from "./files";
import { enterTyping, focusedField, WORKS_IN_DIALOGS, WORKS_IN_FIELDS } from "./keys";
import { COMMANDS, isEnabled, MENU_BAR, runCommand } from "./registry";

const RECENT = "recent ";
const STANDALONE = new Set(["new", "open"]);
const SETTLE_MS = 60;

/** What these commands mean in a text field. On macOS the menu is a field's only way to copy and paste. */
const IN_TEXT = new Map<string, TextEdit>([
  ["undo", "undo"],
  ["redo", "redo"],
  ["cut", "cut"],
  ["copy", "copy"],
  ["paste", "paste"],
  ["delete", "delete"],
  ["select-all", "selectAll"],
]);

const isInDialog = (): boolean => !!document.querySelector('[role="dialog"]');

const isBarred = (id: string): boolean => isInDialog() && !WORKS_IN_DIALOGS.has(id);

const textEditOf = (id: string): TextEdit | undefined => (focusedField() || isInDialog() ? IN_TEXT.get(id) : undefined);

function recentEntries(): Submenu["entries"] {
  const { files } = useRecent.getState();
  const entries = files.map(({ id, name }) => {
    const isAmbiguous = files.some((other) => other.id !== id && other.name === name);
    return { id: RECENT + id, label: isAmbiguous ? id : name, enabled: !isInDialog(), standalone: true };
  });
  return entries.length ? [...entries, "-"] : [];
}

function describe(entry: MenuEntry): Submenu["entries"][number] {
  if (entry === "-") return entry;
  if (typeof entry !== "string") {
    const recent = entry === RECENT_MENU ? recentEntries() : [];
    return { label: entry.label, entries: [...recent, ...entry.entries.map(describe)] };
  }
  const command = COMMANDS.get(entry)!;
  return {
    id: entry,
    label: command.label,
    keys: command.keys?.[0],
    enabled: !!textEditOf(entry) || (!isBarred(entry) && isEnabled(command)),
    checked: command.checked?.(),
    standalone: STANDALONE.has(entry),
  };
}

function run(native: Native, id: string, byKeys: boolean): void {
  const edit = textEditOf(id);
  if (edit) return native.editText(edit);
  // A shortcut reaches the menu only if the page has passed it over.
  if (isBarred(id) || isDragging() || (byKeys && focusedField() && !WORKS_IN_FIELDS.has(id))) return;
  enterTyping();
  const recent = useRecent.getState().files.find((file) => RECENT + file.id === id);
  if (recent) void openRecent(recent);
  else if (COMMANDS.has(id)) runCommand(id);
}

/**
 * On Windows and Linux, releasing Alt moves the focus to the menu bar unless the window saw something else meanwhile.
 * It sees neither the wheel nor a key that the page handled, so after those the page keeps the release from it too.
 */
function keepAltAsModifier(): void {
  let isAlone = false;
  const used = (): void => void (isAlone = false);
  const onDown = ({ key, repeat }: KeyboardEvent): void => {
    isAlone = key === "Alt" && !isDragging() && (!repeat || isAlone);
  };
  window.addEventListener("keydown", onDown, true);
  window.addEventListener("pointerdown", used, true);
  window.addEventListener("wheel", used, { capture: true, passive: true });
  window.addEventListener("keyup", (event) => event.key === "Alt" && !isAlone && event.preventDefault(), true);
}

/** Keeps the system's menu bar in step with the command list. */
export function driveNativeMenus(native: Native): void {
  let sent = "";
  let isDue = false;
  function send(): void {
    isDue = false;
    const menus = Object.entries(MENU_BAR).map(([label, entries]) => ({ label, entries: entries.map(describe) }));
    const text = JSON.stringify(menus);
    if (text !== sent) native.showMenus(menus);
    sent = text;
  }
  function sendSoon(): void {
    if (isDue || isDragging()) return;
    isDue = true;
    setTimeout(send, SETTLE_MS);
  }

  keepAltAsModifier();
  onWorkChanged(sendSoon);
  for (const store of [useSelection, useSettings, useView, useRecent, useExporting]) store.subscribe(sendSoon);
  // Dialogs come and go in the body. Whatever else a command depends on is caught up with before the menus are reached.
  new MutationObserver(sendSoon).observe(document.body, { childList: true });
  document.documentElement.addEventListener("pointerleave", sendSoon);
  for (const type of ["click", "pointerup", "keyup", "focusin", "focusout"])
    window.addEventListener(type, () => setTimeout(sendSoon), true);
  native.onCommand((id, byKeys) => {
    run(native, id, byKeys);
    sendSoon();
  });
  send();
}
