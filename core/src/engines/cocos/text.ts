import { Label, type Node, type RichText } from "cc";
import type { Accessor } from "../driver.js";
import { componentNamed } from "./components.js";
import { keepingTint } from "./tint.js";

const richTextOf = (node: Node): RichText | null => componentNamed<RichText>(node, "cc.RichText");

/**
 * RichText undoes `&lt;` and `&gt;`, then `&amp;`, then the quotes, so "&amp;quot;" would show as a quote. An empty
 * tag divides it. No bracket is left bare: one without its partner throws the parser off.
 */
const asMarkup = (text: string): string =>
  text
    .replace(/&/g, "&amp;")
    .replace(/</g, "&lt;")
    .replace(/>/g, "&gt;")
    .replace(/&amp;(?=quot;|apos;)/g, "&amp;<on></on>");

const asText = (markup: string): string =>
  markup
    .replace(/<br\s*\/>/g, "\n")
    .split(/<[^<>]+>/)
    .map((run) =>
      run
        .replace(/&lt;/g, "<")
        .replace(/&gt;/g, ">")
        .replace(/&amp;/g, "&")
        .replace(/&quot;/g, '"')
        .replace(/&apos;/g, "'"),
    )
    .join("");

/** The markup that the game gave a RichText, which comes back with its text, and what was last written over it. */
const markups = new WeakMap<RichText, { own: string; given: string }>();

export const text: Accessor<Node, string | undefined> = {
  get(node) {
    const rich = richTextOf(node);
    return rich ? asText(rich.string) : node.getComponent(Label)?.string;
  },
  set(node, value = "") {
    const rich = richTextOf(node);
    const label = node.getComponent(Label);
    if (label) label.string = value;
    if (!rich) return;
    const known = markups.get(rich);
    const own = known?.given === rich.string ? known.own : rich.string;
    const given = value === asText(own) ? own : asMarkup(value);
    markups.set(rich, { own, given });
    if (given !== rich.string) keepingTint(node, () => (rich.string = given));
  },
};
