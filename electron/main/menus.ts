// The page sends its menus, made from the command list. What each platform expects is added here.
import { app, type MenuItemConstructorOptions as Item, Menu } from "electron";
import { type MenuCommand, type Submenu, TEXT_EDITS } from "../bridge/bridge";
import { either, type Guard, isFlag, isText, listOf, maybe, oneOf, shaped } from "./guards";
import { answer, editorWindow, tell } from "./ipc";
import { setMenuBar } from "./menu-bar";
import { showWindow } from "./window";

const RULE: Item = { type: "separator" };
const KEY_NAMES: Record<string, string> = { Ctrl: "CmdOrCtrl", "+": "Plus" };
const SMALL_WORDS = /^(a|an|and|as|at|by|for|from|in|of|on|or|the|to|with)$/;

const isMac = (): boolean => process.platform === "darwin";

const isCommand = shaped<MenuCommand>({
  id: isText,
  label: isText,
  keys: maybe(isText),
  enabled: isFlag,
  checked: maybe(isFlag),
  standalone: maybe(isFlag),
});
const isSubmenu: Guard<Submenu> = shaped<Submenu>({
  label: isText,
  entries: listOf(either(either(oneOf(["-"]), isCommand), (entry): entry is Submenu => isSubmenu(entry))),
});

const titleCase = (label: string): string =>
  label.replace(/(?<=[ -])[a-z]+\b(?=(.?))/g, (word, next) =>
    next === " " && SMALL_WORDS.test(word) ? word : word[0]!.toUpperCase() + word.slice(1),
  );

/** A label with a full stop holds a file's name, whose case stays. A lone & would mark an access key. */
const labelOf = (label: string): string =>
  (isMac() && !label.includes(".") ? titleCase(label) : label).replaceAll("&", "&&");

/** The page handles keys itself. macOS cannot show a key without taking it, which for a bare one would break typing. */
function acceleratorOf(keys: string | undefined): string | undefined {
  if (!keys || (isMac() && !keys.startsWith("Ctrl+"))) return undefined;
  return keys
    .split(/\+(?=.)/)
    .map((part) => KEY_NAMES[part] ?? part.replace(/^Arrow/, ""))
    .join("+");
}

function itemOf(entry: Submenu["entries"][number]): Item {
  if (entry === "-") return RULE;
  if (!isCommand(entry)) return { label: labelOf(entry.label), submenu: entry.entries.map(itemOf) };
  const { id, label, keys, enabled, checked, standalone } = entry;
  const accelerator = acceleratorOf(keys);
  return {
    id,
    label: labelOf(label),
    type: checked === undefined ? "normal" : "checkbox",
    checked: !!checked,
    // What a closed page last said no longer holds: it may have had a dialog open.
    enabled: editorWindow() ? enabled : !!standalone,
    accelerator,
    registerAccelerator: false,
    click(item, _window, { triggeredByAccelerator, metaKey }) {
      // Electron has flipped the tick, but whether the switch changes is for the page to say.
      item.checked = !item.checked && checked !== undefined;
      showWindow();
      // `triggeredByAccelerator` is true for all but a mouse click, so also for Enter in an open menu and for a screen reader.
      // Only macOS runs an item by its key, which then includes ⌘.
      tell("command", id, isMac() && !!accelerator && !!triggeredByAccelerator && !!metaKey);
    },
  };
}

/** Gives each menu the first letter that no earlier one has taken, for Alt. */
function withAccessKeys(menus: Item[]): Item[] {
  const taken = new Set<string>();
  return menus.map(({ label = "", ...menu }) => {
    const index = [...label.toLowerCase()].findIndex((letter) => /[a-z]/.test(letter) && !taken.has(letter));
    taken.add(label.charAt(index).toLowerCase());
    return { ...menu, label: index < 0 ? label : `${label.slice(0, index)}&${label.slice(index)}` };
  });
}

/** There is no Reload, which would drop unsaved work. */
function templateOf(menus: Submenu[]): Item[] {
  const added: Record<string, Item[]> = {
    File: [RULE, { role: isMac() ? "close" : "quit" }],
    View: [RULE, { role: "togglefullscreen" }, ...(app.isPackaged ? [] : [{ role: "toggleDevTools" } as const])],
  };
  const own = menus.map(({ label, entries }) => ({
    label,
    submenu: [...entries.map(itemOf), ...(Object.hasOwn(added, label) ? added[label]! : [])],
  }));
  if (isMac()) return [{ role: "appMenu" }, ...own, { role: "windowMenu" }];
  const about: Item = { label: `About ${app.name}`, click: () => app.showAboutPanel() };
  const help = own.find(({ label }) => label === "Help");
  help?.submenu.push(RULE, about);
  return withAccessKeys(help ? own : [...own, { label: "Help", submenu: [about] }]);
}

/** Changing the items in place keeps an open menu open, and the bar from flickering. */
function update(menu: Menu, template: Item[]): void {
  template.forEach(({ id, enabled, checked, submenu }, index) => {
    const item = menu.items[index]!;
    if (id !== undefined) Object.assign(item, { enabled, checked });
    else if (Array.isArray(submenu)) update(item.submenu!, submenu);
  });
}

let shown: { menus: Submenu[]; layout: string; menu: Menu } | undefined;

export function showMenus(menus = shown?.menus ?? []): void {
  const template = templateOf(menus);
  const layout = JSON.stringify(template, ["id", "label", "type", "accelerator", "submenu"]);
  if (shown?.layout === layout) {
    shown.menus = menus;
    return update(shown.menu, template);
  }
  shown = { menus, layout, menu: Menu.buildFromTemplate(template) };
  setMenuBar(shown.menu);
}

export function offerMenus(): void {
  showMenus();
  answer("showMenus", [listOf(isSubmenu)], showMenus);
  answer("editText", [oneOf(TEXT_EDITS)], (edit) => editorWindow()?.webContents[edit]());
}
