import type { Project } from "@actionline/core";
import { create } from "zustand";
import { currentDoc, useDocument } from "./document";

interface FileState {
  /** Without its extension. */
  title: string;
  /** What the host knows the file by. Undefined until it has one. */
  key: string | undefined;
  /** The project as last opened or saved. */
  saved: Project;
}

export const useFile = create<FileState>(() => ({ title: "Untitled", key: undefined, saved: currentDoc().project }));

export const hasUnsavedWork = (): boolean => currentDoc().project !== useFile.getState().saved;

export function useUnsaved(): boolean {
  const saved = useFile((file) => file.saved);
  return useDocument(({ committed }) => committed.project !== saved);
}
