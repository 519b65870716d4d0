import { create } from "zustand";
import { type Reading, type SheetFile, unusedParts } from "../edits/assets/sheet-file";
import { useFile } from "./file";

/** What the last reading of a sheet left out. It is not saved, since a linked sheet is read as its project opens. */
export interface SheetNote {
  file: SheetFile;
  warnings: string[];
  /** What the project goes without, because an earlier release read the sheet. */
  unused: string[];
}

/** `notes` are by the id of a sheet's first page, in the project that has this serial. */
const useSheets = create<{ serial: number; notes: ReadonlyMap<string, SheetNote> }>(() => ({
  serial: -1,
  notes: new Map(),
}));

export function sheetNotes(): ReadonlyMap<string, SheetNote> {
  const { serial, notes } = useSheets.getState();
  return serial === useFile.getState().serial ? notes : new Map();
}

export function useSheetNote(id: string): SheetNote | undefined {
  const serial = useFile((file) => file.serial);
  return useSheets((sheets) => (sheets.serial === serial ? sheets.notes.get(id) : undefined));
}

export function noteSheet(id: string, file: SheetFile, reading: Reading, unused = unusedParts(file, reading)): void {
  const note = { file, warnings: reading.warnings ?? [], unused };
  useSheets.setState({ serial: useFile.getState().serial, notes: new Map(sheetNotes()).set(id, note) });
}
