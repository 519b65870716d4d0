// Random clips on a tree whose parents are turned, scaled and flipped.
import fc from "fast-check";
import { openDoc } from "../../renderer/src/edits/create";
import { pick } from "../core/graphs";
import { reusePlays } from "../core/reuse-graphs";

const look = fc.record({ rotation: pick(0, 0, 30, 90, -135), scaleX: pick(1, 1, 2, -1), scaleY: pick(1, 1, 0.5, -2) });

/** The nodes are a(b(d, e), c, f). Clips have parameters, random ranges, sub-clips and Staggers. */
export const stagedDocs = (settings) =>
  fc.tuple(reusePlays(settings), look, look, fc.nat(99)).map(([{ project }, outer, inner, seed]) => {
    const [a] = project.nodes;
    const [b, ...others] = a.children;
    const nodes = [{ ...a, ...outer, children: [{ ...b, ...inner }, ...others] }];
    return openDoc(JSON.parse(JSON.stringify({ ...project, nodes, editor: { seed } })));
  });
