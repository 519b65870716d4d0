// The fake's menus, and what a window does with the keys that its page passes over. File names are of Electron's source.
import type * as Real from "electron";

export interface Key extends Pick<KeyboardEvent, "type" | "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey"> {}

/** What the app has set, and what the system has done, for the test to look at. */
export const seen: Record<string, unknown> = {};

let menuBar: Real.Menu;

export const Menu = {
  buildFromTemplate(template): Real.Menu {
    const items = (template as Real.MenuItemConstructorOptions[]).map(({ submenu, ...item }) => ({
      ...item,
      submenu: Array.isArray(submenu) ? Menu.buildFromTemplate(submenu) : undefined,
    }));
    return { items: items as object[], popup: () => void (seen.popup = items) } as Real.Menu;
  },
  setApplicationMenu(menu) {
    menuBar = menu!;
    seen.menusBuilt = Number(seen.menusBuilt ?? 0) + 1;
  },
} satisfies Partial<typeof Real.Menu>;

export const menuItems = (): unknown => JSON.parse(JSON.stringify(menuBar.items));

/** `triggeredByAccelerator` only says that no mouse button was used (ui_event.cc). */
function activate(item: Real.MenuItem, byMouse: boolean, modifiers: Partial<Key> = {}): boolean {
  if (item.enabled === false) return false;
  if (item.type === "checkbox") item.checked = !item.checked;
  const { ctrlKey = false, metaKey = false, altKey = false, shiftKey = false } = modifiers;
  item.click(item, undefined, { ctrlKey, metaKey, altKey, shiftKey, triggeredByAccelerator: !byMouse });
  return true;
}

/** With "keyboard", the item is reached by the arrows and chosen with Enter. False if it is disabled. */
export function choose(labels: string[], by: "mouse" | "keyboard" = "mouse"): boolean {
  const item = labels.reduce(
    (owner, label) => owner.submenu!.items.find((each) => each.label?.replace("&", "") === label)!,
    { submenu: menuBar } as Real.MenuItem,
  );
  return activate(item, by === "mouse");
}

const itemsIn = (menu: Real.Menu): Real.MenuItem[] =>
  menu.items.flatMap((item) => (item.submenu ? itemsIn(item.submenu) : item));

/** macOS takes every key that a menu shows. The others take only those that are registered (accelerator_util.cc). */
function runAccelerator(event: Key): void {
  const isMac = process.platform === "darwin";
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const parts = [(isMac ? metaKey : ctrlKey) && "CmdOrCtrl", altKey && "Alt", shiftKey && "Shift", key.toUpperCase()];
  const chord = parts.filter(Boolean).join("+");
  const item = itemsIn(menuBar).find(({ accelerator }) => accelerator === chord);
  if (item && (isMac || item.registerAccelerator !== false)) activate(item, false, event);
}

let isAltAlone = false;

/**
 * Takes a mouse press, or a key that the page did not prevent. On Windows and Linux, Alt's release focuses the menu bar
 * if none of these came since Alt went down (root_view.cc).
 */
export function passToWindow(event: Key): void {
  if (event.type === "keydown") runAccelerator(event);
  if (process.platform === "darwin") return;
  if (event.key === "Alt" && event.type === "keyup" && isAltAlone) seen.isMenuBarFocused = true;
  isAltAlone = event.key === "Alt" && event.type === "keydown";
}
