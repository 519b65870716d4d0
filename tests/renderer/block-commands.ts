// Runs the editor's own commands on random clips that have parameters, random ranges, sub-clips and Stagger.
import fc from "fast-check";
import { ADD_COMMANDS, WRAP_COMMANDS } from "../../renderer/src/commands/add";
import { BLOCK_COMMANDS } from "../../renderer/src/commands/blocks";
import { EDIT_COMMANDS } from "../../renderer/src/commands/editing";
import { idOf, isContainer, walk } from "../../renderer/src/edits/blocks/blocks";
import { openDoc } from "../../renderer/src/edits/create";
import { currentDoc, replaceDocument, selectBlocks } from "../../renderer/src/state/document";
import { reusePlays } from "../core/reuse-graphs";

const COMMANDS = [...ADD_COMMANDS, ...WRAP_COMMANDS, ...BLOCK_COMMANDS, ...EDIT_COMMANDS];

export function run(...ids) {
  for (const id of ids) {
    const command = COMMANDS.find((each) => each.id === id);
    if (command.enabled?.() ?? true) command.run();
  }
  return currentDoc();
}

/** Opens `doc` with these blocks selected, and runs commands. */
export function withSelected(doc, blocks, ...ids) {
  replaceDocument(doc);
  selectBlocks(blocks);
  return run(...ids);
}

const mapJson = (value, change) => JSON.parse(JSON.stringify(value), (_, each) => change(each));

/** Waits are rare in the runtime's graphs, so Sequences get more: literal, bound and random ones. */
const WAITS = [0.25, 0.5, undefined, 1, { param: "Wait", plus: 0.1 }, undefined, { random: [0.2, 0.6] }];

export const docs = fc
  .tuple(reusePlays(), fc.nat(6), fc.nat(99))
  .map(([{ project }, first, seed]) => {
    let turn = first;
    const pause = () => {
      const duration = WAITS[(turn = (turn * 3 + 2) % 11) % WAITS.length];
      return duration ? [{ type: "DelayTime", duration }] : [];
    };
    const spaced = (each) =>
      each?.type === "Sequence" && each.children.length
        ? { ...each, children: [...pause(), ...each.children.flatMap((child) => [child, ...pause()])] }
        : each;
    return { ...mapJson(project, spaced), editor: { seed } };
  })
  .map((project) => openDoc(project));

/** A track's numbers are drawn in order, so an edit draws later ones anew. Ranges of one number let times be compared. */
export const steadyDocs = docs.map(({ project }) =>
  openDoc(mapJson(project, (each) => (each?.random ? { random: [each.random[0], each.random[0]] } : each))),
);

export const isDelay = ({ type }) => type === "DelayTime";

export const leavesOf = (action) => [...walk(action)].filter((each) => !isContainer(each) && !isDelay(each));

export const leafIds = (action) => leavesOf(action).map(idOf);

export const nth = (list, number) => {
  fc.pre(list.length > 0);
  return list[number % list.length];
};
