import { quote } from "../../model/fault.js";
import { PLACEHOLDER } from "../../model/placeholder.js";
import type { Project } from "../../model/project.js";
import { DEFAULT_POSE } from "../../model/properties.js";
import { nearest } from "../../model/suggest.js";
import { Wording } from "../../model/wording.js";
import { placeholdersIn, type TypedText, translatableTexts, translationsOf, typedTexts } from "../authoring/texts.js";
import type { Warning } from "./warning.js";

function unfilled({ text, node, action }: TypedText, wording: Wording): Warning[] {
  const { clips, version } = wording.project;
  return Array.from(text.matchAll(PLACEHOLDER)).flatMap(([typed, name, digit]): Warning[] => {
    if (wording.sourceOf(node, DEFAULT_POSE, name!)) return [];
    const near = nearest(
      name!,
      clips.flatMap(({ params = {} }) => Object.keys(params)),
    );
    const effect = digit || version < 2 ? "shows 0 until the game sets it" : "stays as typed";
    const message = `${typed} ${effect}: no Tween on ${quote(node.id)} drives it, and no clip has such a parameter`;
    return [
      { code: "placeholder", message: near ? `${message}; did you mean {${near}}?` : message, action, node: node.id },
    ];
  });
}

/** How a translation's placeholders differ from those of its text, if they do. */
export function placeholderMismatch(text: string, translation: string): string | undefined {
  const [wanted, given] = [placeholdersIn(text), placeholdersIn(translation)];
  const listed = (verb: string, names: string[], others: string[]): string[] => {
    const odd = names.filter((name) => !others.includes(name)).map((name) => `{${name}}`);
    return odd.length ? [`${verb} ${odd.join(", ")}`] : [];
  };
  return [...listed("lacks", wanted, given), ...listed("adds", given, wanted)].join(" and ") || undefined;
}

/** Placeholders that nothing fills, and translations that are missing or have other placeholders. */
export function textFaults(project: Project): Warning[] {
  const texts = typedTexts(project);
  if (!texts.length) return [];
  const wording = new Wording(project);
  const tables = Object.entries(translationsOf(project));
  const languages = tables.map(([language]) => new Wording(project, { language }));
  const unchecked = new Set(tables.length ? translatableTexts(project) : []);
  return texts.flatMap((typed) => {
    const { text, node, action } = typed;
    const found = unfilled(typed, wording);
    const warn = (code: Warning["code"], message: string): unknown =>
      found.push({ code, message, action, node: node.id });
    // One that several nodes show has one translation, and so one warning.
    if (!unchecked.delete(text)) return found;
    const missing = languages.filter((each) => each.lookUp(text) === undefined && each.language !== project.language);
    if (missing.length)
      warn(
        "missing-translation",
        `${quote(text)} has no translation into ${missing.map(({ language }) => language).join(", ")}`,
      );
    for (const each of languages) {
      const mismatch = placeholderMismatch(text, each.translate(text));
      if (mismatch) warn("translation-placeholders", `The ${each.language} translation of ${quote(text)} ${mismatch}`);
    }
    return found;
  });
}
