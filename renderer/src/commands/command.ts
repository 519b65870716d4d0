/** One thing that the animator can do. Menus, keys and the search are all made from a list of these. */
export interface Command {
  id: string;
  label: string;
  /** More words that the search finds it by. */
  about?: string;
  /** Such as "Ctrl+Shift+Z". Ctrl is Cmd on macOS. The first is the one shown. */
  keys?: string[];
  /** False while it has nothing to act on. */
  enabled?: () => boolean;
  /** For a switch: whether it is on. */
  checked?: () => boolean;
  /** It acts on the clip, which Try does not show. */
  isOffInTry?: boolean;
  run: () => unknown;
}

/** A command's id, "-" for a rule, or a submenu. */
export type MenuEntry = string | { label: string; entries: MenuEntry[] };
