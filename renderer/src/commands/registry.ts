import { ADD_COMMANDS, WRAP_COMMANDS } from "./add";
import { BLOCK_COMMANDS } from "./blocks";
import { CLIPBOARD_COMMANDS } from "./clipboard";
import type { Command } from "./command";
import { EDIT_COMMANDS } from "./editing";
import { FILE_COMMANDS, reportFailure } from "./files";
import { CLIP_COMMANDS, NODE_COMMANDS } from "./scene";
import { PLAY_COMMANDS, VIEW_COMMANDS } from "./time";

export const SECTIONS: Record<string, Command[]> = {
  File: FILE_COMMANDS,
  Edit: [...EDIT_COMMANDS, ...CLIPBOARD_COMMANDS],
  Block: [...BLOCK_COMMANDS, ...WRAP_COMMANDS],
  "Add at the playhead": ADD_COMMANDS,
  Node: NODE_COMMANDS,
  Clip: CLIP_COMMANDS,
  Play: PLAY_COMMANDS,
  View: VIEW_COMMANDS,
};

export const COMMANDS: ReadonlyMap<string, Command> = new Map(
  Object.values(SECTIONS)
    .flat()
    .map((command) => [command.id, command]),
);

export const isEnabled = (command: Command): boolean => command.enabled?.() ?? true;

export function runCommand(id: string): void {
  const command = COMMANDS.get(id)!;
  if (!isEnabled(command)) return;
  // Started at once, since file pickers and the clipboard need the key press that is still under way.
  const running = (async () => command.run())();
  running.catch((error) => reportFailure(`“${command.label}” failed`, error));
}

/** A command's id, "-" for a rule, or a submenu. */
export type MenuEntry = string | { label: string; entries: MenuEntry[] };

const ids = (commands: Command[]): string[] => commands.map(({ id }) => id);
const words = (text: string): string[] => text.split(" ");

const RESHAPE: MenuEntry[] = [
  { label: "Wrap in", entries: ids(WRAP_COMMANDS) },
  ...words("unwrap swap-flow append-reverse convert"),
];
export const ADD_NODE_MENU = words("node-rect node-ellipse node-text node-sprite node-group");
export const BLOCK_MENU: MenuEntry[] = [
  ...words("cut copy paste duplicate delete delete-in-place -"),
  ...RESHAPE,
  ...words("- to-playhead new-track - rename disable collapse"),
];
export const SPACE_MENU: MenuEntry[] = words("search paste - marker range-start range-end range-clear - fit");
export const NODE_MENU: MenuEntry[] = words("rename-node delete-node paste - mute solo fold");
export const CLIP_MENU: MenuEntry[] = words("clip-rename clip-duplicate clip-delete - clip-add");
export const MARKER_MENU: MenuEntry[] = words("rename delete");

export const MENU_BAR: Record<string, MenuEntry[]> = {
  File: words("new open sample - save save-as - export"),
  Edit: words(
    "undo redo - cut copy paste duplicate delete delete-in-place rename - select-all select-parent select-none",
  ),
  Block: [
    ...RESHAPE,
    ...words("- to-playhead new-track earlier later shorter longer swap-back swap-on - disable collapse"),
  ],
  Scene: [...ADD_NODE_MENU, ...words("- rename-node delete-node mute solo -"), ...ids(CLIP_COMMANDS)],
  Play: words("play loop - start end back forward previous-edge next-edge - range-start range-end range-clear marker"),
  View: words("zoom-in zoom-out fit - snap frames setup - search keys"),
};
