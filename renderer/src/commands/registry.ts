import { notify, reportFailure } from "../state/notices";
import { isTrying } from "../state/view";
import { ADD_COMMANDS, WRAP_COMMANDS } from "./add";
import { ART_COMMANDS } from "./art";
import { BLOCK_COMMANDS } from "./blocks";
import { CLIPBOARD_COMMANDS } from "./clipboard";
import { CLIP_COMMANDS } from "./clips";
import { CODE_BLOCK_MENU, CODE_COMMANDS, CODE_FILE_MENU } from "./code";
import type { Command, MenuEntry } from "./command";
import { EDIT_COMMANDS } from "./editing";
import { EXPORT_COMMANDS, EXPORT_MENU } from "./export";
import { FILE_COMMANDS, FILE_MENU } from "./files";
import { withTry } from "./in-try";
import { INSPECT_COMMANDS } from "./inspect";
import { MACHINE_COMMANDS, STATES_MENU } from "./machines";
import { NODE_COMMANDS } from "./nodes";
import { POSE_BAR_MENU, POSE_COMMANDS } from "./poses";
import { PRESET_COMMANDS, SAVE_PRESET } from "./presets";
import { REUSE_COMMANDS } from "./reuse";
import { SAMPLE_COMMANDS } from "./samples";
import { SCREEN_COMMANDS, SCREEN_MENU } from "./screens";
import { ALIGN_COMMANDS, STAGE_COMMANDS } from "./stage";
import { TAKE_COMMANDS, TAKE_MENU } from "./takes";
import { PLAY_COMMANDS, VIEW_COMMANDS } from "./time";
import { TRANSLATION_COMMANDS } from "./translations";

const LISTS: Record<string, Command[]> = {
  File: [...FILE_COMMANDS, ...SAMPLE_COMMANDS, ...ART_COMMANDS, ...TRANSLATION_COMMANDS],
  Export: [...EXPORT_COMMANDS, ...CODE_COMMANDS],
  Edit: [...EDIT_COMMANDS, ...CLIPBOARD_COMMANDS],
  Block: [...BLOCK_COMMANDS, ...WRAP_COMMANDS],
  Reuse: [...REUSE_COMMANDS, SAVE_PRESET],
  "Add at the playhead": [...ADD_COMMANDS, ...PRESET_COMMANDS],
  Node: NODE_COMMANDS,
  Pose: POSE_COMMANDS,
  Stage: STAGE_COMMANDS,
  Screen: SCREEN_COMMANDS,
  Clip: CLIP_COMMANDS,
  States: MACHINE_COMMANDS,
  Try: TAKE_COMMANDS,
  Play: PLAY_COMMANDS,
  View: [...VIEW_COMMANDS, ...INSPECT_COMMANDS],
};

export const SECTIONS: Record<string, Command[]> = Object.fromEntries(
  Object.entries(LISTS).map(([section, list]) => [section, list.map((command) => withTry(section, command))]),
);

export const COMMANDS: ReadonlyMap<string, Command> = new Map(
  Object.values(SECTIONS)
    .flat()
    .map((command) => [command.id, command]),
);

export const isEnabled = (command: Command): boolean => command.enabled?.() ?? true;

export function runCommand(id: string): void {
  const command = COMMANDS.get(id)!;
  if (command.isOffInTry && isTrying()) return notify(`“${command.label}” is off in Try. Go to Animate for it`);
  if (!isEnabled(command)) return;
  // Started at once, since file pickers and the clipboard need the key press that is still under way.
  const running = (async () => command.run())();
  running.catch((error) => reportFailure(`“${command.label}” failed`, error));
}

const ids = (commands: Command[]): string[] => commands.map(({ id }) => id);
const words = (text: string): string[] => text.split(" ");

const RESHAPE: MenuEntry[] = [
  { label: "Wrap in", entries: ids(WRAP_COMMANDS) },
  ...words("unwrap toggle-else swap-flow append-reverse convert - make-clip inline-clip save-preset"),
];
export const ADD_NODE_MENU = words("node-rect node-ellipse node-text node-sprite node-panel node-group - import");
export const BLOCK_MENU: MenuEntry[] = [
  ...words("cut copy paste duplicate delete delete-in-place"),
  ...CODE_BLOCK_MENU,
  "-",
  ...RESHAPE,
  ...words("- to-playhead new-track - rename disable collapse"),
];
export const SPACE_MENU: MenuEntry[] = words(
  "search paste - marker range-start range-end range-clear - fit fold-all unfold-all",
);
const ARRANGE: MenuEntry[] = [
  ...words("rename-node duplicate-node delete-node - group-nodes ungroup-nodes"),
  { label: "Order", entries: words("node-forward node-back node-in node-out") },
  { label: "Align", entries: ids(ALIGN_COMMANDS) },
  ...words("- locked hidden"),
];
export const NODE_MENU: MenuEntry[] = [...ARRANGE, ...words("mute solo fold-node fold - cut copy paste")];
export const STAGE_MENU: MenuEntry[] = [
  { label: "Add", entries: ADD_NODE_MENU },
  ...ARRANGE,
  { label: "Pose", entries: POSE_BAR_MENU },
  ...words("- cut copy paste - stage-fit stage-actual"),
  { label: "Screen", entries: SCREEN_MENU },
];
export const CLIP_MENU: MenuEntry[] = words("clip-rename clip-duplicate clip-delete clip-loop - clip-add");
export const MARKER_MENU: MenuEntry[] = words("rename delete");

export const MENU_BAR: Record<string, MenuEntry[]> = {
  File: [...FILE_MENU, ...words("- welcome import cut-frames translations -"), ...EXPORT_MENU, ...CODE_FILE_MENU],
  Edit: words(
    "undo redo - cut copy paste duplicate delete delete-in-place rename - select-all select-parent select-none",
  ),
  Block: [
    ...RESHAPE,
    ...words("- to-playhead new-track earlier later shorter longer swap-back swap-on - disable collapse"),
  ],
  Node: [{ label: "Add", entries: ADD_NODE_MENU }, ...ARRANGE, ...words("mute solo fold-node fold anchor")],
  Pose: POSE_BAR_MENU,
  Clip: [...ids(CLIP_COMMANDS), ...words("- make-clip enter-clip leave-clip - param-number param-text")],
  States: STATES_MENU,
  Play: [
    ...words(
      "play loop sound roll-seed - start end finish back forward previous-edge next-edge - range-start range-end range-clear marker - try",
    ),
    { label: "Take", entries: TAKE_MENU },
  ],
  View: [
    { label: "Screen", entries: SCREEN_MENU },
    "-",
    ...words(
      "zoom-in zoom-out fit frames - fold-all unfold-all animated-only - stage-in stage-out stage-fit stage-actual grid onion next-language - snap setup - value-graph why next-warning - search keys",
    ),
  ],
};
