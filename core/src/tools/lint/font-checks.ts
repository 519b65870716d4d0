import { findActor } from "../../model/actor.js";
import { quote } from "../../model/fault.js";
import { graphemesOf, isBlank, isJoined } from "../../model/letters.js";
import { DEFAULT_STAGE, isFont, type Project, type SceneNode } from "../../model/project.js";
import { nearest } from "../../model/suggest.js";
import { hasTextBox } from "../../model/text.js";
import { INVISIBLE } from "../../scene/text/glyphs.js";
import { layoutText, type Measurer, textStyleOf } from "../../scene/text/layout.js";
import { type ShownText, textsOf } from "../authoring/texts.js";
import { nodesIn } from "../authoring/walk.js";
import type { Warning } from "./warning.js";

export interface CheckedFont extends Measurer {
  has(code: number): boolean;
}

export interface CheckedFonts {
  builtIn: Measurer;
  /** By name. One that could not be read is left out, and its texts are not checked. */
  own: ReadonlyMap<string, CheckedFont>;
}

/** The letters of the copy of Inter that games get. A test holds this to the file. */
const BUILT_IN_LETTERS =
  /[ -~\xa0-\xff\u0131\u0152\u0153\u02bb\u02bc\u02c6\u02da\u02dc\u2013\u2014\u2018-\u201a\u201c-\u201e\u2022\u2026\u2032\u2033\u2039\u203a\u2044\u20ac\u2122\u2191\u2193\u2212]/;

/** No text font has these, and every device does. */
const EMOJI = /\p{Emoji_Presentation}|\ufe0f|\p{Emoji_Modifier}/u;

const MOST_LISTED = 12;
const MOST_QUOTED = 40;

const inLanguage = ({ language }: ShownText): string => (language === undefined ? "" : ` in ${language}`);

function missingLetters({ font }: SceneNode, texts: ShownText[], has: CheckedFont["has"]): string[] {
  const reported = new Set<string>();
  const byLanguage = new Map<string, string[]>();
  for (const shown of texts) {
    for (const letter of graphemesOf(shown.text)) {
      const signs = letter.replace(INVISIBLE, "").normalize();
      if (reported.has(signs) || isBlank(signs) || EMOJI.test(letter)) continue;
      if ([...signs].every((sign) => has(sign.codePointAt(0)!))) continue;
      reported.add(signs);
      byLanguage.set(inLanguage(shown), [...(byLanguage.get(inLanguage(shown)) ?? []), signs]);
    }
  }
  return [...byLanguage].map(([where, letters]) => {
    const more = letters.length > MOST_LISTED ? ` and ${letters.length - MOST_LISTED} more` : "";
    const name = font === undefined ? "the built-in font" : `the font ${quote(font)}`;
    return `${name} lacks ${letters.slice(0, MOST_LISTED).join(" ")}${more}${where}; another font stands in, which may differ between devices`;
  });
}

function titleOf(shown: ShownText): string {
  const letters = graphemesOf(shown.text.replace(/\s+/g, " "));
  return `${quote(letters.slice(0, MOST_QUOTED).join("") + (letters.length > MOST_QUOTED ? "…" : ""))}${inLanguage(shown)}`;
}

/** A text without a box that fits what it stands on as it is typed, and no longer does in a translation. */
function outgrown(project: Project, node: SceneNode, texts: ShownText[], font: Measurer): string[] {
  let [scale, holder] = [node.scaleX ?? 1, findActor(project.nodes, node.id)!.parent];
  for (; holder && holder.node!.width === undefined; holder = holder.parent) scale *= holder.node!.scaleX ?? 1;
  const room = holder?.node?.width ?? (project.stage ?? DEFAULT_STAGE).width;
  const excessOf = ({ text }: ShownText): number =>
    layoutText(text, textStyleOf(node), font).textWidth * Math.abs(scale) - room;
  const isTyped = ({ language }: ShownText): boolean => language === undefined || language === project.language;
  if (texts.every(isTyped) || texts.some((shown) => isTyped(shown) && excessOf(shown) > 0)) return [];
  const place = holder ? quote(holder.id) : "the stage";
  return texts
    .filter((shown) => excessOf(shown) > 0)
    .map((shown) => `${titleOf(shown)} is ${Math.ceil(excessOf(shown))} px wider than ${place}; let it wrap or shrink`);
}

function overflowOf(node: SceneNode, shown: ShownText, font: Measurer): string[] {
  const layout = layoutText(shown.text, textStyleOf(node), font);
  const { width, height, textWidth, textHeight, brokenWord, overflows } = layout;
  const title = titleOf(shown);
  const size = node.shrink ? `, even at font size ${layout.fontSize}` : "";
  if (!overflows) return brokenWord ? [`${title} has a word that is wider than its box, and is cut in two${size}`] : [];
  const [excess, side] =
    textWidth - width > textHeight - height ? [textWidth - width, "wide"] : [textHeight - height, "tall"];
  return [`${title} is ${Math.ceil(excess)} px too ${side} for its box${size}`];
}

/** Texts that overflow their boxes, letters that their fonts lack, and fonts that are not there: in every language. */
export function lintTexts(project: Project, { builtIn, own }: CheckedFonts): Warning[] {
  // A file that passed before version 2 must still pass.
  if (project.version < 2) return [];
  const names = (project.assets ?? []).filter(isFont).map(({ font }) => font!.name);
  return nodesIn(project.nodes).flatMap((node) => {
    const warn = (code: Warning["code"], messages: string[]): Warning[] =>
      [...new Set(messages)].map((message) => ({ code, message, action: undefined, node: node.id }));
    if (node.kind !== "text") return [];
    if (node.font !== undefined && !names.includes(node.font)) {
      const near = nearest(node.font, names);
      const hint = near ? `; did you mean ${quote(near)}?` : "";
      return warn("missing-font", [`the font ${quote(node.font)} is not among the assets${hint}`]);
    }
    const font = node.font === undefined ? undefined : own.get(node.font);
    if (node.font !== undefined && !font) return [];
    const texts = textsOf(project, node);
    const has = (code: number): boolean => (font ? font.has(code) : BUILT_IN_LETTERS.test(String.fromCodePoint(code)));
    // A text that has no translation shows as it is typed, and is warned of once.
    const distinct = texts.filter(({ text }, at) => texts.findIndex((other) => other.text === text) === at);
    const isBitmap = !!font && project.assets!.some((asset) => asset.font?.name === node.font && asset.font?.size);
    const unshaped = distinct
      .filter(({ text }) => isBitmap && isJoined(text))
      .map((shown) => `a bitmap font cannot join or reorder the letters of its text${inLanguage(shown)}; use a TTF`);
    return [
      ...warn("missing-letters", [...missingLetters(node, distinct, has), ...unshaped]),
      ...warn(
        "text-overflow",
        hasTextBox(node)
          ? distinct.flatMap((shown) => overflowOf(node, shown, font ?? builtIn))
          : outgrown(project, node, distinct, font ?? builtIn),
      ),
    ];
  });
}
