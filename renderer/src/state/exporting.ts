import { create } from "zustand";
import type { PreviewFormat, Shot } from "../export/shot";
import type { Place } from "../host/host";
import { useFile } from "./file";

export interface GameChoices {
  as: "file" | "folder";
  /** Undefined for all, including those that are added later. */
  clips: string[] | undefined;
  keepsVectors: boolean;
  /** A folder is for cocos2d-x or Axmol. */
  isNative: boolean;
  /** Every save repeats it. */
  onSave: boolean;
}

export const FIRST_CHOICES: GameChoices = {
  as: "file",
  clips: undefined,
  keepsVectors: false,
  isNative: false,
  onSave: false,
};

/** What was chosen for the open project. None of it is in the project's file. */
interface Exporting {
  /** "game-on-save" is "game" with `onSave` switched on. */
  dialog: "game" | "game-on-save" | "preview" | undefined;
  /** The export under way. `share` is from 0 to 1. */
  job: { title: string; share: number; cancel: () => void } | undefined;
  /** What Ctrl+E repeats. */
  last: { choices: GameChoices; place: Place } | undefined;
  /** Why the last save was not exported. */
  saveFault: string | undefined;
  format: PreviewFormat;
  /** The settings that were changed from a format's own. */
  looks: Partial<Record<PreviewFormat, Partial<Pick<Shot, "frameRate" | "scale" | "hold" | "transparent" | "sound">>>>;
}

const FRESH = { dialog: undefined, last: undefined, saveFault: undefined, looks: {} };

export const useExporting = create<Exporting>(() => ({ ...FRESH, job: undefined, format: "gif" }));

export const showExportDialog = (dialog: Exporting["dialog"]): void => useExporting.setState({ dialog });

export const showJob = (job: Exporting["job"]): void => useExporting.setState({ job });

export const rememberExport = (choices: GameChoices, place: Place): void =>
  useExporting.setState({ last: { choices, place }, saveFault: undefined });

export const forgetExport = (): void => useExporting.setState({ last: undefined, saveFault: undefined });

export const showSaveFault = (saveFault: string | undefined): void => useExporting.setState({ saveFault });

export const chooseFormat = (format: PreviewFormat): void => useExporting.setState({ format });

export const setLook = (format: PreviewFormat, look: Exporting["looks"][PreviewFormat]): void =>
  useExporting.setState(({ looks }) => ({ looks: { ...looks, [format]: look } }));

export function resetExportsWithProject(): void {
  useFile.subscribe(({ serial }, before) => {
    if (serial === before.serial) return;
    useExporting.getState().job?.cancel();
    useExporting.setState(FRESH);
  });
}
