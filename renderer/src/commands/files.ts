import { emptyDoc } from "../edits/create";
import { mayLeave, openFile, showProject } from "../files/opening";
import { saveOnRequest } from "../files/saving";
import { host } from "../host/current";
import { refreshRecent, useRecent } from "../state/recent";
import type { Command, MenuEntry } from "./command";

export const FILE_COMMANDS: Command[] = [
  {
    id: "new",
    label: "New project",
    keys: ["Ctrl+N"],
    run: async () => (await mayLeave()) && showProject(emptyDoc(), "Untitled"),
  },
  { id: "open", label: "Open…", keys: ["Ctrl+O"], run: () => openFile(host.open()) },
  {
    id: "clear-recent",
    label: "Clear recent files",
    enabled: () => useRecent.getState().files.length > 0,
    run: () => host.clearRecent().then(refreshRecent),
  },
  { id: "save", label: "Save", keys: ["Ctrl+S"], run: () => saveOnRequest(false) },
  { id: "save-as", label: "Save as…", keys: ["Ctrl+Shift+S"], run: () => saveOnRequest(true) },
];

/** Menus put the recent files before its entries. */
export const RECENT_MENU = { label: "Open recent", entries: ["clear-recent"] } satisfies MenuEntry;

export const FILE_MENU: MenuEntry[] = ["new", "open", RECENT_MENU, "-", "save", "save-as"];
