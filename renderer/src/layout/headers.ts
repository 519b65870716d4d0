import { type Box, isBracket } from "./boxes";
import { detailOf, textWidth } from "./labels";
import { type Scale, spanOf, xOf } from "./scale";

// A container that holds only another shares its header line with it, and their labels stand side by side.

export interface HeaderLabel {
  box: Box;
  left: number;
  width: number;
}

/** The arrow that collapses it, and the padding. */
const LABEL_CHROME = 26;

export const sharesHeader = (box: Box): boolean => !!box.sharer || box.parent?.sharer === box;

/** The containers on a box's header line, outermost first. */
export function chainOf(box: Box): Box[] {
  let first = box;
  while (first.parent?.sharer === first) first = first.parent;
  const chain = [first];
  for (let next = first.sharer; next; next = next.sharer) chain.push(next);
  return chain;
}

function labelWidth(box: Box): number {
  const text = `${box.action.type} ${detailOf(box.action)}`.trim();
  return LABEL_CHROME + textWidth(text, isBracket(box) ? 9.5 : 10.5);
}

/** Its label has a place of its own, because it shares the line or is longer than the container. */
export function hasPlacedLabel(scale: Scale, box: Box): boolean {
  if (sharesHeader(box)) return true;
  const [left, right] = spanOf(scale, box);
  return box.header > 0 && labelWidth(box) > right - left;
}

/**
 * The labels of a box's header line. Each is as near to its container's start as the others let it be. They run on into
 * the empty space after the containers, and shrink if that is not enough.
 */
export function headerLabels(scale: Scale, box: Box): HeaderLabel[] {
  const isInSight = ([left, right]: [number, number]): boolean => right >= 0 && left <= scale.width;
  const chain = chainOf(box).filter((each, index) => !index || isInSight(spanOf(scale, each)));
  const [start, end] = spanOf(scale, chain[0]!);
  const [from, to] = [Math.max(start, 0), Math.min(Math.max(end, xOf(scale, chain[0]!.freeUntil)), scale.width)];
  const widths = chain.map(labelWidth);
  const total = widths.reduce((sum, width) => sum + width);
  const shrink = Math.max(0, Math.min(1, (to - from) / total));
  let [free, toCome] = [from, total * shrink];
  return chain.map((each, index) => {
    const width = widths[index]! * shrink;
    const left = Math.max(free, Math.min(spanOf(scale, each)[0], to - toCome));
    [free, toCome] = [left + width, toCome - width];
    return { box: each, left, width };
  });
}

/** The container on a box's header line whose label is at `x`. */
export const labelledAt = (scale: Scale, box: Box, x: number): Box | undefined =>
  headerLabels(scale, box).find(({ left, width }) => x >= left && x < left + width)?.box;

/** Whose the header line is at `x`: the one labelled there, else the outermost that is drawn as a bar, else the innermost. */
export function headerOwner(scale: Scale, box: Box, x: number): Box {
  if (!sharesHeader(box)) return box;
  const labelled = labelledAt(scale, box, x);
  if (labelled) return labelled;
  const under = chainOf(box).filter((each) => x >= spanOf(scale, each)[0] && x < spanOf(scale, each)[1]);
  return under.find((each) => !isBracket(each)) ?? under.at(-1) ?? box;
}
