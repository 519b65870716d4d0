import type { Action } from "../../../model/action.js";
import { restOf } from "./nodes.js";
import type { Reader } from "./reader.js";
import type { Chain, Link, TweenState } from "./values.js";

export const currentValue = ({ node, values }: TweenState, property: string, reader: Reader): number =>
  values.get(property) ?? restOf(node, property, reader);

export const series =
  (links: Link[]): Link =>
  (state) =>
    links.length === 1 ? links[0]!(state) : { type: "Sequence", children: links.map((link) => link(state)) };

export function actionOfChain(chain: Chain, node: string): Action {
  chain.isUsed = true;
  return series(chain.links)({ node, values: new Map() });
}
