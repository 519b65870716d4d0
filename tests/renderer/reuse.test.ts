import * as core from "@actionline/core";
import { lintClip } from "@actionline/core/lint";
import { describe, expect, test } from "vitest";
import { idOf, withId } from "../../renderer/src/edits/blocks/blocks";
import { copyBlocks, moveBlocks } from "../../renderer/src/edits/blocks/move";
import { placeNew } from "../../renderer/src/edits/blocks/place-new";
import { PRESETS, presetBlock, presetOf } from "../../renderer/src/edits/blocks/presets";
import { wrap } from "../../renderer/src/edits/blocks/structure";
import { castOf, withClipsAimed, withTarget } from "../../renderer/src/edits/clips/aiming";
import { addParam, deleteParam, movePoint, renameParam } from "../../renderer/src/edits/clips/params";
import { inlineClip, makeClip } from "../../renderer/src/edits/clips/subclips";
import { newBlock, playableClips } from "../../renderer/src/edits/create";
import { clipOf } from "../../renderer/src/edits/doc";
import { lookOf, withLook } from "../../renderer/src/edits/nodes/bound-look";
import { boxOf } from "../../renderer/src/layout/rows";
import { poser } from "../../renderer/src/preview/posing";
import { parseNumber } from "../../renderer/src/ui/parse-number";
import { parseValue } from "../../renderer/src/ui/parse-value";
import { blocksOf, box, docOf, id, plain, shape } from "./helpers";
import { expectSamePlay } from "./same-play";

const { clip, delayTime, fadeTo, moveBy, moveFrom, moveTo, repeat, rotateBy, sequence, spawn, stagger } = core;
const on = (target, action) => ({ target, action });
const withClips = (clips, nodes) => docOf([], { clips, ...(nodes && { nodes }) });
const inClip = (doc, clipIndex) => ({ ...doc, clipIndex });
const block = (doc, type, nth = 0) => plain(blocksOf(doc).filter((action) => action.type === type)[nth]);

describe("typing a value", () => {
  const params = ["hud", "hud.x", "x", "s", "高さ"];
  const parse = (text) =>
    parseValue(text, params, (each) => parseNumber(each, { s: 1, ms: 0.001 }), { s: 1, ms: 0.001 });

  test.each([
    ["12", 12],
    ["2 x 3", 6],
    ["2 s", 2],
    ["-20..20", { random: [-20, 20] }],
    ["0,5 to 1,5", { random: [0.5, 1.5] }],
    ["0.10 s…250 ms", { random: [0.1, 0.25] }],
    ["hud", { param: "hud" }],
    ["s", { param: "s" }],
    ["−hud", { param: "hud", times: -1 }],
    ["hud.x × 2 − 10", { param: "hud.x", times: 2, plus: -10 }],
    ["(高さ + 4) / 2", { param: "高さ", times: 0.5, plus: 2 }],
    ["hud + 100ms", { param: "hud", plus: 0.1 }],
  ])("%s", (text, value) => expect(parse(text)).toEqual(value));

  test.each([
    ["hudd", /“hudd” is not a number or a parameter \(hud, hud.x, x, s, 高さ\)/],
    ["hud * hud", /Use one parameter/],
    ["1 / hud", /Use one parameter/],
    ["hud + 高さ", /Use one parameter/],
    ["1..2..3", /two ends/],
  ])("%s is refused", (text, reason) => expect(parse(text)).toMatch(reason));
});

describe("parameters", () => {
  const far = (more) => ({ param: "far", ...more });
  const doc = withClips([
    {
      name: "fly",
      params: { far: 100, laps: 2.4 },
      tracks: [
        on(
          "a",
          repeat(moveTo(1, far(), far({ times: -2, plus: 5 }), { type: "In", rate: far({ times: 0.02 }) }), {
            param: "laps",
          }),
        ),
        on("a", core.callFunc("go", far())),
      ],
    },
    { name: "outer", params: { far: 1 }, tracks: [on("a", clip("fly", { params: { far: far() } }))] },
  ]);

  test("renaming reaches every use and every Clip block, but not an event's data or another clip's own", () => {
    const renamed = renameParam(doc, "far", "__proto__");
    expect(Object.keys(clipOf(renamed).params)).toEqual(["__proto__", "laps"]);
    expect(block(renamed, "MoveTo").ease.rate.param).toBe("__proto__");
    expect(block(renamed, "CallFunc").data).toEqual(far());
    expect(Object.entries(block(inClip(renamed, 1), "Clip").params)).toEqual([["__proto__", far()]]);
    expectSamePlay(inClip(doc, 1), inClip(renamed, 1));
  });

  test("deleting leaves its value in the fields", () => {
    const fixed = deleteParam(deleteParam(doc, "far"), "laps");
    expect(block(fixed, "Repeat")).toMatchObject({ times: 2, child: { x: 100, y: -195, ease: { rate: 2 } } });
    expect([clipOf(fixed).params, block(inClip(fixed, 1), "Clip").params]).toEqual([undefined, undefined]);
    expectSamePlay(doc, fixed);
  });

  test.each([
    ["", "needs a name"],
    ["far", "already"],
    ["2x", "begin as a number"],
  ])("the name %j is refused", (name, reason) => expect(() => addParam(doc, name, 0)).toThrow(reason));

  test("dragging a point changes its parameter, its range or its number", () => {
    const tracks = [on("a", moveTo(1, far({ times: 2 }), 7)), on("b", moveBy(1, { random: [0, 10] }, undefined))];
    const before = withClips([{ name: "main", params: { far: 100 }, tracks }]);
    const moved = movePoint(movePoint(before, id(before, "MoveTo"), "end", 30, 3), id(before, "MoveBy"), "end", 5, 0);
    expect(clipOf(moved).params).toEqual({ far: 115 });
    expect([block(moved, "MoveTo"), block(moved, "MoveBy")]).toEqual([
      moveTo(1, far({ times: 2 }), 10),
      plain(moveBy(1, { random: [5, 15] }, undefined)),
    ]);
  });

  test.each(["text", "frame"])("a node's %s is bound by one track, and freed again", (field) => {
    const named = addParam(docOf([]), "who", "Ann");
    const bound = withLook(withLook(named, "a", field, { param: "who" }), "a", field, { param: "who" });
    expect(lookOf(bound, bound.project.nodes[0], field)).toEqual({ param: "who" });
    expect(core.createPlayer(core.loadProject(bound.project), { params: { who: "Bo" } }).pose("a")[field]).toBe("Bo");
    const freed = withLook(bound, "a", field, "Ann");
    expect([clipOf(freed).tracks, freed.project.nodes[0][field]]).toEqual([[], "Ann"]);
  });
});

describe("sub-clips", () => {
  const inlined = ([doc, [made]]) => inlineClip(doc, made, boxOf(doc, made).start)[0];

  test("neighbours in a loop become one block, which passes the parameters on", () => {
    const tracks = [
      on("a", repeat(sequence(moveBy(1, { param: "far" }, 0), delayTime(0.5), rotateBy(1, 9), fadeTo(1, 0)), 2)),
    ];
    const doc = withClips([{ name: "main", params: { far: 4, other: 1 }, tracks }]);
    const made = makeClip(doc, [box(doc, "MoveBy"), box(doc, "RotateBy")], "step");
    expect(shape(made)).toBe("Repeat×2[Sequence[Clip, FadeTo 1]]");
    expect([block(made[0], "Clip").params, made[0].project.clips[1].params]).toEqual([
      { far: { param: "far" } },
      { far: 4 },
    ]);
    expectSamePlay(doc, made[0]);
    expect(block(inlined(made), "MoveBy").x).toEqual({ param: "far" });
    expectSamePlay(doc, inlined(made));
  });

  test("blocks of several nodes keep their times, and inlining puts them back on their rows", () => {
    const doc = docOf([
      sequence(fadeTo(1, 9), moveBy(1, 5, 0), rotateBy(1, 7)),
      on("b", sequence(delayTime(1.5), moveBy(2, 1, 1))),
    ]);
    const made = makeClip(doc, [box(doc, "MoveBy", 0), box(doc, "MoveBy", 1)], "both");
    expect(shape(inClip(made[0], 1))).toBe("MoveBy 1 | b: Sequence[DelayTime 0.5, MoveBy 2]");
    expectSamePlay(doc, made[0]);
    expect(shape(inlined(made))).toMatch(/b: Sequence\[DelayTime 1.5, MoveBy 2\]$/);
    expectSamePlay(doc, inlined(made));
  });

  test("a clip made inside a Stagger still runs on each child", () => {
    const doc = docOf(stagger(0.2, moveBy(1, 5, 0)), { nodes: [{ id: "a", children: [{ id: "b" }, { id: "c" }] }] });
    const made = makeClip(doc, [box(doc, "MoveBy")], "item");
    expectSamePlay(doc, made[0]);
    expect(shape(inlined(made))).toBe("Stagger[MoveBy 1]");
  });

  test("what cannot be taken out whole is refused", () => {
    const doc = docOf([repeat(moveBy(1, 1, 0), 2), on("b", rotateBy(1, 1))]);
    expect(() => makeClip(doc, [box(doc, "MoveBy"), box(doc, "RotateBy")], "x")).toThrow("inside a Repeat");
    expect(() => makeClip(doc, [box(doc, "MoveBy")], "main")).toThrow("already a clip");
  });

  const enemy = (name) => ({ id: name, children: [{ id: `${name}Shadow` }, { id: `${name}Body` }] });
  const nodes = [enemy("one"), enemy("two"), { id: "rock" }];
  const hit = {
    name: "hit",
    params: { push: 1 },
    tracks: [on("one", moveBy(1, { param: "push" }, 0)), on("oneBody", fadeTo(1, 0))],
  };
  const battle = (...tracks) =>
    withClips([{ name: "main", tracks }, hit, { name: "twice", tracks: [on("rock", clip("hit"))] }], nodes);
  const onTwo = { one: "two", oneBody: "twoBody" };
  const track = (node) => ({ kind: "track", node, offset: 0 });

  test("a Clip block goes for the node that it is dropped on, copied to or moved to", () => {
    const doc = battle(on("one", clip("hit")));
    expect(block(placeNew(doc, track("two"), "two", () => withId(clip("hit")))[0], "Clip", 1).targets).toEqual(onTwo);
    expect(block(copyBlocks(doc, [box(doc, "Clip")], track("two"))[0], "Clip", 1).targets).toEqual(onTwo);
    const moved = moveBlocks(doc, [box(doc, "Clip")], track("two"));
    expect(block(moved, "Clip").targets).toEqual(onTwo);
    expect(block(moveBlocks(moved, [box(moved, "Clip")], track("one")), "Clip").targets).toBeUndefined();
    const nested = battle(on("two", sequence(clip("twice"))));
    expect(block(withClipsAimed(nested, blocksOf(nested).slice(0, 1), "two"), "Clip").targets).toEqual(onTwo);
  });

  test("it keeps its nodes where there are no counterparts, or where they were chosen by hand", () => {
    const doc = battle(on("one", clip("hit")), on("one", clip("hit", { targets: { oneBody: "rock" } })));
    expect(block(moveBlocks(doc, [box(doc, "Clip")], track("rock")), "Clip", 1).targets).toBeUndefined();
    expect(block(moveBlocks(doc, [box(doc, "Clip", 1)], track("two")), "Clip", 1).targets).toEqual({ oneBody: "rock" });
    expect(withTarget(doc.project, clip("hit"), "one", "two").targets).toEqual(onTwo);
    expect(castOf(doc.project, "twice")).toEqual(["one", "oneBody"]);
  });

  test("wrapped in a Stagger, a clip of one node plays on each child", () => {
    const pop = { name: "pop", tracks: [on("one", fadeTo(1, 0))] };
    const doc = withClips([{ name: "main", tracks: [on("one", clip("pop"))] }, pop], nodes);
    expect(block(wrap(doc, [id(doc, "Clip")], newBlock(doc, "Stagger", "one"))[0], "Clip").targets).toEqual({
      one: "",
    });
  });

  test.each([
    ["with its own values", clip("hit", { params: { push: 9 }, targets: onTwo })],
    ["eased", core.eased(clip("hit", { targets: onTwo }), "QuadIn")],
    ["in a loop", repeat(clip("hit"), 2)],
    ["that plays a clip", clip("twice", { targets: onTwo })],
  ])("inlining a use %s plays the same", (_, action) => {
    const doc = battle(on("rock", sequence(delayTime(1), action, rotateBy(1, 5))));
    expectSamePlay(doc, inlined([doc, [id(doc, "Clip")]]));
  });

  test("a clip is never offered to itself, or to one that it plays", () => {
    const doc = battle(on("rock", clip("twice")));
    expect([0, 1, 2].map((index) => playableClips(inClip(doc, index)))).toEqual([["hit", "twice"], [], ["hit"]]);
  });
});

describe("presets", () => {
  const rest = { x: 300, y: 200, rotation: 10, scaleX: 2, scaleY: 0.5, opacity: 200, r: 240, g: 120, b: 90 };
  const empty = docOf([], { nodes: [{ id: "a", ...rest }] });
  const presets = PRESETS.flatMap(([heading, list]) =>
    list.filter(({ templates }) => !templates).map((preset) => [preset.name, heading, preset]),
  );

  const isForText = ([, heading]) => heading.endsWith("text");

  test.each(presets.filter(isForText))(
    "%s moves a text's parts, warns of nothing, and ends at rest",
    (_, __, preset) => {
      const text = docOf([], { nodes: [{ id: "a", kind: "text", text: "Well done", ...rest }] });
      const [{ project }] = placeNew(text, { kind: "track", node: "a", offset: 0 }, "a", (doc) =>
        presetBlock(doc, preset, "a"),
      );
      const player = core.createPlayer(core.loadProject(project));
      const part = `a.${preset.action.over}[0]` as const;
      const atRest = { x: 0, y: expect.closeTo(0, 6), scaleX: 1, opacity: 255 };
      player.seek(0.005);
      expect(player.pose(part)).not.toMatchObject(atRest);
      expect(lintClip(project, "main")).toEqual([]);
      player.seek(1.6);
      expect([player.pose(part), player.pose("a")]).toMatchObject([atRest, rest]);
    },
  );

  test.each(presets.filter((each) => !isForText(each)))(
    "%s moves, warns of nothing, and ends as its kind should",
    (name, heading, preset) => {
      const [{ project }] = placeNew(empty, { kind: "track", node: "a", offset: 1 }, "a", (doc) =>
        presetBlock(doc, preset, "a"),
      );
      const player = core.createPlayer(core.loadProject(project));
      const before = player.pose("a");
      player.seek(1.07);
      expect(player.pose("a")).not.toEqual(before);
      expect(lintClip(project, "main")).toEqual([]);
      player.finish();
      const end = player.pose("a");
      const isSeen = ({ visible, opacity, scaleX }) => visible && opacity > 0 && scaleX > 0;
      expect([isSeen(before), isSeen(end)]).toEqual([!heading.endsWith("enter"), !heading.endsWith("exit")]);
      if (heading.endsWith("exit")) return;
      for (const [field, value] of Object.entries(rest))
        expect(end[field] % 360, `${name} ${field}`).toBeCloseTo(value, 6);
    },
  );

  test("a saved one is free of its node's place and of the clip's parameters", () => {
    const tracks = [on("a", sequence(moveTo(1, { param: "far" }, 250), delayTime(1), rotateBy(1, 5)))];
    const doc = withClips(
      [{ name: "main", params: { far: 340 }, tracks }],
      [
        { id: "a", ...rest },
        { id: "b", x: 1 },
      ],
    );
    const preset = plain(presetOf(doc, [box(doc, "MoveTo"), box(doc, "RotateBy")], "Mine"));
    expect(plain(presetBlock(doc, preset, "b"))).toEqual({
      ...sequence(moveTo(1, 41, 50), delayTime(1), rotateBy(1, 5)),
      name: "Mine",
    });
  });

  test("one that names a node is refused", () => {
    const doc = docOf(core.targeted("b", moveBy(1, 1, 1)));
    expect(() => presetOf(doc, [box(doc, "Targeted")], "x")).toThrow('such as "b"');
  });

  test("dropped into a Stagger, it is placed for the children", () => {
    const doc = docOf(stagger(0.1, sequence()), { nodes: [{ id: "a", x: 500, children: [{ id: "b", x: 10 }] }] });
    const slide = presets.find(([name]) => name === "Slide in")[2];
    const [result] = placeNew(doc, { kind: "into", anchor: idOf(blocksOf(doc)[0]) }, "a", (each, node) =>
      presetBlock(each, slide, node),
    );
    expect(block(result, "MoveFrom").x).toEqual({ builtin: "screenLeft", plus: -48 });
  });
});

describe("posing a node that enters by a From", () => {
  const doc = docOf(sequence(delayTime(1), spawn(moveFrom(1, -50, undefined))));

  test("changes where it comes from, until it sets off", () => {
    expect(block(poser(doc, ["a"], "move", 0.5).apply(doc, [[-10, 0]]), "MoveFrom")).toEqual(
      plain(moveFrom(1, -60, undefined)),
    );
  });

  test("with the block selected, poses its start", () => {
    const selected = new Set(blocksOf(doc).map(idOf));
    expect(poser(doc, ["a"], "move", 1.5, selected)).toMatchObject({ text: "Start of MoveFrom", time: 1 });
  });
});
