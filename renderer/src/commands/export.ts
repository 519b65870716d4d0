import { currentDoc } from "../state/document";
import { useFile } from "../state/file";
import { notify } from "../state/notices";
import type { Command, MenuEntry } from "./command";
import { write } from "./files";

async function exportJson(): Promise<void> {
  const file = await write(currentDoc().project, "export", `${useFile.getState().title}.json`);
  if (file) notify(`Exported ${file.name}`);
}

export const EXPORT_COMMANDS: Command[] = [{ id: "export", label: "Export JSON", keys: ["Ctrl+E"], run: exportJson }];

export const EXPORT_MENU: MenuEntry[] = ["export"];
