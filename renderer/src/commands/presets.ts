import type { Timed } from "../edits/blocks/move";
import { assetsNamedBy, type PresetAsset } from "../edits/blocks/preset-assets";
import { PRESETS, type Preset, presetMaker, presetOf } from "../edits/blocks/presets";
import { paramsIn } from "../edits/blocks/values";
import { type Doc, patched, Refusal, unusedName } from "../edits/doc";
import { quotedList } from "../edits/tell";
import { dataUriFor } from "../export/asset-files";
import { currentDoc } from "../state/document";
import { ask, notify } from "../state/notices";
import { forgetPreset, keepPreset, useOwnPresets } from "../state/presets";
import { restingExtent } from "../state/scene";
import { showShelf } from "../state/view";
import { addAtPlayhead } from "./add";
import type { Command } from "./command";
import { hasBlocks, selectedBoxes } from "./context";

export const addPreset = (preset: Preset): void => addAtPlayhead(preset.name, presetMaker(preset, restingExtent));

/** The project's sounds and images that the blocks name, embedded. `lost` are those that cannot be read. */
async function gatherAssets(
  doc: Doc,
  { action, templates }: Preset,
): Promise<{ assets: PresetAsset[]; lost: string[] }> {
  const [assets, lost]: [PresetAsset[], string[]] = [[], []];
  for (const asset of assetsNamedBy(doc, action, templates)) {
    const uri = await dataUriFor(asset).catch(() => undefined);
    if (uri === undefined) lost.push(asset.id);
    else
      assets.push({
        asset: patched(asset, { uri, sheet: undefined }),
        link: uri === asset.uri ? undefined : asset.uri,
      });
  }
  return { assets, lost };
}

function presetNote(boxes: Timed[], kept: string[], lost: string[]): string {
  const params = [...new Set(boxes.flatMap(({ action }) => paramsIn(action)))];
  const notes = [
    params.length && `A preset has no parameters. It keeps today’s value of ${quotedList(params)}.`,
    kept.length && `It takes ${quotedList(kept)} along to other projects.`,
    lost.length && `${quotedList(lost)} cannot be read, and would be missing in other projects.`,
  ];
  return notes.filter(Boolean).join("\n");
}

async function savePreset(): Promise<void> {
  const boxes = selectedBoxes();
  let preset: Preset;
  try {
    preset = presetOf(currentDoc(), boxes, boxes[0]!.action.name ?? "My preset");
  } catch (error) {
    if (error instanceof Refusal) return notify(error.message, true);
    throw error;
  }
  const { assets, lost } = await gatherAssets(currentDoc(), preset);
  const taken = useOwnPresets.getState().presets.map(({ name }) => name);
  const check = (typed: string): string | undefined => (typed.trim() ? undefined : "A preset needs a name");
  const answer = await ask({
    title: "Save as a preset",
    text: unusedName(preset.name, taken),
    detail: presetNote(
      boxes,
      [...(preset.templates ?? []), ...assets.map(({ asset }) => asset)].map(({ id }) => id),
      lost,
    ),
    check,
    choices: ["Save", "Cancel"],
  });
  if (answer?.choice !== "Save") return;
  const name = answer.text.trim();
  const replacing = { title: `Replace your preset “${name}”?`, choices: ["Replace", "Cancel"] };
  if (taken.includes(name) && (await ask(replacing))?.choice !== "Replace") return;
  await keepPreset({ ...preset, name, assets });
  showShelf("blocks");
  notify(`“${name}” is in the palette, under My presets`);
}

export async function deletePreset(preset: Preset): Promise<void> {
  const detail = "Blocks that were made from it stay as they are.";
  const answer = await ask({ title: `Delete the preset “${preset.name}”?`, detail, choices: ["Delete", "Cancel"] });
  if (answer?.choice === "Delete") await forgetPreset(preset);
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
