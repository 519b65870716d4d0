import type { Action, Project, TextOptions } from "@actionline/core";
import { seedOf } from "../doc";

type LineStarts = TextOptions["lineStarts"];

/** It takes the page's fonts, so in a worker lines end only where they are typed to. */
let lineStarts: LineStarts;

export function wrapLinesWith(starts: LineStarts): void {
  lineStarts = starts;
}

/** What every player of the editor is given, so that all split a text alike. */
export const textOptionsOf = ({ editor }: Project): TextOptions => ({ language: editor?.language, lineStarts });

export const playOptionsOf = (project: Project): TextOptions & { seed: number } => ({
  seed: seedOf(project),
  ...textOptionsOf(project),
});

/** What the parts of a text depend on, apart from the nodes and the clips. */
export const textInputsOf = ({ editor, language, translations }: Project): unknown[] => [
  editor?.language,
  language,
  translations,
  lineStarts,
];

/** "letters", "words" or "lines", for a Stagger over a text. */
export const textUnitOf = (action: Action | undefined): string | undefined =>
  action?.type === "Stagger" && action.over !== "children" ? action.over : undefined;
