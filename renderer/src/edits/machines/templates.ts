import {
  type Action,
  fadeFrom,
  fadeOut,
  type Machine,
  moveBy,
  type SceneNode,
  saturateTo,
  scaleBy,
  scaleFrom,
  scaleTo,
  sequence,
  spawn,
  tintTo,
} from "@actionline/core";
import { withNewIds } from "../blocks/blocks";
import { timeTrack } from "../blocks/timing";
import { clipOf, type Doc, Refusal, unusedName, withProject } from "../doc";
import { familyOf, nodeIndex } from "../nodes/node-tree";
import { updateNode } from "../nodes/nodes";
import { addMachine, clipsOfMachine, machinesOf, namesIn, type Part } from "./machines";
import { knownSignals } from "./signals";

interface Names {
  clip: (state: string) => string;
  signal: (word: string) => string;
}

/** A machine for one node, with the clips that it plays and what the pointer sends it. */
export interface Template {
  /** By the name of the state. They are relative to the rest pose, so they suit a node of any scale. */
  actions: Record<string, Action>;
  /** The state whose clip loops. */
  looping: string;
  /** The state that takes the clip which the animator has open, if that fits. */
  entrance?: string;
  /** The last word of each signal that the pointer sends. */
  pointer: NonNullable<SceneNode["signals"]>;
  machine: (names: Names) => Omit<Machine, "name">;
}

export const BUTTON: Template = {
  actions: {
    idle: sequence(scaleBy(0.8, 1.03, 1.03, "SineInOut"), scaleBy(0.8, 1 / 1.03, 1 / 1.03, "SineInOut")),
    hover: scaleBy(0.25, 1.1, 1.1, { type: "BackOut", overshoot: 3 }),
    pressed: spawn(scaleBy(0.08, 0.96, 0.88, "QuadOut"), tintTo(0.08, 215, 215, 215)),
    disabled: spawn(scaleBy(0.2, 0.95, 0.95, "QuadOut"), saturateTo(0.2, 0), tintTo(0.2, 215, 215, 215)),
  },
  looping: "idle",
  pointer: { over: "over", out: "out", down: "down", up: "up" },
  machine({ clip, signal }) {
    const press = { [signal("down")]: { to: "pressed", mix: 0.05 } };
    const leave = { [signal("out")]: { to: "idle", mix: 0.2 } };
    return {
      start: "idle",
      on: { [signal("disable")]: "disabled" },
      editor: { x: 290, y: 260 },
      states: [
        { name: "idle", clip: clip("idle"), on: { [signal("over")]: "hover", ...press }, editor: { x: 0, y: 140 } },
        { name: "hover", clip: clip("hover"), on: { ...leave, ...press }, editor: { x: 0, y: 0 } },
        {
          name: "pressed",
          clip: clip("pressed"),
          on: { [signal("up")]: "hover", ...leave },
          editor: { x: 290, y: 70 },
        },
        { name: "disabled", clip: clip("disabled"), on: { [signal("enable")]: "idle" }, editor: { x: 0, y: 260 } },
      ],
    };
  },
};

export const INTRO_LOOP_OUTRO: Template = {
  actions: {
    intro: spawn(scaleFrom(0.45, 0, 0, "BackOut"), fadeFrom(0.2, 0)),
    loop: sequence(moveBy(0.9, 0, 12, "SineInOut"), moveBy(0.9, 0, -12, "SineInOut")),
    outro: spawn(scaleTo(0.3, 0, 0, "BackIn"), fadeOut(0.3, "ExpoIn")),
  },
  looping: "loop",
  entrance: "intro",
  pointer: { click: "hide" },
  machine: ({ clip, signal }) => ({
    start: "intro",
    editor: { x: 0, y: 200 },
    states: [
      { name: "intro", clip: clip("intro"), next: "loop", on: { [signal("hide")]: "outro" }, editor: { x: 0, y: 0 } },
      { name: "loop", clip: clip("loop"), on: { [signal("hide")]: "outro" }, editor: { x: 290, y: 0 } },
      { name: "outro", clip: clip("outro"), on: { [signal("show")]: "intro" }, editor: { x: 290, y: 200 } },
    ],
  }),
};

/**
 * Shows the clip of its first state. It uses what is there already: a signal that the node sends,
 * and a clip with a name such as "play hover" that no machine plays.
 */
export function applyTemplate(doc: Doc, id: string | undefined, template: Template): [Doc, Part] {
  const { project } = doc;
  const node = id === undefined ? undefined : nodeIndex(project.nodes).get(id)?.node;
  if (!node) throw new Refusal("Select the node that it is for, on the stage or in the timeline");
  const name = unusedName(node.id, namesIn(machinesOf(project)));
  const pointer = Object.entries(template.pointer) as [keyof Template["pointer"], string][];
  const sent = new Map(pointer.map(([event, word]) => [word, node.signals?.[event]]));
  const played = machinesOf(project).flatMap(clipsOfMachine);
  const open = clipOf(doc);
  const lengths = open.tracks.map((track) => timeTrack(doc, track).length);
  const movesNode = open.tracks.some(({ target }, index) => lengths[index] && familyOf(node).includes(target));
  const isEntrance = movesNode && !open.loop && !lengths.includes(Infinity) && !played.includes(open.name);
  const names: Names = {
    clip: (state) => (state === template.entrance && isEntrance ? open.name : unusedName(`${name} ${state}`, played)),
    signal: (word) => sent.get(word) ?? unusedName(`${name}.${word}`, knownSignals(project)),
  };
  const wanted = Object.entries(template.actions).map(([state, action]) => ({
    name: names.clip(state),
    ...(state === template.looping && { loop: true }),
    tracks: [{ target: node.id, action: withNewIds(action) }],
  }));
  const signals = Object.fromEntries(pointer.map(([event, word]) => [event, names.signal(word)]));
  const sending = updateNode(doc, node.id, { signals: { ...node.signals, ...signals } });
  const clips = [...project.clips, ...wanted.filter((clip) => !namesIn(project.clips).includes(clip.name))];
  const grown = { ...withProject(sending, { clips }), clipIndex: namesIn(clips).indexOf(wanted[0]!.name) };
  return addMachine(grown, { name, ...template.machine(names) });
}
