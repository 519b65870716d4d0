import {
  type Action,
  blink,
  delayTime,
  fadeFrom,
  fadeOut,
  flashTo,
  hide,
  jumpBy,
  moveBy,
  moveFrom,
  moveTo,
  repeatForever,
  rotateBy,
  rotateFrom,
  type SceneNode,
  saturateTo,
  scaleBy,
  scaleFrom,
  scaleTo,
  sequence,
  shake,
  spawn,
  staggerText,
  tintBy,
} from "@actionline/core";
import { DEFAULT_STAGE } from "@actionline/core/authoring";
import { paramsOf } from "../clips/params";
import { reachOf } from "../clips/reach";
import { type Doc, Refusal } from "../doc";
import { unapply } from "../nodes/matrix";
import { familyOf, nodeIndex } from "../nodes/node-tree";
import { restMatrix } from "../nodes/space";
import { asTemplate, templatesNamedBy } from "../nodes/templates";
import { textUnitOf } from "../texts/text-options";
import { idOf, series, withNewIds } from "./blocks";
import { locate } from "./locate";
import { bundle, type Timed } from "./move";
import { type ExtentOf, ownExtent, pastEdge } from "./off-screen";
import { PARTICLE_PRESETS, type StageSeen } from "./particle-presets";
import { type PresetAsset, withPresetAssets, withSoundsNamed } from "./preset-assets";
import { withTemplates, withTemplatesNamed } from "./preset-templates";
import { mapPlaces, restingPlace, runnerOf, shiftedBy } from "./runner";
import { isRange, mapEdges, mappedValue, substituted } from "./values";

/** Ready blocks. The places in `action` are from where its node rests. */
export interface Preset {
  name: string;
  action: Action;
  /** The sounds, images and fonts that its blocks and templates name. */
  assets?: PresetAsset[];
  /** The nodes that its Emits copy. */
  templates?: SceneNode[];
  /** In place of `action`, for one that is made to suit the stage. */
  fitted?(stage: StageSeen): Action;
  /** For the palette's picture of particles: its stage's width, the node's share of its height, and whether the node moves. */
  demo?: { width?: number; y?: number; moves?: boolean };
  /** The first release saved random places as they stood, and not as seen from the node. */
  hasFixedRanges?: boolean;
  /** A place at an edge of the screen is moved out until all of the node is past that edge. */
  goesOffScreen?: boolean;
}

const none = undefined;

// Entrances are From blocks, and effects that move are By blocks that cancel, so that each suits a node in any pose.
const READY: Record<string, Record<string, Action>> = {
  "Presets: enter": {
    "Pop in": spawn(scaleFrom(0.35, 0, 0, "BackOut"), fadeFrom(0.12, 0)),
    "Slide in": spawn(moveFrom(0.5, { builtin: "screenLeft" }, none, "CubicOut"), fadeFrom(0.1, 0)),
    "Slide in from right": spawn(moveFrom(0.5, { builtin: "screenRight" }, none, "CubicOut"), fadeFrom(0.1, 0)),
    "Rise in": spawn(moveFrom(0.55, none, { builtin: "screenBottom" }, "QuartOut"), fadeFrom(0.1, 0)),
    "Drop in": spawn(moveFrom(0.75, none, { builtin: "screenTop" }, "BounceOut"), fadeFrom(0.1, 0)),
    "Spin in": spawn(rotateFrom(0.6, -270, "CubicOut"), scaleFrom(0.6, 0, 0, "BackOut")),
    "Slam in": sequence(
      spawn(scaleFrom(0.22, 3, 3, "CubicIn"), fadeFrom(0.15, 0)),
      shake(0.3, { x: 5, y: 8, frequency: 16 }),
    ),
  },
  "Presets: effect": {
    Shake: shake(0.5, { x: 14, y: 6, angle: 3, frequency: 16 }),
    Wobble: sequence(
      rotateBy(0.08, -12, "SineOut"),
      rotateBy(0.14, 21, "SineInOut"),
      rotateBy(0.14, -14, "SineInOut"),
      rotateBy(0.14, 7, "SineInOut"),
      rotateBy(0.12, -2, "SineInOut"),
    ),
    Punch: sequence(scaleBy(0.07, 1.25, 1.25, "QuadOut"), scaleBy(0.55, 0.8, 0.8, "ElasticOut")),
    "Squash and stretch": sequence(
      scaleBy(0.14, 1.25, 0.8, "QuadOut"),
      scaleBy(0.14, 0.64, 1.5625, "QuadInOut"),
      scaleBy(0.5, 1.25, 0.8, { type: "ElasticOut", period: 0.45 }),
    ),
    Hop: sequence(
      scaleBy(0.12, 1.25, 0.8, "QuadOut"),
      spawn(jumpBy(0.42, 0, 0, 80, 1), scaleBy(0.2, 0.8, 1.25, "BackOut")),
      scaleBy(0.06, 1.25, 0.8),
      scaleBy(0.25, 0.8, 1.25, "BackOut"),
    ),
    "Hit flash": sequence(flashTo(0.02, 1), delayTime(0.06), flashTo(0.2, 0, "QuadOut")),
    "Hit tint": sequence(tintBy(0.04, 0, -200, -200), delayTime(0.05), tintBy(0.25, 0, 200, 200, "QuadOut")),
    "Grey out": saturateTo(0.3, 0, "QuadOut"),
    Knockback: sequence(moveBy(0.12, 50, none, "CubicOut"), delayTime(0.1), moveBy(0.35, -50, none, "SineInOut")),
  },
  "Presets: loop": {
    Pulse: repeatForever(sequence(scaleBy(0.45, 1.1, 1.1, "SineInOut"), scaleBy(0.45, 1 / 1.1, 1 / 1.1, "SineInOut"))),
    Float: repeatForever(sequence(moveBy(0.9, none, 18, "SineInOut"), moveBy(0.9, none, -18, "SineInOut"))),
    Sway: repeatForever(
      sequence(rotateBy(0.45, 8, "SineOut"), rotateBy(0.9, -16, "SineInOut"), rotateBy(0.45, 8, "SineIn")),
    ),
    Spin: repeatForever(rotateBy(2, 360)),
  },
  "Presets: text": {
    Wave: staggerText(
      "letters",
      0.08,
      repeatForever(sequence(moveBy(0.4, none, 16, "SineInOut"), moveBy(0.4, none, -16, "SineInOut"))),
    ),
    // A fade this short reads as a letter that appears, and a From keeps it hidden until its turn.
    Typewriter: staggerText("letters", 0.05, fadeFrom(0.01, 0)),
    "Pop letters": staggerText("letters", 0.05, spawn(scaleFrom(0.35, 0, 0, "BackOut"), fadeFrom(0.1, 0))),
    "Rise words": staggerText("words", 0.12, spawn(moveFrom(0.45, none, -28, "QuartOut"), fadeFrom(0.3, 0))),
  },
  "Presets: exit": {
    "Pop out": sequence(scaleTo(0.28, 0, 0, "BackIn"), hide()),
    "Slide out": sequence(moveTo(0.4, { builtin: "screenRight" }, none, "CubicIn"), hide()),
    "Drop out": sequence(moveTo(0.45, none, { builtin: "screenBottom" }, "BackIn"), hide()),
    "Float away": spawn(moveBy(0.8, none, 80, "CubicOut"), fadeOut(0.8, "CubicIn")),
    "Blink out": sequence(blink(0.6, 3), blink(0.4, 4), hide()),
  },
};

/** By their heading in the palette. */
export const PRESETS: [heading: string, presets: Preset[]][] = [
  ...Object.entries(READY).map(([heading, actions]): [string, Preset[]] => [
    heading,
    Object.entries(actions).map(([name, action]) => ({ name, action, goesOffScreen: true })),
  ]),
  ["Presets: particles", PARTICLE_PRESETS],
];

function stageSeenFrom(doc: Doc, node: string): StageSeen {
  const { width, height } = doc.project.stage ?? DEFAULT_STAGE;
  const space = restMatrix(nodeIndex(doc.project.nodes).get(node)?.parent);
  const [x, y] = restingPlace(doc, node);
  const at = (across: number, up: number): [number, number] => {
    const [toX, toY] = unapply(space, across * width, up * height);
    // Under a parent with a scale of 0 there is no such place.
    return Number.isFinite(toX + toY) ? [Math.round(toX) - x, Math.round(toY) - y] : [0, 0];
  };
  return { width, height, at };
}

export function presetBlock(doc: Doc, preset: Preset, node: string, extentOf = ownExtent): Action {
  const { name, assets = [], templates = [], hasFixedRanges, goesOffScreen } = preset;
  const action = goesOffScreen
    ? mapEdges(preset.action, (edge) => pastEdge(doc, node, edge, extentOf(doc, node)))
    : (preset.fitted?.(stageSeenFrom(doc, node)) ?? preset.action);
  const unit = textUnitOf(action);
  const target = nodeIndex(doc.project.nodes).get(node)?.node;
  if (unit && target && target.kind !== "text")
    throw new Refusal(`“${name}” moves the ${unit} of a text, and “${node}” is not a text`);
  const rest = restingPlace(doc, node);
  const placed = mapPlaces({ ...action, name }, (value, axis) =>
    hasFixedRanges && isRange(value) ? value : mappedValue(value, 1, rest[axis]),
  );
  return withNewIds(withTemplatesNamed(doc, withSoundsNamed(doc, placed, assets), templates));
}

/** Makes the preset's block for a node, and first adds the sounds, images and templates that the project lacks. */
export const presetMaker = (preset: Preset, extentOf?: ExtentOf) =>
  Object.assign((doc: Doc, node: string) => presetBlock(doc, preset, node, extentOf), {
    prepare: (doc: Doc) => withTemplates(withPresetAssets(doc, preset.assets ?? []), preset.templates ?? []),
  });

/** Blocks as a preset that works in any project. */
export function presetOf(doc: Doc, blocks: Timed[], name: string): Preset {
  const [node, other] = new Set(blocks.map(({ action }) => runnerOf(doc, locate(doc, idOf(action)))));
  if (other !== undefined) throw new Refusal("A preset is for one node. For several, make a clip");
  const action = substituted(series(bundle(blocks)), paramsOf(doc));
  const { clips, nodes } = reachOf(action);
  if (clips.length) throw new Refusal("A preset cannot play a clip of this project. Inline the Clip block first");
  const templates = templatesNamedBy(doc.project, [action]).map(asTemplate);
  const foreign = nodes.find((id) => !templates.flatMap(familyOf).includes(id));
  if (foreign !== undefined) throw new Refusal(`A preset cannot name a node of this project, such as "${foreign}"`);
  const [x, y] = restingPlace(doc, node!);
  return { name, action: shiftedBy(action, -x, -y), ...(templates.length && { templates }) };
}
