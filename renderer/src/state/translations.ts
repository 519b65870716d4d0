import { lineStartsOf, type measure, newPose, Wording } from "@actionline/core/scene";
import { create } from "zustand";
import { sameItems } from "../edits/same";
import { wrapLinesWith } from "../edits/texts/text-options";
import { useArt } from "./art";
import { useDocument } from "./document";

interface TranslationsState {
  isOpen: boolean;
  /** What the last import did, or why it did nothing. */
  report: { lines: string[]; failed: boolean } | undefined;
}

export const useTranslations = create<TranslationsState>(() => ({ isOpen: false, report: undefined }));

export const showTranslations = (report?: TranslationsState["report"]): void =>
  useTranslations.setState({ isOpen: true, report });

export const closeTranslations = (): void => useTranslations.setState({ isOpen: false, report: undefined });

const fontsIn = ({ pictures }: { pictures: Parameters<typeof measure>[1] }) => pictures.fonts;

/** A Stagger over lines goes by where the stage's fonts wrap them. `onChange` is called when the fonts are others. */
export function wrapLinesAsOnStage(onChange: () => void): void {
  const use = (): void =>
    wrapLinesWith((text, node) => {
      const wording = new Wording(useDocument.getState().doc.project);
      return lineStartsOf(text, { node, pose: newPose(node), wording }, fontsIn(useArt.getState()));
    });
  use();
  useArt.subscribe((art, before) => {
    if (sameItems([...(fontsIn(art)?.values() ?? [])], [...(fontsIn(before)?.values() ?? [])])) return;
    use();
    onChange();
  });
}
