import { bezierBy, type Project, repeatForever, type SceneNode, sequence } from "@actionline/core";
import { X } from "lucide-react";
import { Tooltip } from "radix-ui";
import { type ReactElement, useMemo } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { addPreset, deletePreset } from "../../commands/presets";
import { isContainer, walk } from "../../edits/blocks/blocks";
import { placeNew } from "../../edits/blocks/place-new";
import { type Preset, presetMaker } from "../../edits/blocks/presets";
import { reachOf } from "../../edits/clips/reach";
import { openDoc } from "../../edits/create";
import { textUnitOf } from "../../edits/texts/text-options";
import { carryBlock } from "../../gestures/carry";
import { toneOf } from "../../layout/labels";
import { restingExtent } from "../../state/scene";
import { carrier } from "../common/carrier";
import { MiniStage } from "../common/MiniStage";

const eye = (id: string, x: number): SceneNode => ({
  id,
  kind: "ellipse",
  x,
  y: 8,
  width: 12,
  height: 18,
  color: "#10121a",
});

/** It has a colour, or a flash and a grey would not show on it. */
const face = (id: string, x: number): SceneNode => ({
  id,
  kind: "rect",
  ...{ x, width: 84, height: 84, cornerRadius: 22, color: "#ffc46b" },
  children: [eye(`${id} left`, -16), eye(`${id} right`, 16)],
});

const WORDS: SceneNode = { id: "demo", kind: "text", text: "Well done!", fontSize: 64, color: "#f2f5ff" };

const ROUND = repeatForever(
  sequence(bezierBy(0.7, [0, 130], [260, 130], [260, 0]), bezierBy(0.7, [0, -130], [-260, -130], [-260, 0])),
);

function particleDemoOf(preset: Preset): Project {
  const { width = 480, y = 0.45, moves = false } = preset.demo ?? {};
  const height = Math.round(width * 0.69);
  const node: SceneNode = { id: "demo", kind: "group", x: width / 2 - (moves ? 130 : 0), y: height * y };
  const clips = [{ name: "demo", tracks: moves ? [{ target: "demo", action: ROUND }] : [] }];
  const doc = openDoc({ format: "actionline", version: 2, stage: { width, height }, nodes: [node], clips });
  return placeNew(doc, { kind: "track", node: "demo", offset: 0 }, "demo", presetMaker({ ...preset, assets: [] }))[0]
    .project;
}

/** A preset with a Stagger gets a row of faces, or a text. */
function demoOf(preset: Preset): Project {
  const { action, templates } = preset;
  if (templates?.length) return particleDemoOf(preset);
  const clips = [{ name: "demo", tracks: [{ target: "demo", action }] }];
  const faces = reachOf(action).descends ? [-110, 0, 110] : [0];
  const origin = {
    id: "origin",
    x: 210,
    y: 125,
    children: [
      [...walk(action)].some(textUnitOf) ? WORDS : { id: "demo", children: faces.map((x) => face(`at ${x}`, x)) },
    ],
  };
  return { format: "actionline", version: 2, stage: { width: 420, height: 290 }, nodes: [origin], clips };
}

const leavesOf = ({ action }: Preset) => [
  ...new Set([...walk(action)].filter((each) => !isContainer(each)).map(({ type }) => type)),
];

function Demo({ preset }: { preset: Preset }): ReactElement {
  const project = useMemo(() => demoOf(preset), [preset]);
  return (
    <ErrorBoundary fallback={null}>
      <MiniStage project={project} width={200} />
    </ErrorBoundary>
  );
}

export function PresetItem({
  preset,
  isOwn,
  isWide,
}: {
  preset: Preset;
  isOwn: boolean;
  isWide: boolean;
}): ReactElement {
  const { name, action } = preset;
  const leaves = leavesOf(preset).filter((type) => type !== "DelayTime");
  const carry = () => carryBlock(name, presetMaker(preset, restingExtent));
  return (
    <div className="preset" data-wide={isWide || undefined}>
      <Tooltip.Root>
        <Tooltip.Trigger
          className="palette-item"
          aria-label={`${name} preset`}
          data-tone={toneOf(leaves[0] ?? action.type)}
          {...carrier(carry, () => addPreset(preset))}
        >
          {name}
        </Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content
            className="preset-demo"
            side="right"
            sideOffset={isOwn ? 32 : 8}
            collisionPadding={8}
            aria-label={leaves.join(", ")}
          >
            <Demo preset={preset} />
            <p>
              <b>{name}</b> <span className="quiet">{leaves.join(", ")}</span>
            </p>
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
      {isOwn && (
        <button
          type="button"
          className="button flat icon"
          aria-label={`Delete the preset ${name}`}
          title="Delete this preset"
          onClick={() => void deletePreset(preset)}
        >
          <X size={12} />
        </button>
      )}
    </div>
  );
}
