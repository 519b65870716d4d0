import { PRESETS, type Preset, presetBlock, presetOf } from "../edits/blocks/presets";
import { Refusal, unusedName } from "../edits/doc";
import { currentDoc } from "../state/document";
import { ask, notify } from "../state/notices";
import { forgetPreset, keepPreset, useOwnPresets } from "../state/presets";
import { showShelf } from "../state/view";
import { addAtPlayhead } from "./add";
import type { Command } from "./command";
import { hasBlocks, reusableBoxes } from "./context";

export const addPreset = (preset: Preset): void =>
  addAtPlayhead(preset.name, (doc, node) => presetBlock(doc, preset, node));

async function savePreset(): Promise<void> {
  const boxes = reusableBoxes();
  let preset: Preset;
  try {
    preset = presetOf(currentDoc(), boxes, boxes[0]!.action.name ?? "My preset");
  } catch (error) {
    if (error instanceof Refusal) return notify(error.message, true);
    throw error;
  }
  const taken = useOwnPresets.getState().presets.map(({ name }) => name);
  const check = (typed: string): string | undefined => (typed.trim() ? undefined : "A preset needs a name");
  const answer = await ask({
    title: "Save as a preset",
    text: unusedName(preset.name, taken),
    check,
    choices: ["Save", "Cancel"],
  });
  if (answer?.choice !== "Save") return;
  const name = answer.text.trim();
  const replacing = { title: `Replace your preset “${name}”?`, choices: ["Replace", "Cancel"] };
  if (taken.includes(name) && (await ask(replacing))?.choice !== "Replace") return;
  keepPreset({ ...preset, name });
  showShelf("blocks");
  notify(`“${name}” is in the palette, under My presets`);
}

export async function deletePreset(preset: Preset): Promise<void> {
  const detail = "Blocks that were made from it stay as they are.";
  const answer = await ask({ title: `Delete the preset “${preset.name}”?`, detail, choices: ["Delete", "Cancel"] });
  if (answer?.choice === "Delete") forgetPreset(preset);
}

export const SAVE_PRESET: Command = {
  id: "save-preset",
  label: "Save as a preset…",
  enabled: hasBlocks,
  run: savePreset,
};

export const PRESET_COMMANDS: Command[] = PRESETS.flatMap(([heading, presets]) =>
  presets.map((preset) => ({
    id: `preset-${preset.name}`,
    label: `Preset: ${preset.name}`,
    about: `add ${heading} ${preset.action.type}`,
    run: () => addPreset(preset),
  })),
);
