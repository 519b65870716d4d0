import type { Action } from "../../../model/action.js";
import { restOf } from "./nodes.js";
import type { Reader } from "./reader.js";
import type { Chain, Course, Link } from "./values.js";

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
