import { runsOf } from "../clips/runs";
import { type Doc, Refusal } from "../doc";
import { quotedList, type Tell } from "../tell";
import { assertUnlocked, withoutNodes } from "./casting";
import { entryOf, moveInTree } from "./hierarchy";
import { kindOf } from "./node-tree";
import { addNode } from "./nodes";
import { pinAround, withPinHandedDown } from "./pins";

/**
 * Puts nodes, given in drawing order, in a new group, which takes the place of the frontmost. It stands in the middle of
 * them. Where some block could not follow that, it stands at its parent's anchor, so that no number has to change.
 */
export function groupNodes(doc: Doc, ids: string[], tell: Tell): [Doc, string] {
  const { node, parent } = entryOf(doc, ids.at(-1)!);
  const members = ids.map((id) => entryOf(doc, id)).filter((entry) => entry.parent === parent);
  const middle = (axis: "x" | "y"): number => {
    const places = members.map((member) => member.node[axis] ?? 0);
    return (Math.min(...places) + Math.max(...places)) / 2;
  };
  const pin = pinAround(members.map((member) => member.node));
  const groupedAt = (x: number, y: number): { result: [Doc, string]; reasons: string[] } => {
    const reasons: string[] = [];
    const [added, id] = addNode(doc, { id: "group", kind: "group", x, y, ...pin }, parent?.node.id);
    const placed = moveInTree(added, [id], { where: "after", node: node.id });
    const filled = moveInTree(placed, ids, { where: "inside", node: id }, (reason) => reasons.push(reason));
    return { result: [filled, id], reasons };
  };
  const centred = groupedAt(middle("x"), middle("y"));
  const plain = centred.reasons.length ? groupedAt(0, 0) : centred;
  const { result, reasons } = plain.reasons.length < centred.reasons.length ? plain : centred;
  for (const reason of reasons) tell(reason);
  return result;
}

/** Puts a group's children in its place, and deletes it. */
export function ungroup(doc: Doc, id: string, tell: Tell): Doc {
  const { node } = entryOf(doc, id);
  if (kindOf(node) !== "group") throw new Refusal(`"${id}" is not a group`);
  assertUnlocked(doc, [id]);
  const clips = new Set(
    runsOf(doc.project).flatMap((run) => (run.node === id && !run.isStaggered ? run.home.name : [])),
  );
  if (clips.size) tell(`The blocks of “${id}” in ${quotedList([...clips])} would be deleted.`);
  if (node.clipChildren) tell(`The children of “${id}” would no longer be cut to its box.`);
  if (node.mask !== undefined) tell(`The children of “${id}” would no longer be masked by “${node.mask}”.`);
  const children = (node.children ?? []).map((child) => child.id);
  return withoutNodes(
    moveInTree(withPinHandedDown(doc, node), children, { where: "after", node: id }, tell),
    [id],
    tell,
  );
}
