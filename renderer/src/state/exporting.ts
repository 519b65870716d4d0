import { create } from "zustand";
import type { PreviewFormat, Shot } from "../export/shot";
import type { Place } from "../host/host";
import { useFile } from "./file";

export interface GameChoices {
  as: "file" | "folder";
  /** Undefined for all, including those that are added later. */
  clips: string[] | undefined;
  keepsVectors: boolean;
}

export const FIRST_CHOICES: GameChoices = { as: "file", clips: undefined, keepsVectors: false };

/** What was chosen for the open project. None of it is saved. */
interface Exporting {
  dialog: "game" | "preview" | undefined;
  /** The export under way. `share` is from 0 to 1. */
  job: { title: string; share: number; cancel: () => void } | undefined;
  /** What Ctrl+E repeats. */
  last: { choices: GameChoices; place: Place } | undefined;
  format: PreviewFormat;
  /** The settings that were changed from a format's own. */
  looks: Partial<Record<PreviewFormat, Partial<Pick<Shot, "frameRate" | "scale" | "hold" | "transparent" | "sound">>>>;
}

const FRESH = { dialog: undefined, last: undefined, looks: {} };

export const useExporting = create<Exporting>(() => ({ ...FRESH, job: undefined, format: "gif" }));

export const showExportDialog = (dialog: Exporting["dialog"]): void => useExporting.setState({ dialog });

export const showJob = (job: Exporting["job"]): void => useExporting.setState({ job });

export const rememberExport = (choices: GameChoices, place: Place): void =>
  useExporting.setState({ last: { choices, place } });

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
