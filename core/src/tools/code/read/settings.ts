import { pathTo } from "./branch.js";
import type { Effects, Setting } from "./draft.js";
import type { Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import type { Known, Unknown, Way } from "./values.js";

/** For one node. Only a loop with a choice in it comes near. */
const MOST_SETTINGS = 200;

/** A variable that is later given another node has to call that one by another name. */
export function touch(id: string, { draft }: Reader): void {
  if (!draft.touched.has(id)) draft.nodeNames.take(id);
  draft.touched.add(id);
}

export function addSettings(
  node: string,
  fields: Iterable<[string, Known]>,
  { source, isOfNode }: { source: Range; isOfNode: boolean },
  reader: Reader,
): void {
  const { branch } = reader;
  const { settings, trace } = reader.draft.effects;
  for (const [field, value] of fields) {
    const setting = { node, field, value, source, branch, isOfNode, isLate: reader.draft.moved.has(node) };
    const others = settings.get(node)?.filter((each) => each.field !== field || (branch && each.branch !== branch));
    settings.set(node, [...(others ?? []).slice(0, MOST_SETTINGS), setting]);
    trace?.record(setting);
    if (isOfNode) touch(node, reader);
  }
}

export function reportUnplayed(source: Range, reader: Reader): void {
  const isAnchor = /anchor/i.test(reader.source(source));
  const remedy = isAnchor
    ? "an anchor is not a block, so give it to the node"
    : "no block does this, so the clip plays without it";
  reader.guess(source, `${reader.report.excerpt(source)}: ${remedy}`);
}

/** Gives a node that has just been made the pose that it came with, now that it has a name. */
export function putDown(id: string, { made }: Unknown, reader: Reader): void {
  if (!made) return;
  reader.draft.effects.made.add(id);
  addSettings(id, made.pose, { source: made.source, isOfNode: true }, reader);
  made.pose.clear();
}

/**
 * The setters of a node that hold when the game takes the branches `taken`, by field.
 * Of any other choice, the first branch to set something of the node is taken, unless it returns.
 */
export function settingsOf(id: string, taken: Way[], { settings }: Effects): Map<string, Setting> {
  const chosen = new Map(taken.toReversed().map((branch) => [branch.choice, branch]));
  const isTaken = (branch: Way): boolean => {
    if (!chosen.has(branch.choice) && !branch.hasReturned) chosen.set(branch.choice, branch);
    return chosen.get(branch.choice) === branch;
  };
  const held = (settings.get(id) ?? []).filter(({ branch }) => pathTo(branch).reverse().every(isTaken));
  return new Map(held.map((setting) => [setting.field, setting]));
}

/** What the setters so far have left in a field. */
export const valueSet = (id: string, field: string, { branch, draft }: Reader): Known | undefined =>
  settingsOf(id, pathTo(branch), draft.effects).get(field)?.value;
