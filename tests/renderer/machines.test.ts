import { createAnimator, loadProject } from "@actionline/core";
import { exportProject, saveProject } from "@actionline/core/authoring";
import { lintClip, lintMachines } from "@actionline/core/lint";
import { describe, expect, test } from "vitest";
import { copyNodes } from "../../renderer/src/edits/clipboard/copy";
import { pasteNodes, readCopiedNodes } from "../../renderer/src/edits/clipboard/paste";
import { deleteClip, deleteMarker, renameClip, updateMarker } from "../../renderer/src/edits/clips/clips";
import { deleteParam, renameParam } from "../../renderer/src/edits/clips/params";
import { emptyDoc, openDoc } from "../../renderer/src/edits/create";
import { namesIn, renameMachine, reorderMachine, updateMachine } from "../../renderer/src/edits/machines/machines";
import { BOX, moveBox, positionsOf } from "../../renderer/src/edits/machines/positions";
import {
  deleteMachine,
  deleteSignal,
  renameSignal,
  setTransitionSignal,
} from "../../renderer/src/edits/machines/signals";
import { addState, deleteState, renameState, setStateClip } from "../../renderer/src/edits/machines/states";
import { applyTemplate, BUTTON, INTRO_LOOP_OUTRO } from "../../renderer/src/edits/machines/templates";
import { addTransition, moveTransition, reorderTransition } from "../../renderer/src/edits/machines/transitions";
import { withoutNodes } from "../../renderer/src/edits/nodes/casting";
import { withCopies } from "../../renderer/src/edits/nodes/hierarchy";
import { renameNode } from "../../renderer/src/edits/nodes/nodes";
import { assertValid } from "../../renderer/src/edits/validate";
import { surprisesOf } from "../../renderer/src/preview/surprises";
import { sampleText } from "../../renderer/src/state/samples";

const move = (target, x) => ({ target, action: { type: "MoveBy", duration: 1, x } });
const fast = { param: "speed", is: ">", value: 1 };

const hero = openDoc({
  format: "actionline",
  version: 2,
  nodes: [{ id: "hero", signals: { click: "go" } }, { id: "other" }],
  clips: [
    { name: "walk", params: { speed: 1 }, markers: [{ name: "step", time: 0.5 }], tracks: [move("hero", 10)] },
    { name: "run", tracks: [move("hero", 20)] },
  ],
  machines: [
    {
      name: "m",
      start: "a",
      on: { reset: "a" },
      states: [
        { name: "a", clip: "walk", params: { speed: 2 }, on: { go: [{ to: "b", if: fast, wait: "step" }, "c"] } },
        { name: "b", clip: "run", next: "a" },
        { name: "c", on: { back: "b" } },
      ],
    },
  ],
  editor: {
    takes: [
      {
        name: "take",
        params: { speed: 3 },
        inputs: [
          { time: 0, send: "go" },
          { time: 1, set: "speed", value: 4 },
          { time: 2, play: "walk", layer: "m" },
        ],
      },
    ],
  },
});

const docOf = (result) => (Array.isArray(result) ? result[0] : result);

/** As a game gets it, checked as the editor checks an edit. */
function exported(result, before = hero) {
  assertValid(before.project, docOf(result).project);
  return loadProject(exportProject(docOf(result).project));
}

const statesOf = (result) => exported(result).machines[0].states;
const takeOf = (result) => docOf(result).project.editor.takes[0];
const state = (name) => ({ machine: "m", state: name });
const arrow = (from, signal, index = 0) => ({ machine: "m", arrow: { from, signal, index } });

describe("states and transitions", () => {
  test.each(["first", "__proto__", '<b>"', "0"])("a state renamed to %s keeps its arrows and the start", (name) => {
    const [machine] = exported(renameState(hero, state("a"), name)).machines;
    expect([machine.start, machine.on.reset, machine.states[1].next]).toEqual([name, name, name]);
    expect(() => renameState(hero, state("a"), "b")).toThrow('already a state "b"');
  });

  test("a deleted state takes the arrows to it along, and hands on the start", () => {
    expect(exported(deleteState(hero, state("a"))).machines).toEqual([
      {
        name: "m",
        start: "b",
        states: [
          { name: "b", clip: "run" },
          { name: "c", on: { back: "b" } },
        ],
      },
    ]);
  });

  test("a new arrow is taken at the clip's end if there is one to take, and else by a signal", () => {
    expect(statesOf(addTransition(hero, "m", "a", "c"))[0].next).toBe("c");
    expect(statesOf(addTransition(hero, "m", "b", "c"))[1]).toMatchObject({ next: "a", on: { c: "c" } });
    expect(statesOf(addTransition(hero, "m", "c", "a"))[2].on).toEqual({ back: "b", a: "a" });
  });

  test("alternatives change places, and the selection goes along", () => {
    const [doc, part] = reorderTransition(hero, arrow("a", "go", 1), -1);
    expect([statesOf(doc)[0].on.go, part]).toEqual([["c", { to: "b", if: fast, wait: "step" }], arrow("a", "go")]);
  });

  test("a wait for a marker that the new clip or state lacks becomes a wait for the end", () => {
    const on = { go: [{ to: "b", if: fast, wait: "end" }, "c"] };
    expect(statesOf(setStateClip(hero, state("a"), "run"))[0]).toEqual({ name: "a", clip: "run", on });
    expect(statesOf(moveTransition(hero, arrow("a", "go"), { from: "b" }))[1].on).toEqual({ go: on.go[0] });
  });

  test("a ring of transitions is refused only if it has no length", () => {
    const [ring] = addTransition(hero, "m", "a", "b");
    exported(reorderMachine(applyTemplate(ring, "other", BUTTON)[0], "m", 1), ring);
    const [half] = setStateClip(ring, state("a"), undefined);
    expect(() => exported(setStateClip(half, state("b"), undefined), half)).toThrow("with no length");
  });

  test("boxes are saved but not exported, stay put as others come, and never start on one another", () => {
    const moved = updateMachine(hero, "m", (machine) => moveBox(machine, "b", { x: 502, y: -40 }));
    const [machine] = openDoc(saveProject(addState(moved, "m", { name: "d" })[0].project)).project.machines;
    expect(positionsOf(machine).get("b")).toEqual({ x: 500, y: -40 });
    expect(positionsOf(machine).get("c")).toEqual(positionsOf(hero.project.machines[0]).get("c"));
    expect(exportProject(moved.project)).toBe(exportProject(hero.project));
    for (const length of [1, 2, 5, 30]) {
      const states = Array.from({ length }, (_, index) => ({ name: `${index}` }));
      const boxes = [...positionsOf({ name: "m", start: "0", states }).values()];
      const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < BOX.width && Math.abs(a.y - b.y) < BOX.height;
      expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);
    }
  });
});

describe("what machines and takes name", () => {
  test("a clip", () => {
    const doc = renameClip(hero, "stroll");
    expect([statesOf(doc)[0].clip, takeOf(doc).inputs[2].play]).toEqual(["stroll", "stroll"]);
    expect(() => deleteClip(hero)).toThrow('The state "a" of "m" plays this clip');
    expect(takeOf(deleteClip(setStateClip(hero, state("a"), "run")[0])).inputs).toHaveLength(2);
  });

  test("a marker", () => {
    expect(statesOf(updateMarker(hero, "step", { name: "foot" }))[0].on.go[0].wait).toBe("foot");
    expect(() => deleteMarker(hero, "step")).toThrow('from "a" to "b" waits for this marker');
    expect(() => updateMarker(hero, "step", { name: "end" })).toThrow("the end of the clip");
  });

  test("a parameter", () => {
    const doc = renameParam(hero, "speed", "pace");
    const [{ params, on }] = statesOf(doc);
    expect([params, on.go[0].if.param]).toEqual([{ pace: 2 }, "pace"]);
    expect([takeOf(doc).params, takeOf(doc).inputs[1].set]).toEqual([{ pace: 3 }, "pace"]);
    expect(() => deleteParam(hero, "speed")).toThrow("tests this parameter");
    const free = deleteParam(deleteSignal(hero, "go"), "speed");
    expect([statesOf(free)[0].params, takeOf(free)]).toEqual([
      undefined,
      { name: "take", inputs: [{ time: 2, play: "walk", layer: "m" }] },
    ]);
  });

  test.each(["start", "__proto__"])("a signal, renamed to %s", (name) => {
    const doc = renameSignal(hero, "go", name);
    expect(Object.keys(statesOf(doc)[0].on)).toEqual([name]);
    expect([exported(doc).nodes[0].signals.click, takeOf(doc).inputs[0].send]).toEqual([name, name]);
    expect(() => renameSignal(hero, "go", "back")).toThrow("already a signal");
  });

  test("a transition's new signal is a new name only if no other transition takes the old one", () => {
    const [split] = setTransitionSignal(hero, arrow("a", "go", 1), "rest");
    expect(exported(split).nodes[0].signals).toEqual({ click: "go" });
    expect(exported(setTransitionSignal(split, arrow("a", "go"), "dash")).nodes[0].signals).toEqual({ click: "dash" });
  });

  test("a machine", () => {
    expect(takeOf(renameMachine(hero, "m", "body")).inputs[2].layer).toBe("body");
    const doc = deleteMachine(hero, "m");
    expect([exported(doc).version, takeOf(doc).inputs]).toEqual([1, [{ time: 1, set: "speed", value: 4 }]]);
  });
});

/** The pose of a node a while after each signal. */
function posesAfter(project, node, ...signals) {
  const animator = createAnimator(project);
  return signals.map((signal) => {
    if (signal) animator.send(signal);
    animator.step(1.6);
    return { ...animator.pose(node) };
  });
}

describe("the ready-made machines", () => {
  const small = openDoc({ ...emptyDoc().project, nodes: [{ id: "box", y: 50, scaleX: 0.5, scaleY: 0.5 }] });

  const warningsOf = (project) => [
    ...lintMachines(project),
    ...project.clips.flatMap(({ name }) => lintClip(project, name)),
  ];

  test("a button grows, squashes, greys and comes back, from its own scale", () => {
    const project = exported(applyTemplate(small, "box", BUTTON), small);
    expect(warningsOf(project)).toEqual([]);
    const { over, down, up } = project.nodes[0].signals;
    const poses = posesAfter(project, "box", over, down, up, "box.disable", down, "box.enable");
    expect(poses.map(({ scaleY }) => scaleY)).toEqual(
      [0.55, 0.44, 0.55, 0.475, 0.475, 0.5].map((n) => expect.closeTo(n)),
    );
    expect(poses.map(({ r }) => r)).toEqual([255, 215, 255, 215, 215, 255]);
    expect(poses.map(({ saturation }) => saturation)).toEqual([1, 1, 1, 0, 0, 1]);
  });

  test("an intro leads to the loop, a click to the outro, and it can be shown again", () => {
    const project = exported(applyTemplate(small, "box", INTRO_LOOP_OUTRO), small);
    expect(warningsOf(project)).toEqual([]);
    const [looping, gone, again] = posesAfter(project, "box", undefined, project.nodes[0].signals.click, "box.show");
    expect([looping.scaleX, looping.y > 55, gone.opacity, gone.scaleX]).toEqual([0.5, true, 0, 0]);
    expect(again.y).toBeCloseTo(looping.y);
  });

  test("an entrance that is open becomes the intro", () => {
    const tracks = [{ target: "box", action: { type: "FadeFrom", duration: 1, opacity: 0 } }];
    const doc = openDoc({ ...small.project, clips: [{ name: "enter", tracks }] });
    const { machines, clips } = exported(applyTemplate(doc, "box", INTRO_LOOP_OUTRO), doc);
    expect(machines[0].states[0].clip).toBe("enter");
    expect(clips.map(({ name }) => name)).toEqual(["enter", "box loop", "box outro"]);
  });
});

describe("nodes", () => {
  const buttons = openDoc(sampleText("button"));
  const paste = (into, from, id) =>
    pasteNodes(into, readCopiedNodes(saveProject(copyNodes(from, [id]))), [], (reason) => expect.fail(reason)).doc;
  const scales = (project, signal, ...nodes) => nodes.map((node) => posesAfter(project, node, signal)[0].scaleY);

  test.each([
    ["duplicated", () => withCopies(buttons, ["play"])[0]],
    ["pasted", () => paste(buttons, buttons, "play")],
  ])("a %s button answers to its own pointer", (_, copy) => {
    const project = exported(copy(), buttons);
    expect(namesIn(project.machines)).toEqual(["play", "gift", "play2"]);
    expect(project.clips.slice(0, 8)).toEqual(exported(buttons).clips);
    expect(project.nodes.find(({ id }) => id === "play2").signals.down).toBe("play2.down");
    const [copied, original] = scales(project, "play2.down", "play2", "play");
    expect([copied, original >= 1]).toEqual([0.95, true]);
  });

  test("duplicating a button asks nothing", () => {
    const [doc, copies] = withCopies(buttons, ["play"]);
    expect(surprisesOf(buttons.project, doc.project, [], copies)).toMatchObject({ effects: [], reasons: [] });
  });

  test("a deleted button takes its machine and clips along, and a paste brings them back", () => {
    const cut = withoutNodes(buttons, ["play"], () => {});
    expect([namesIn(exported(cut, buttons).machines), cut.project.clips.length]).toEqual([["gift"], 4]);
    const [back, old] = [exported(paste(cut, buttons, "play"), cut), exported(buttons)];
    expect([back.machines[1], back.clips.slice(4)]).toEqual([old.machines[0], old.clips.slice(0, 4)]);
  });

  test("in another project, a pasted node has its machine with the markers and parameters that it needs", () => {
    const blank = emptyDoc();
    const project = exported(paste(blank, hero, "hero"), blank);
    expect([project.machines, project.clips.slice(1)]).toEqual([exported(hero).machines, exported(hero).clips]);
  });

  test.each([
    ["duplicated", (fox) => withCopies(fox, ["fox"])[0]],
    ["pasted", (fox) => paste(fox, fox, "fox")],
  ])("a %s fox walks with the other, and is hit alone", (_, copy) => {
    const fox = openDoc(sampleText("fox"));
    const project = exported(copy(fox), fox);
    const animator = createAnimator(project);
    animator.send("walk");
    animator.step(0.5);
    expect(animator.pose("legNear2").rotation).toBe(animator.pose("legNear").rotation);
    animator.send(project.nodes.find(({ id }) => id === "fox2").signals.click);
    animator.step(0.1);
    expect([animator.pose("head").frame, animator.pose("head2").frame]).toEqual(["head", "head hurt"]);
  });

  test("art that only a state's parameter names is pasted too", () => {
    const action = { type: "Animate", frames: [{ param: "face" }], frameDuration: 1 };
    const faces = openDoc({
      ...hero.project,
      clips: [{ name: "look", params: { face: "calm" }, tracks: [{ target: "hero", action }] }],
      machines: [{ name: "m", start: "a", states: [{ name: "a", clip: "look", params: { face: "cross" } }] }],
      assets: ["calm", "cross", "unused"].map((id) => ({ id, uri: `${id}.png` })),
    });
    expect(paste(emptyDoc(), faces, "hero").project.assets.map(({ id }) => id)).toEqual(["calm", "cross"]);
  });

  test("a renamed node keeps its signals and its machine", () => {
    expect(scales(exported(renameNode(buttons, "play", "go"), buttons), "play.down", "go")).toEqual([0.95]);
  });
});
