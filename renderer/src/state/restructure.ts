import type { Doc } from "../edits/doc";
import { quotedList, type Tell, UNHEARD } from "../edits/tell";
import { isSurprising, type Surprises, surprisesOf } from "../preview/surprises";
import { attempt, commit, currentDoc, type Edit } from "./document";
import { ask, notify } from "./notices";

/** An edit of structure, which is meant to leave all motion on the stage as it is. */
export type Restructure = (doc: Doc, tell: Tell) => ReturnType<Edit>;

interface Options {
  /** Another way to the same end, which is offered if it keeps what the edit does not. */
  otherwise?: { choice: string; about: string; edit: Restructure };
  /** The ids of the copies that the edit has made, by their originals'. */
  copies?: () => ReadonlyMap<string, string>;
}

function surprisesIn(edit: Restructure, copies: Options["copies"]): Surprises | string {
  const told: string[] = [];
  const result = attempt((doc) => edit(doc, (reason) => told.push(reason)));
  return typeof result === "string" ? result : surprisesOf(currentDoc().project, result.doc.project, told, copies?.());
}

const MOST_LINES = 4;

function paragraph(lines: string[]): string {
  const shown = lines.length > MOST_LINES + 1 ? lines.slice(0, MOST_LINES) : lines;
  return [...shown, ...(shown === lines ? [] : [`There are ${lines.length - shown.length} more like these.`])].join(
    "\n",
  );
}

/**
 * Makes an edit of structure as one undo step. If any clip would play differently, it says how and asks first.
 * `verb` is for the button. True if the edit was made.
 */
export async function restructure(
  label: string,
  verb: string,
  edit: Restructure,
  { otherwise, copies }: Options = {},
): Promise<boolean> {
  const found = surprisesIn(edit, copies);
  if (typeof found === "string") {
    notify(found, true);
    return false;
  }
  let chosen = edit;
  if (isSurprising(found)) {
    const left = otherwise && surprisesIn(otherwise.edit, copies);
    const offer = typeof left === "object" && !isSurprising(left) ? otherwise : undefined;
    const answer = await ask({
      title: "This would change the animation",
      detail: [paragraph(found.effects), paragraph(found.reasons), offer?.about].filter(Boolean).join("\n\n"),
      choices: [...(offer ? [offer.choice] : []), `${verb} anyway`, "Cancel"],
    });
    if (!answer || answer.choice === "Cancel") return false;
    if (answer.choice === offer?.choice) chosen = offer.edit;
  }
  if (!commit(label, (doc) => chosen(doc, UNHEARD))) return false;
  if (found.drawingAnew.length) notify(`Random numbers are drawn anew for ${quotedList(found.drawingAnew)}`);
  return true;
}
