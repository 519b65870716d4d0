import type { Action } from "../../../model/action.js";
import { restOf } from "./nodes.js";
import type { Reader } from "./reader.js";
import type { Range } from "./syntax.js";

import type { Known } from "./values.js";

/** A node's numbers as a tween goes on, where they can be told. Creator's `by` adds to a scale, and its `to` never takes the short way round. */
export interface Course {
  node: string;
  levels: Map<string, number>;
}

/** One call of a chain. Its block depends on what came before. */
export type Link = (course: Course) => Action;

/** A `tween()` of Cocos Creator. Each method changes it in place. */
export interface Chain {
  kind: "chain";
  target: string | undefined;
  links: Link[];
  /** How many calls it is made of, with those of the tweens inside it. */
  weight: number;
  /** The places of the links that `id()` has numbered. */
  ids: Map<number | undefined, number>;
  speed?: Known | undefined;
  source: Range;
  isUsed: boolean;
  label?: string;
}

export const levelOf = ({ node, levels }: Course, property: string, reader: Reader): number =>
  levels.get(property) ?? restOf(node, property, reader);

export const series =
  (links: Link[]): Link =>
  (course) =>
    links.length === 1 ? links[0]!(course) : { type: "Sequence", children: links.map((link) => link(course)) };

export function actionOfChain(chain: Chain, node: string): Action {
  chain.isUsed = true;
  return series(chain.links)({ node, levels: new Map() });
}
