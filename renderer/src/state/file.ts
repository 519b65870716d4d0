import type { Project } from "@actionline/core";
import { create } from "zustand";
import type { Place } from "../host/host";
import { currentDoc, useDocument } from "./document";

/** What the file held when it was last opened or saved. */
export interface OnDisk {
  stamp: string;
  /** Unknown for work that was recovered. */
  bytes?: Uint8Array;
}

interface FileState {
  /** Goes up whenever another project is shown. */
  serial: number;
  /** Without its extension. */
  title: string;
  place: Place | undefined;
  /** The project as last opened or saved. Undefined for work that was recovered. */
  saved: Project | undefined;
  onDisk: OnDisk | undefined;
  /** The file no longer holds `saved`: it is gone or broken, or its changes were declined. */
  isStale: boolean;
  /** What the animator has to know about the safety of the work. It stays until dismissed or saved. */
  notice: string | undefined;
  /** How many recovery copies are left from other editors. */
  copiesWaiting: number;
}

export const useFile = create<FileState>(() => ({
  serial: 0,
  title: "Untitled",
  place: undefined,
  saved: currentDoc().project,
  onDisk: undefined,
  isStale: false,
  notice: undefined,
  copiesWaiting: 0,
}));

const IN_STEP = { isStale: false, notice: undefined };

export const beginFile = (file: Pick<FileState, "title" | "place" | "saved" | "onDisk">): void =>
  useFile.setState(({ serial }) => ({ ...file, ...IN_STEP, serial: serial + 1 }));

/** The file holds `saved`, after a save or a reload, or once more. */
export const markInStep = (changes?: Partial<Pick<FileState, "title" | "place" | "saved" | "onDisk">>): void =>
  useFile.setState({ ...changes, ...IN_STEP });

export const markStale = (notice: string): void => useFile.setState({ isStale: true, notice });

export const showFileNotice = (notice: string): void => useFile.setState({ notice });

export const setCopiesWaiting = (copiesWaiting: number): void => useFile.setState({ copiesWaiting });

export const dismissFileNotice = (): void => useFile.setState({ notice: undefined, copiesWaiting: 0 });

export const hasEdits = (): boolean => currentDoc().project !== useFile.getState().saved;

export const hasUnsavedWork = (): boolean => hasEdits() || useFile.getState().isStale;

/** Calls `listener` after any change of the committed document or of its file. */
export function onWorkChanged(listener: () => void): () => void {
  const stops = [
    useFile.subscribe(listener),
    useDocument.subscribe(({ committed }, before) => committed !== before.committed && listener()),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
