import { parse } from "acorn";

/**
 * Every node of a syntax tree.
 * @param {unknown} tree
 * @returns {Generator<import("acorn").AnyNode>}
 */
export function* nodesIn(tree) {
  const waiting = [tree];
  for (const each of waiting) {
    if (!each || typeof each !== "object") continue;
    if ("type" in each) yield/** @type {import("acorn").AnyNode} */ (each);
    for (const child of Object.values(each)) if (typeof child === "object") waiting.push(child);
  }
}

/**
 * Cocos Creator compiles a game's packages with Babel, whose loose mode turns `[...set]` into `[].concat(set)`: a list
 * of one Set. This makes all that is spread into a list or a call an array first, which means the same in either mode.
 * @param {string} code
 */
export function withArraySpreads(code) {
  /** @type {[start: number, end: number, text: string][]} */
  const edits = [];
  for (const node of nodesIn(parse(code, { ecmaVersion: "latest", sourceType: "module" }))) {
    const items = node.type === "ArrayExpression" ? node.elements : "arguments" in node ? node.arguments : [];
    for (const item of items) {
      if (item?.type !== "SpreadElement" || item.argument.type === "ArrayExpression") continue;
      // `[...set]` needs no second copy.
      const isCopy = node.type === "ArrayExpression" && items.length === 1;
      edits.push([isCopy ? node.start : item.start + 3, item.start + 3, " Array.from("]);
      edits.push([item.end, isCopy ? node.end : item.end, ")"]);
    }
  }
  let result = "";
  let copied = 0;
  for (const [start, end, text] of edits.sort(([a, aEnd], [b, bEnd]) => a - b || aEnd - bEnd)) {
    result += code.slice(copied, start) + text;
    copied = end;
  }
  return result + code.slice(copied);
}

/**
 * For the modules that a game imports. Those of the tools alone are large, and a script tag is not compiled.
 * @type {import("vite").Plugin}
 */
export const looseSpreads = {
  name: "loose-spreads",
  renderChunk(code, { moduleIds }, { format }) {
    const isForGames = moduleIds.some((id) => /[\\/]core[\\/]src[\\/](?!tools[\\/])/.test(id));
    return isForGames && format !== "iife" ? withArraySpreads(code) : null;
  },
};
