import { detailOf, secondsText } from "../layout/labels";
import { trackLayouts } from "../layout/rows";
import { currentDoc, selectBlocks } from "../state/document";
import { revealBlock } from "../state/navigation";
import { useOwnPresets } from "../state/presets";
import { useSelection } from "../state/selection";
import { isTrying } from "../state/view";
import { useWarnings } from "../state/warnings";
import { showClip } from "./clips";
import type { Command } from "./command";
import { goToProblem } from "./inspect";
import { keysText } from "./keys";
import { addPreset } from "./presets";
import { isEnabled, runCommand, SECTIONS } from "./registry";
import { findCommands, matches, wordsOf } from "./search";

export interface Result {
  key: string;
  label: string;
  aside: string;
  run: () => void;
}

export type ResultGroup = [heading: string, results: Result[]];

const MOST_LISTED = 30;

function listed(heading: string, results: Result[]): ResultGroup {
  const count = results.length > MOST_LISTED ? ` (the first ${MOST_LISTED} of ${results.length})` : "";
  return [heading + count, results.slice(0, MOST_LISTED)];
}

const commandResult = ({ id, label, keys }: Command): Result => ({
  key: id,
  label,
  aside: keys ? keysText(keys[0]!) : "",
  run: () => runCommand(id),
});

function blockResults(words: string[]): (Result & { isNamed: boolean })[] {
  const boxes = words.length ? trackLayouts(currentDoc()).flatMap((layout) => layout.boxes) : [];
  return boxes.flatMap(({ id, action, timing, start, shape }) => {
    const label = `${action.type} ${detailOf(action)}`;
    if (!matches(words, `${label} ${timing.node} ${shape === "wait" ? shape : ""}`)) return [];
    const run = (): void => {
      selectBlocks([id]);
      revealBlock(id);
    };
    const isNamed = action.name?.toLowerCase() === words.join(" ");
    return {
      key: `block ${id}`,
      label,
      aside: `${timing.part?.of ?? timing.node} · ${secondsText(start)}`,
      run,
      isNamed,
    };
  });
}

function clipResults(words: string[]): Result[] {
  const { project, clipIndex } = currentDoc();
  return project.clips.flatMap(({ name }, index) =>
    words.length && index !== clipIndex && matches(words, name)
      ? { key: `clip ${name}`, label: name, aside: "", run: () => showClip(index) }
      : [],
  );
}

function presetResults(words: string[]): Result[] {
  if (isTrying()) return [];
  return useOwnPresets
    .getState()
    .presets.filter(({ name }) => matches(words, `add my presets preset: ${name}`))
    .map((preset) => ({
      key: `own ${preset.name}`,
      label: `Preset: ${preset.name}`,
      aside: "",
      run: () => addPreset(preset),
    }));
}

function warningResults(words: string[]): Result[] {
  return useWarnings.getState().problems.flatMap((problem, index) => {
    const { message, node = "Assets" } = problem;
    if (!words.length || !matches(words, `warnings ${message}`)) return [];
    return { key: `warning ${index}`, label: message, aside: node, run: () => goToProblem(problem) };
  });
}

/** What the search offers. Enter runs the very first. */
export function resultsFor(query: string): ResultGroup[] {
  const words = wordsOf(query);
  const enabled = Object.entries(SECTIONS).map(([heading, list]) => [heading, list.filter(isEnabled)]);
  const { sections, unasked } = findCommands(
    words,
    Object.fromEntries(enabled),
    useSelection.getState().blocks.size > 1,
  );
  const [blocks, clips, presets] = [blockResults(words), clipResults(words), presetResults(words)];
  const wantsPresets =
    words[0] === "my" || presets.some(({ label }) => label.toLowerCase() === `preset: ${words.join(" ")}`);
  const own: [ResultGroup, boolean | undefined][] = [
    [listed("Go to a block", blocks), blocks[0]?.isNamed],
    [listed("Go to a clip", clips), false],
    [listed("My presets", presets), wantsPresets],
    [listed("Go to a warning", warningResults(words)), false],
  ];
  const groups = [
    ...own.flatMap(([group, leads]) => (leads ? [group] : [])),
    ...sections.map(([heading, list]): ResultGroup => [heading, list.map(commandResult)]),
    ...own.flatMap(([group, leads]) => (leads ? [] : [group])),
  ].filter(([, results]) => results.length);
  return groups.length && unasked.length ? [...groups, ["Delete or replace", unasked.map(commandResult)]] : groups;
}
