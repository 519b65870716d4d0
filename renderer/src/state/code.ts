import type { Engine } from "@actionline/core/code";
import type { CodeReading } from "@actionline/core/read-code";
import { create } from "zustand";
import { persist } from "zustand/middleware";

/** How much code is written for. */
export type Extent = "blocks" | "clip" | "project";

/** Its bytes can be read again in another encoding. */
export interface SourceFile {
  name: string;
  bytes: Uint8Array;
}

/** Code that has been read, and waits for the animator's word. */
export interface Pasted {
  file: SourceFile | undefined;
  text: string;
  reading: CodeReading;
}

interface CodeState {
  /** Kept between runs. */
  engine: Engine;
  /** What the dialog that writes code shows. */
  writing: Extent | undefined;
  pasted: Pasted | undefined;
}

export const useCode = create<CodeState>()(
  persist((): CodeState => ({ engine: "cpp", writing: undefined, pasted: undefined }), {
    name: "actionline.code",
    partialize: ({ engine }) => ({ engine }),
  }),
);

export const chooseEngine = (engine: Engine): void => void useCode.setState({ engine });

export const showWritten = (writing: Extent): void => void useCode.setState({ writing });

export const showPasted = (pasted: Pasted): void => void useCode.setState({ pasted, writing: undefined });

export const closeCodeDialog = (): void => void useCode.setState({ writing: undefined, pasted: undefined });

/** Kept source goes back only into its own language, so that is the one to offer next. */
export function preferEngineOf(language: CodeReading["language"], text: string): void {
  const isCreator = language === "js" && /\btween\s*\(/.test(text);
  useCode.setState(({ engine }) => ({
    engine: isCreator ? "creator" : language === "cpp" && engine === "axmol" ? engine : language,
  }));
}
