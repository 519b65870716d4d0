import * as A from "@actionline/core";
import { saveProject } from "@actionline/core/authoring";
import { expect, test } from "vitest";
import { blocksAsJson, paste } from "../../renderer/src/edits/blocks/clipboard";
import { withScaleEven } from "../../renderer/src/edits/blocks/links";
import { PARTICLE_PRESETS } from "../../renderer/src/edits/blocks/particle-presets";
import { placeNew, wrapInNew } from "../../renderer/src/edits/blocks/place-new";
import { assetsNamedBy } from "../../renderer/src/edits/blocks/preset-assets";
import { presetMaker, presetOf } from "../../renderer/src/edits/blocks/presets";
import { stretchEnd } from "../../renderer/src/edits/blocks/stretch";
import { copyNodes } from "../../renderer/src/edits/clipboard/copy";
import { pasteNodes, readCopiedNodes } from "../../renderer/src/edits/clipboard/paste";
import { blockMaker, emptyDoc } from "../../renderer/src/edits/create";
import { groupNodes, ungroup } from "../../renderer/src/edits/nodes/grouping";
import { moveInTree, withCopies } from "../../renderer/src/edits/nodes/hierarchy";
import { nodeIndex } from "../../renderer/src/edits/nodes/node-tree";
import { streamsEnd } from "../../renderer/src/layout/streams";
import { sampleCurve } from "../../renderer/src/preview/analysis/sample-curve";
import { copyPaths, withFirstCopies } from "../../renderer/src/preview/copies";
import { marksOf } from "../../renderer/src/preview/poses/marks";
import { setPoses } from "../../renderer/src/preview/poses/set-pose";
import { surprisesOf } from "../../renderer/src/preview/surprises";
import { SCORE_ASSETS } from "../text/fonts";
import { blocksOf, box, docOf, id, plain } from "./helpers";

const nodes = [
  { id: "a", x: 100, y: 50 },
  { id: "b", kind: "group", x: 300, y: 20, scaleX: 2, scaleY: 2 },
  { id: "coin", visible: false, x: 7, y: 9, children: [{ id: "mark" }] },
];
const flight = A.spawn(
  A.moveTo(1, 500, 400),
  A.targeted("mark", A.rotateBy(1, { builtin: "index", times: 10, plus: 10 })),
);
const withCoins = (action = A.emit("coin", flight, { count: 3, each: 0.1 })) => docOf(action, { version: 2, nodes });
const ids = ({ project }) => [...nodeIndex(project.nodes).keys()];
const onTrack = (doc, node, make) => placeNew(doc, { kind: "track", node, offset: 0 }, node, make)[0];

function copiesAt({ project }, node, time, options) {
  const player = A.createPlayer(A.loadProject(plain(project)), options);
  player.seek(time);
  return player.copies(node);
}

/** Each copy's x and y, and the turn of its one part. */
const seen = (doc, node, [dx, dy] = [0, 0]) =>
  copiesAt(doc, node, 0.5).map(({ x, y, children }) =>
    [x + dx, y + dy, Object.values(children)[0].rotation].map(Math.round),
  );
const HALFWAY = [
  [300, 225, 5],
  [260, 190, 8],
  [220, 155, 9],
];

test("a pasted node shares its Emit's template, or brings it to a project that lacks it", () => {
  const source = withCoins();
  expect(seen(source, "a")).toEqual(HALFWAY);
  const pasted = (doc, picked) => {
    const told = [];
    const result = pasteNodes(doc, readCopiedNodes(saveProject(copyNodes(source, picked))), [], (text) =>
      told.push(text),
    );
    expect(told).toEqual([]);
    return result;
  };
  const here = pasted(source, ["a"]);
  expect(ids(here.doc)).toEqual(["a", "b", "coin", "mark", "a2"]);
  expect(seen(here.doc, "a2")).toEqual(HALFWAY);
  const there = pasted(docOf([], { nodes: [{ id: "coin", kind: "ellipse" }] }), ["a"]);
  expect([ids(there.doc), there.ids]).toEqual([["coin", "a", "coin2", "mark"], ["a"]]);
  expect(seen(there.doc, "a")).toEqual(HALFWAY);
  expect(blocksOf(pasted(emptyDoc(), ["coin"]).doc)).toEqual([]);
});

test("a copied Emit takes its template along", () => {
  const source = withCoins();
  const text = blocksAsJson(source, [box(source, "Emit")]);
  expect(ids(paste(source, text, "b", 0)[0])).toEqual(ids(source));
  const empty = docOf([], { nodes: [nodes[0], { id: "mark" }] });
  expect(seen(paste(empty, text, "a", 0)[0], "a")).toEqual(HALFWAY);
});

test("a template's images and fonts go along with a copied Emit, and with a preset", () => {
  const image = (id, data) => ({ id, uri: `data:image/png;base64,${data}` });
  const label = { id: "label", kind: "text", text: "1", font: SCORE_ASSETS[0].font.name };
  const source = docOf(A.emit("coin", A.animate(["back"], 0.1), { count: 1 }), {
    version: 2,
    assets: [image("face", "AAAA"), image("back", "BBBB"), image("unused", "CCCC"), ...SCORE_ASSETS],
    nodes: [nodes[0], { id: "coin", frame: "face", visible: false, children: [label] }],
  });
  const artOf = ({ project }) => project.assets.map(({ id }) => id);
  const fonts = SCORE_ASSETS.map(({ id }) => id);
  const text = blocksAsJson(source, [box(source, "Emit")]);
  const [other] = paste(docOf([], { assets: [image("face", "DDDD")] }), text, "a", 0);
  expect(artOf(other)).toEqual(["face", "face2", "back", ...fonts]);
  expect(nodeIndex(other.project.nodes).get("coin").node.frame).toBe("face2");
  const [again] = paste(other, text, "a", 0);
  expect([artOf(again), ids(again)]).toEqual([artOf(other), ids(other)]);
  expect(() => paste(other, text.replace('"frames"', '"frame"'), "a", 0)).toThrow(/Cannot paste.*frames/);

  const preset = presetOf(source, [box(source, "Emit")], "coins");
  const assets = assetsNamedBy(source, preset.action, preset.templates).map((asset) => ({ asset }));
  const add = (doc) => onTrack(doc, "box", presetMaker({ ...preset, assets }));
  expect(artOf(add(add(emptyDoc())))).toEqual(["face", "back", ...fonts]);
});

test("a preset of an Emit keeps its places as seen from the node", () => {
  const source = withCoins();
  const preset = presetOf(source, [box(source, "Emit")], "coins");
  const result = onTrack(docOf([], { nodes: [{ id: "coin", x: 110, y: 70 }] }), "coin", presetMaker(preset));
  expect(seen(result, "coin", [-10, -20])).toEqual(HALFWAY);
});

test("duplicating, grouping and ungrouping leave the copies where they were", () => {
  const source = withCoins();
  const [doubled, names] = withCopies(source, ["a"]);
  expect(seen(doubled, "a2")).toEqual(HALFWAY);
  expect(surprisesOf(source.project, doubled.project, [], names).effects).toEqual([]);
  const told = [];
  const tell = (text) => told.push(text);
  const [grouped, group] = groupNodes(source, ["a"], tell);
  expect(seen(grouped, "a", [100, 50])).toEqual(HALFWAY);
  expect(seen(ungroup(grouped, group, tell), "a")).toEqual(HALFWAY);
  const moved = moveInTree(source, ["coin"], { where: "inside", node: "b" }, tell);
  expect([seen(moved, "a"), copiesAt(moved, "a", 0.5)[0].scaleX, told]).toEqual([HALFWAY, 1, []]);
  moveInTree(source, ["a"], { where: "inside", node: "b" }, tell);
  expect(told).toEqual([expect.stringMatching(/Emit of “a”.*scaled or turned/)]);
});

test("wrapped in an Emit, blocks run on copies of a twin, and the node stays", () => {
  const source = docOf(flight, { version: 2, nodes: [{ ...nodes[0], children: [{ id: "mark" }] }] });
  const [doc] = wrapInNew(source, [id(source, "Spawn")], "a", blockMaker("Emit"));
  expect(ids(doc)).toEqual(["a", "mark", "a copy", "mark copy"]);
  expect(seen(doc, "a").slice(0, 3)).toEqual(HALFWAY);
});

test("a block that is added inside an Emit is made for where its copies are born", () => {
  const placed = (space) => {
    const doc = withCoins(A.emit("coin", A.delayTime(1), { count: 1, space }));
    const [result] = placeNew(doc, { kind: "into", anchor: id(doc, "Emit") }, "a", blockMaker("MoveTo"));
    return box(result, "MoveTo").action;
  };
  expect([placed("world").x - placed("node").x, placed("world").y - placed("node").y]).toEqual([100, 50]);
});

test("a stretched Emit flies the same paths more slowly, and keeps its links", () => {
  const life = { random: [1, 2], link: "life" };
  const child = A.spawn(A.launch(life, { random: [0, 90] }, 300, { gravity: 400, drag: 1 }), A.fadeOut(life));
  const source = withCoins(A.emit("coin", child, { count: 3, each: 0.1 }));
  const slow = stretchEnd(source, id(source, "Emit"), 2, "ripple");
  const rounded = (copies) => copies.map(({ x, y, opacity }) => [x, y, opacity].map(Math.round));
  expect(rounded(copiesAt(slow, "a", 1.6))).toEqual(rounded(copiesAt(source, "a", 0.8)));
  expect(box(slow, "FadeOut").action.duration).toEqual({ random: [2, 4], link: "life" });
});

test("an even scale gets one range for both axes, until a link is taken off", () => {
  const [even, range] = [A.scaleTo(1, 2, 2), { random: [1, 3] }];
  const linked = withScaleEven(even, { ...even, y: range }, ["size"]);
  expect([linked.x, linked.y]).toEqual(Array(2).fill({ ...range, link: "size2" }));
  expect(withScaleEven(linked, { ...linked, x: range }, []).y).toEqual(linked.y);
  expect(withScaleEven(A.scaleTo(1, 2, 1), A.scaleTo(1, range, 1), []).y).toBe(1);
});

test("a copy's blocks are no poses, and a pose beside a Launch leaves it alone", () => {
  expect(marksOf(withCoins(), "coin")).toEqual([]);
  const launch = A.launch(1, 90, 100);
  const posed = setPoses(withCoins(launch), [{ node: "a", time: 0.5, values: { x: 0, y: 0 } }], {});
  const player = A.createPlayer(posed.project);
  player.seek(0.5);
  expect(player.pose("a")).toMatchObject({ x: expect.closeTo(0), y: expect.closeTo(0) });
  expect(plain(box(posed, "Launch").action)).toEqual(launch);
});

test("paths and curves are those of the Emit's own first copies", () => {
  const stream = (angle) => A.emit("coin", A.launch(1, angle, { random: [100, 200] }), { each: 0.01 });
  const doc = withCoins(A.spawn(stream(0), stream(90), stream(180)));
  const emit = id(doc, "Emit", 1);
  const real = copiesAt(doc, "a", 0.5).find(({ index, x }) => !index && x > 101);
  const project = withFirstCopies(doc.project, emit, 1);
  const values = sampleCurve({ project, node: "coin", property: "x", times: Float64Array.of(0.5), isCopy: true });
  expect(values[0]).toBeCloseTo(real.x);
  const { paths } = copyPaths(doc.project, emit);
  expect(paths.map((path) => Math.round(path.at(-1)[1]))).toEqual(Array(8).fill(50));
  expect(streamsEnd(doc, 0)).toBe(2);
});

test.each(["Rain", "Snow"])("%s covers a wide screen and a tall one, from a node in a corner", (name) => {
  const doc = onTrack(docOf([]), "a", presetMaker(PARTICLE_PRESETS.find((preset) => preset.name === name)));
  const reach = (screen, axis) => {
    const places = copiesAt(doc, "a", 20, { screen }).map((copy) => copy[axis]);
    return [Math.min(...places), Math.max(...places)];
  };
  // The stage is 960 × 640, so these screens reach from −213 to 1173 across, and from −719 to 1359 up.
  const [[left, right], [bottom, top]] = [
    reach({ width: 844, height: 390 }, "x"),
    reach({ width: 390, height: 844 }, "y"),
  ];
  expect([left < -213, right > 1173, bottom < -719, top > 1359]).toEqual([true, true, true, true]);
});
