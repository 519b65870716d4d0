import { exportAgain, exportNames } from "../files/export-game";
import { exportsOnSave, toggleExportOnSave } from "../files/export-on-save";
import { showExportDialog, useExporting } from "../state/exporting";
import { dropEmptyRange, pause } from "../state/playback";
import type { Command, MenuEntry } from "./command";

/** The dialog plays the clip itself. */
function choosePreview(): void {
  pause();
  dropEmptyRange();
  showExportDialog("preview");
}

const enabled = (): boolean => !useExporting.getState().job;

export const EXPORT_COMMANDS: Command[] = [
  {
    id: "export",
    label: "Export JSON",
    about: "again, to the last place",
    keys: ["Ctrl+E"],
    enabled,
    run: exportAgain,
  },
  {
    id: "export-as",
    label: "Export JSON as…",
    about: "for a game: chosen clips, one file, folder, packed atlas",
    keys: ["Ctrl+Shift+E"],
    enabled,
    run: () => showExportDialog("game"),
  },
  {
    id: "export-on-save",
    label: "Export on every save",
    about: "automatic, live or hot reload in a running game, Vite",
    enabled,
    checked: exportsOnSave,
    run: toggleExportOnSave,
  },
  {
    id: "export-names",
    label: "Export TypeScript declarations…",
    about: "d.ts types names",
    enabled,
    run: exportNames,
  },
  {
    id: "export-preview",
    label: "Export GIF, video or frames…",
    about: "share a preview: WebM, MP4, movie, PNG sequence, sprite sheet, render",
    enabled,
    run: choosePreview,
  },
];

export const EXPORT_MENU: MenuEntry[] = EXPORT_COMMANDS.map(({ id }) => id);
