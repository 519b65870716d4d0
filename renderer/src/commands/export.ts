import { exportProject } from "@actionline/core/authoring";
import { withLinksRelative } from "../edits/links";
import { currentDoc } from "../state/document";
import { useFile } from "../state/file";
import { notify } from "../state/notices";
import type { Command, MenuEntry } from "./command";
import { pickExportFile, writeExportFile } from "./places";

async function exportJson(): Promise<void> {
  const { project } = currentDoc();
  const place = await pickExportFile("json", `${useFile.getState().title}.json`);
  if (!place) return;
  const text = exportProject(place.folder === undefined ? project : withLinksRelative(project, place.folder));
  if (await writeExportFile(place, text)) notify(`Exported ${place.name}`);
}

export const EXPORT_COMMANDS: Command[] = [{ id: "export", label: "Export JSON", keys: ["Ctrl+E"], run: exportJson }];

export const EXPORT_MENU: MenuEntry[] = ["export"];
