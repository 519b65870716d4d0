// An edit of structure keeps every node's motion on the stage, in every clip and for any parameters and seed, or says what changes.
import fc from "fast-check";
import { expect, test } from "vitest";
import { idOf } from "../../renderer/src/edits/blocks/blocks";
import { placeNew } from "../../renderer/src/edits/blocks/place-new";
import { presetMaker, presetOf } from "../../renderer/src/edits/blocks/presets";
import { inlineClip, makeClip } from "../../renderer/src/edits/clips/subclips";
import { openDoc } from "../../renderer/src/edits/create";
import { Refusal } from "../../renderer/src/edits/doc";
import { withoutNodes } from "../../renderer/src/edits/nodes/casting";
import { groupNodes, ungroup } from "../../renderer/src/edits/nodes/grouping";
import { moveAnchor, moveInTree, moveWithSpace, withCopies } from "../../renderer/src/edits/nodes/hierarchy";
import { assertValid } from "../../renderer/src/edits/validate";
import { outerBoxes, trackLayouts } from "../../renderer/src/layout/rows";
import { actions, byFamily, familiesOf, of, pick, runs, VALUES } from "../core/graphs";
import { docOf, plain } from "./helpers";
import { stageDifference, tried } from "./same-play";

const record = (fields, requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const or = (usual, ...others) => fc.oneof({ arbitrary: usual, weight: 3 }, { arbitrary: pick(...others), weight: 1 });
const range = (low, high) => ({ random: [low, high] });

const values = {
  ...VALUES,
  duration: or(pick(0.5, 1, 0.2, 0.3, 0), range(0.1, 0.9), { param: "wait" }),
  px: or(
    VALUES.px,
    range(480, 520),
    range(90, 10),
    { param: "far" },
    { param: "up", times: -0.5, plus: 7 },
    { builtin: "index", times: 30, plus: 5 },
  ),
  angle: or(fc.integer({ min: -170, max: 170 }), range(-90, 90), { param: "far", times: 0.5 }),
  factor: or(pick(2, 0.5, -1, 1.25), range(0.5, 2), { param: "wait", plus: 1 }),
};
const { position, turning, amounts, switches } = familiesOf(values);
const shake = of("Shake", { duration: values.duration, x: values.px, y: values.px, angle: pick(0, 5) });
const FAMILIES = { position: [...position, shake], turning, amounts, switches };

const place = { x: VALUES.px, y: VALUES.px };
const scale = pick(2, 0.5, -1, -1.5);
const poses = fc.oneof(
  record(place),
  record({ ...place, scaleX: scale, scaleY: scale }, ["x", "y"]),
  record({ ...place, rotation: pick(30, 90, -135, 180), scaleX: pick(-1), scaleY: pick(-1) }, ["x", "y", "rotation"]),
  record({ ...place, rotation: pick(20, 400), scaleX: scale, scaleY: scale, skewX: pick(15), opacity: pick(128) }, []),
);

const IDS = ["p", "a", "b", "c", "q", "d", "e"];
const trees = fc.tuple(...IDS.map(() => poses)).map((all) => {
  const node = (id, children) => ({ id, ...all[IDS.indexOf(id)], ...(children && { children }) });
  return [node("p", [node("a", [node("c")]), node("b")]), node("q", [node("d")]), node("e")];
});

const PARAMS = { far: 120, up: -40, wait: 0.4 };
const plays = record(
  {
    type: pick("Clip"),
    clip: pick("part"),
    params: record({ far: values.px }, []),
    targets: record({ a: pick("", "b", "e") }, []),
  },
  ["type", "clip"],
);

const projects = byFamily((leaves) => {
  const graphs = (more) =>
    actions([...leaves, ...more], {
      values,
      depth: 2,
      moreContainers: (child) => [
        of("Stagger", {
          each: pick(0.1, 0.25),
          count: pick(undefined, undefined, 1, { param: "wait", times: 2 }),
          child,
        }),
        record(
          {
            type: pick("If"),
            if: pick({ param: "wait", is: ">", value: 1 }, { param: "wait", is: "!=", value: 0.15 }),
            child,
            else: child,
          },
          ["type", "if", "child"],
        ),
      ],
    });
  const tracks = (targets, action, maxLength) =>
    fc.array(record({ target: pick(...targets), action }), { minLength: 1, maxLength });
  const rows = of("Sequence", { children: fc.array(fc.oneof(...leaves, plays), { minLength: 2, maxLength: 3 }) });
  const main = fc.oneof(graphs([plays]).any, graphs([]).any, rows, rows, of("Follow", { target: pick("a", "d") }));
  return record({
    format: pick("actionline"),
    version: pick(2),
    nodes: trees,
    clips: fc.tuple(
      record({ name: pick("main"), params: pick(PARAMS), tracks: tracks([...IDS, "a", "b"], main, 3) }),
      record({ name: pick("part"), params: pick(PARAMS), tracks: tracks(["a", "a", "c"], graphs([]).finite, 2) }),
    ),
  });
}, FAMILIES);

/** What a game might play with. The editor has never seen these. */
const games = record({
  seed: fc.integer({ min: 100, max: 99999 }),
  params: record({ far: VALUES.px, up: VALUES.px, wait: pick(0, 0.15, 1.3) }),
});

const boxesOf = (doc) => trackLayouts(doc).flatMap(({ boxes }) => boxes.filter(({ shape }) => shape !== "wait"));
const WHERE = ["before", "after", "inside"];
const ANCHOR = [-30, 20];

/** `choose` picks from a list. */
const EDITS = {
  group: (doc, choose, tell) => groupNodes(doc, choose([["a"], ["b"], ["a", "b"], ["p"], ["c", "e"], ["d"]]), tell),
  ungroup: (doc, choose, tell) => ungroup(doc, choose(["p", "a", "q"]), tell),
  reparent: (doc, choose, tell) => moveInTree(doc, [choose(IDS)], { where: choose(WHERE), node: choose(IDS) }, tell),
  carry: (doc, choose) => moveWithSpace(doc, [choose(IDS)], { where: choose(WHERE), node: choose(IDS) }),
  anchor: (doc, choose, tell) => moveAnchor(doc, choose(IDS), ...ANCHOR, { width: 64, height: 64 }, tell),
  duplicate: (doc, choose) => withCopies(doc, [choose(IDS)]),
  delete: (doc, choose, tell) => withoutNodes(doc, [choose(IDS)], tell),
  makeClip: (doc, choose) => makeClip(doc, outerBoxes(doc, [choose(boxesOf(doc)).id, choose(boxesOf(doc)).id]), "new"),
  inline(doc, choose) {
    const { id, start } = choose(boxesOf(doc).filter(({ action }) => action.type === "Clip"));
    return inlineClip(doc, id, start, choose([false, true]));
  },
};

function chooser(numbers) {
  const left = [...numbers];
  return (list) => {
    fc.pre(list.length > 0);
    return list[left.pop() % list.length];
  };
}

const choices = fc.array(fc.nat(9973), { minLength: 3, maxLength: 3 });

test.each(Object.keys(EDITS))("%s keeps all motion, or says what changes", (name) => {
  const outcomes = { kept: 0, said: 0 };
  fc.assert(
    fc.property(projects, choices, games, (project, numbers, game) => {
      const doc = openDoc(project);
      let result;
      try {
        result = tried(doc, (old, tell) => EDITS[name](old, chooser(numbers), tell));
      } catch (error) {
        if (error instanceof Refusal) return;
        throw error;
      }
      const { after, said, copies } = result;
      assertValid(doc.project, after.project);
      outcomes[said ? "said" : "kept"]++;
      if (said) return;
      const origins = name === "anchor" ? { [chooser(numbers)(IDS)]: ANCHOR.map((value) => -value) } : {};
      // A copy draws its own numbers, so it moves as its original only where there are none to draw.
      const isFixed = !/random|Shake/.test(JSON.stringify(project));
      expect(stageDifference(doc, after, { ...game, origins, copies: isFixed ? copies : undefined })).toBeUndefined();
    }),
    { ...runs(50), maxSkipsPerRun: 1000 },
  );
  // Asking every time would pass too, and would be of no use.
  expect(outcomes.kept).toBeGreaterThan(outcomes.said / 3);
});

const ownBlocks = (leaves) =>
  of("Sequence Spawn", { children: fc.array(fc.oneof(...leaves), { minLength: 1, maxLength: 4 }) });
const upright = (even) =>
  fc
    .tuple(record(place), scale, scale, pick(1, -1))
    .map(([at, x, y, flip]) => ({ ...at, scaleX: x, scaleY: even ? x * flip : y }));
const scales = amounts[0];

test.each([
  ["moves and scales, under stretched or flipped parents", [...position, scales], upright(false), record(place)],
  [
    "any block, under evenly scaled or flipped parents",
    [...position, shake, scales, ...turning],
    upright(true),
    record({ ...place, rotation: pick(0, 10) }),
  ],
])("a node's own blocks are rewritten without a question: %s", (_, leaves, parents, own) => {
  fc.assert(
    fc.property(ownBlocks(leaves), parents, parents, own, games, (action, from, to, pose, game) => {
      const doc = docOf([], {
        version: 2,
        nodes: [
          { id: "from", ...from, children: [{ id: "a", ...pose }] },
          { id: "to", ...to },
        ],
        clips: [{ name: "main", params: PARAMS, tracks: [{ target: "a", action }] }],
      });
      // Two flips are a half turn, after which the short way round may be the other way.
      fc.pre(
        from.scaleX * to.scaleX > 0 || from.scaleY * to.scaleY > 0 || !JSON.stringify(action).includes("RotateTo"),
      );
      const { after, said } = tried(doc, (old, tell) => moveInTree(old, ["a"], { where: "inside", node: "to" }, tell));
      expect([said, stageDifference(doc, after, game)]).toEqual(["", undefined]);
    }),
    runs(60),
  );
});

test("a preset does on another node what its blocks would, had their node stood there", () => {
  fc.assert(
    fc.property(ownBlocks([...position, shake]), record(place), record(place), fc.nat(), (action, from, to, seed) => {
      const clips = [{ name: "main", params: PARAMS, tracks: [{ target: "a", action }] }];
      const source = docOf([], { version: 2, nodes: [{ id: "a", ...from }], clips });
      const preset = plain(
        presetOf(source, outerBoxes(source, [idOf(source.project.clips[0].tracks[0].action)]), "mine"),
      );
      // The parent makes up for the other rest position, so the two should coincide on the stage.
      const nodes = [{ id: "shift", x: from.x - to.x, y: from.y - to.y, children: [{ id: "a", ...to }] }];
      const empty = docOf([], { nodes });
      const [used] = placeNew(empty, { kind: "track", node: "a", offset: 0 }, "a", presetMaker(preset));
      expect(stageDifference(source, used, { seed })).toBeUndefined();
    }),
    runs(60),
  );
});
