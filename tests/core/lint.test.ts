import {
  animate,
  callFunc,
  clip,
  delayTime,
  eased,
  fadeTo,
  follow,
  hide,
  jumpBy,
  loadProject,
  moveBy,
  moveFrom,
  moveTo,
  place,
  removeSelf,
  repeat,
  repeatForever,
  reverseTime,
  rotateBy,
  rotateTo,
  scaleBy,
  scaleTo,
  sequence,
  shake,
  show,
  spawn,
  stagger,
} from "@actionline/core";
import { explain, lintClip, lintNodes } from "@actionline/core/lint";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { projects, runs, times } from "./graphs";
import { projectWith } from "./helpers";

const assets = [{ id: "walk1", uri: "walk1.png" }];
const lint = (tracks, more) => lintClip(loadProject(projectWith(tracks, { assets, ...more })), "main");
const said = (tracks, more) => lint(tracks, more).map(({ code, message }) => `${code}: ${message}`);
const later = (seconds, action) => sequence(delayTime(seconds), action);

describe("warns of", () => {
  test.each([
    [[fadeTo(2, 0), later(1, { ...fadeTo(2, 9), name: "dim" })], 'fight: FadeTo is overridden by FadeTo "dim" at 1 s'],
    [spawn(moveTo(1, 9, 9), moveBy(1, 5, 5)), "fight: MoveTo misses its target: MoveBy also moves the node at 0 s"],
    [[follow("b"), later(1, moveBy(1, 5, 0))], "fight: MoveBy is overridden by Follow at 1 s"],
    [[{ type: "Blink", duration: 2, times: 2 }, later(1, hide())], "fight: Hide is overridden by Blink at 1 s"],
    [
      [repeatForever(rotateBy(1, 90)), later(50, rotateBy(0.5, 9))],
      "fight: RotateBy is overridden by RotateBy at 50 s",
    ],
    [
      sequence(repeatForever(rotateBy(1, 9)), callFunc("e")),
      "never-starts: CallFunc never starts: it follows an endless block",
    ],
    [sequence(removeSelf(), fadeTo(1, 0)), "never-starts: FadeTo never starts: RemoveSelf has stopped its track"],
    [repeat(show(), 0), "never-starts: Show never starts: it is repeated 0 times"],
    [stagger(1, show()), 'never-starts: Stagger never starts: "a" has no child nodes'],
    [repeat(sequence(moveBy(1, 100, 0), moveBy(1, -98, 0)), 5), "drift: Repeat drifts: x changes by 2 px every lap"],
    [repeatForever(moveBy(1, 0, 10)), "drift: RepeatForever drifts: y changes by 10 px every lap"],
    [
      repeatForever(sequence(scaleBy(1, 1.1, 1), scaleBy(1, 0.9, 1))),
      "drift: RepeatForever drifts: scaleX changes by -0.0099 every lap",
    ],
    [rotateTo(1, 360), "short-turn: RotateTo 360° from 0° turns by 0°, not 360°. RotateBy turns all the way"],
    [rotateTo(1, 270), "short-turn: RotateTo 270° from 0° turns by -90°, not 270°. RotateBy turns all the way"],
    [
      animate(["walk1", "walk2", "run"], 1),
      'missing-frame: Animate: frame "walk2" is not among the assets; did you mean "walk1"? (and 1 more)',
    ],
    [animate([], 1), "missing-frame: Animate has no frames"],
    [{ type: "Sound", asset: "pop" }, 'missing-sound: Sound: the sound "pop" is not among the assets'],
    [
      { ...moveBy(1, 1, 1), easing: "QuadIn" },
      'unknown-field: MoveBy ignores its field "easing"; did you mean "ease"?',
    ],
    [{ ...animate(["walk1"], 1), loop: 2 }, 'unknown-field: Animate ignores its field "loop"; did you mean "loops"?'],
  ])("%j", (tracks, warning) => {
    expect(said(tracks)).toEqual([warning]);
  });

  test("a frame that a Clip passes in", () => {
    const inner = {
      name: "inner",
      params: { art: "walk1" },
      tracks: [{ target: "a", action: animate([{ param: "art" }], 1) }],
    };
    expect(said(clip("inner", { params: { art: "gone" } }), { clips: [inner] })).toEqual([
      'missing-frame: Animate: frame "gone" is not among the assets',
    ]);
    expect(said(clip("inner"), { clips: [inner], params: { art: "gone" } })).toEqual([]);
  });

  test("the very action, once, with its node", () => {
    const hidden = fadeTo(1, 0);
    const [warning, ...others] = lint({ target: "b", action: repeat(spawn(hidden, fadeTo(1, 9)), 4) });
    expect(warning.action).toBe(hidden);
    expect([warning.node, others]).toEqual(["b", []]);
  });

  test("a node's own missing frame", () => {
    const nodes = [{ id: "a", frame: "walk1", children: [{ id: "b", frame: "sky" }] }];
    expect(lintNodes(projectWith([], { nodes, assets }))).toEqual([
      { code: "missing-frame", message: 'The frame "sky" is not among the assets', action: undefined, node: "b" },
    ]);
  });
});

describe("says nothing of", () => {
  test.each([
    ["a series", sequence(hide(), fadeTo(0.1, 0), fadeTo(0.2, 9), show(), place(1, 1), moveTo(1, 5, 5))],
    ["tracks that meet end to start", [later(0.3, fadeTo(1, 9)), sequence(fadeTo(0.1, 0), fadeTo(0.2, 5))]],
    ["a Place and then a move of the same time", [place(0, 0), moveTo(1, 9, 9)]],
    ["a scale set before it is animated", [scaleTo(0, 0, 0), scaleTo(1, 1, 1)]],
    ["offsets that add up", [moveBy(1, 5, 5), jumpBy(1, 9, 0, 30, 1), shake(1, { x: 3 })]],
    ["a MoveTo beside a Shake or the other axis", [moveTo(1, 9, undefined), moveBy(1, 0, 5), shake(1, { x: 3 })]],
    ["a delayed From", later(1, moveFrom(1, 9, 9))],
    ["a series under an ease that turns back", eased(sequence(fadeTo(1, 0), fadeTo(1, 9)), "BounceOut")],
    ["a reversed series", reverseTime(sequence(moveTo(1, 5, 5), moveTo(1, 9, 9)))],
    ["a disabled rival", [fadeTo(1, 0), { ...fadeTo(1, 9), disabled: true }]],
    ["anything within a disabled block", { ...sequence(animate(["gone"], 1)), disabled: true }],
    ["a spin", repeatForever(rotateBy(1, 100))],
    ["a bob", repeatForever(sequence(moveBy(1, 0, 10), moveBy(1, 0, -10)))],
    ["a walk of a few steps", repeat(moveBy(1, 10, 0), 5)],
    ["a pulse to fixed sizes", repeatForever(sequence(scaleTo(1, 2, 2), scaleTo(1, 1.5, 1.5)))],
    ["an event just after RemoveSelf", sequence(fadeTo(1, 0), removeSelf(), callFunc("gone"))],
    ["a wide angle that is near", sequence(rotateBy(1, 200), rotateTo(1, 270))],
    ["a field of the user's own", { ...animate(["walk1"], 1), comment: "hi" }],
  ])("%s", (_, tracks) => {
    expect(said(tracks)).toEqual([]);
  });
});

describe("explain", () => {
  const roles = (tracks, property, time) =>
    explain(loadProject(projectWith(tracks)), "main", "a", property, time).map(
      ({ action, role }) => `${action.name ?? action.type} ${role}`,
    );
  const named = (name, action) => ({ ...action, name });
  const fades = [later(1, named("long", fadeTo(3, 0))), later(2, named("short", fadeTo(1, 9)))];
  const moves = [
    sequence(moveBy(1, 5, 0), place(0, 0), jumpBy(1, 9, 0, 9, 1), moveTo(2, 9, 9)),
    later(3, shake(1, { x: 2 })),
  ];

  test.each([
    [fades, "opacity", 0.5, []],
    [fades, "opacity", 2.5, ["long overridden", "short sets"]],
    [fades, "opacity", 3.5, ["long sets"]],
    [fades, "opacity", 9, ["long left"]],
    [fades, "x", 2, []],
    [moves, "x", 1.5, ["Place left", "JumpBy adds"]],
    [moves, "x", 3.5, ["Place left", "JumpBy left", "MoveTo sets", "Shake adds"]],
    [[moveBy(2, 1, 0), follow("b")], "x", 1, ["MoveBy overridden", "Follow sets"]],
    [later(1, moveFrom(1, 9, 9)), "x", 0.5, ["MoveFrom sets"]],
    [
      repeatForever(sequence(named("out", fadeTo(1, 0)), named("in", fadeTo(1, 255)))),
      "opacity",
      2e6 + 1.5,
      ["in sets"],
    ],
    [sequence(delayTime(1), removeSelf()), "removed", 1, ["RemoveSelf left"]],
    [reverseTime(sequence(named("one", fadeTo(1, 0)), named("two", fadeTo(1, 9)))), "opacity", 0.5, ["two sets"]],
  ])("%#: $1 at $2", (tracks, property, time, expected) => {
    expect(roles(tracks, property, time)).toEqual(expected);
  });
});

test("on any graph, warnings and influences name actions of the project", () => {
  fc.assert(
    fc.property(projects(), times, (project, [time]) => {
      const actions = new Set();
      JSON.stringify(project, (_, value) => actions.add(value) && value);
      const influences = ["x", "rotation", "opacity", "visible"].flatMap((field) =>
        explain(project, "main", "a", field, time),
      );
      for (const { action, message = "" } of [...lintClip(project, "main"), ...influences]) {
        expect(actions.has(action)).toBe(true);
        expect(message).not.toMatch(/NaN|undefined|Infinity/);
      }
    }),
    runs(400),
  );
});
