import type { Action } from "@actionline/core";
import { type BlockId, idOf, isPause } from "../edits/blocks/blocks";
import { carriedBy, meantBy } from "../edits/blocks/covered";
import type { Box } from "../layout/boxes";
import { outerBoxes } from "../layout/rows";
import { attempt, commit, currentDoc, type Edit } from "../state/document";
import { revealBlock } from "../state/navigation";
import { ask } from "../state/notices";
import { currentRows } from "../state/rows";
import { useSelection } from "../state/selection";
import { toggleSetting, useSettings } from "../state/settings";
import type { Command } from "./command";

// What commands act on.

/** The selected blocks, with a container in the place of its content where they cover that. */
export const selectedActions = (): Action[] => meantBy(currentDoc(), useSelection.getState().blocks);

export const selectedIds = (): BlockId[] => selectedActions().map(idOf);

/** The same, for a command that moves, copies or wraps them: without a wait that only says when they start. */
export const carriedIds = (): BlockId[] => carriedBy(currentDoc(), useSelection.getState().blocks).map(idOf);

export const selectedBoxes = (): Box[] => outerBoxes(currentDoc(), carriedIds());

/** What a name, a switch or a type applies to: the waits between selected blocks have none of their own. */
export function selectedWithoutWaits(): Action[] {
  const { blocks } = useSelection.getState();
  return selectedActions().filter((action) => !isPause(action) || blocks.has(idOf(action)));
}

export const hasBlocks = (): boolean => useSelection.getState().blocks.size > 0;

export const hasNode = (): boolean => useSelection.getState().node !== undefined;

/** The selected node, else the first one in sight. */
export const currentNode = (): string | undefined => useSelection.getState().node ?? currentRows().rows[0]?.node.id;

/** Does something, then brings the active block into sight. */
export function inSight(change: () => unknown): void {
  change();
  const { active } = useSelection.getState();
  if (active !== undefined) revealBlock(active);
}

export const commitInSight = (label: string, edit: Edit): void => inSight(() => commit(label, edit));

export function refusalOf(edit: Edit): string | undefined {
  const result = attempt(edit);
  return typeof result === "string" ? result : undefined;
}

/** Asks for a name until `editFor` accepts one, makes that edit and gives the name. */
export async function askName(
  title: string,
  text: string,
  editFor: (name: string) => Edit,
  verb = "Rename",
): Promise<string | undefined> {
  const check = (typed: string): string | undefined => refusalOf(editFor(typed.trim()));
  const answer = await ask({ title, text, check, choices: [verb, "Cancel"] });
  const name = answer?.choice === verb ? answer.text.trim() : undefined;
  return name !== undefined && commit(title, editFor(name)) ? name : undefined;
}

export const settingSwitch = (
  key: "snap" | "loop" | "grid" | "onion" | "screenGuides" | "sound",
  label: string,
  keys?: string[],
): Command => ({
  id: key,
  label,
  keys,
  checked: () => useSettings.getState()[key],
  run: () => toggleSetting(key),
});

export const hasPickedNodes = (): boolean => useSelection.getState().nodes.size > 0;
