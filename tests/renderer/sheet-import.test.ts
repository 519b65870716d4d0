// From a sheet's bytes to the project.
import { frameNamesOf, saveProject } from "@actionline/core/authoring";
import { measure, metricsOf, newFigure, newPose } from "@actionline/core/scene";
import { expect, test, vi } from "vitest";
import { animateOf, frameNamed } from "../../renderer/src/edits/assets/assets";
import { importDrop } from "../../renderer/src/edits/assets/import";
import { unusedParts } from "../../renderer/src/edits/assets/sheet-file";
import { addSprite, newNode } from "../../renderer/src/edits/create";
import { withLook } from "../../renderer/src/edits/nodes/bound-look";
import { moveAnchor } from "../../renderer/src/edits/nodes/hierarchy";
import { addNode } from "../../renderer/src/edits/nodes/nodes";
import { assertValid } from "../../renderer/src/edits/validate";
import { readSheetFile } from "../../renderer/src/files/read-sheet";
import { docOf } from "./helpers";

vi.mock("../../renderer/src/host/current", () => ({ host: {} }));

const cell = (more?) => ({ frame: { x: 0, y: 0, w: 20, h: 10 }, ...more });

/** Drops sheets, given by their files' names, as in a browser. */
async function drop(contents, doc = docOf([]), replaces = false) {
  const files = Object.entries(contents).map(([name, sheet]) => new File([JSON.stringify(sheet)], name));
  const sheets = [];
  for (const file of files)
    sheets.push(await readSheetFile(new Uint8Array(await file.arrayBuffer()), file.name, files));
  const imported = importDrop(doc, { media: [], sheets }, new Set(), replaces);
  assertValid(doc.project, imported.doc.project);
  return imported;
}

const namesIn = ({ project }) => project.assets.map((asset) => `${frameNamesOf(asset)}`);
const versionOf = ({ project }) => JSON.parse(saveProject(project)).version;

const linked = (own, other) => ({ frames: { [own]: cell() }, meta: { related_multi_packs: [other] } });
const PACKS = { "a.json": linked("one", "b.json"), "b.json": linked("two", "a.json") };

/** As a release from before format version 2 saved a sheet of one cell. */
const savedBefore = (id, name) => ({
  ...{ id, uri: `${id}.png`, sheet: `${id}.json` },
  frames: [{ name, ...cell().frame, rotated: false, sourceW: 20, sourceH: 10, trimLeft: 0, trimTop: 0 }],
});
const docWith = (...assets) => ({ ...docOf([]), project: { ...docOf([]).project, assets } });

test("only what changes the look needs version 2", async () => {
  const withPivot = async (x) => (await drop({ "a.json": { frames: { a: cell({ pivot: { x, y: 0.5 } }) } } })).doc;
  expect([versionOf(await withPivot(0.5)), versionOf(await withPivot(0.4))]).toEqual([1, 2]);
});

test("frames that are picked play for as long as the sheet says", async () => {
  const frames = { a: cell({ duration: 300 }), b: cell({ duration: 50 }), c: cell({ duration: 75 }) };
  const { doc } = await drop({ "a.json": { frames } });
  expect(animateOf(["c", "a"], doc.project.assets)).toMatchObject({
    frames: [{ frame: "a", units: 4 }, "c"],
    frameDuration: 0.075,
  });
});

test("packs arrive once, together or one by one, in any order", async () => {
  const { doc } = await drop(PACKS);
  expect(namesIn(doc)).toEqual(["one", "two"]);
  expect(await drop(PACKS, doc)).toMatchObject({ doc, clashes: [] });
  const reversed = Object.fromEntries(Object.entries(PACKS).toReversed());
  expect(namesIn((await drop(reversed, doc, true)).doc).sort()).toEqual(["one", "two"]);

  const first = await drop({ "a.json": PACKS["a.json"] });
  expect(first.sheets[0].reading.warnings).toEqual([expect.stringContaining('linked pack "b.json"')]);
  const both = await drop({ "b.json": PACKS["b.json"] }, first.doc);
  expect(namesIn((await drop(PACKS, both.doc, true)).doc)).toEqual(["one", "two"]);
});

test("a sheet from an earlier release stays as it was read when it is dropped again", async () => {
  const doc = docWith(savedBefore("a", "one"), savedBefore("b", "two"));
  const scaled = { ...PACKS["a.json"], meta: { ...PACKS["a.json"].meta, scale: 2 } };
  const again = await drop({ ...PACKS, "a.json": scaled }, doc, true);
  expect(again).toMatchObject({ clashes: [] });
  expect(again.doc.project.assets).toEqual(doc.project.assets);
  expect(unusedParts(again.sheets[0].file, again.sheets[0].reading)).toEqual(["scale", "linked packs"]);
});

test("a sheet that gains a scale after it was added takes it", async () => {
  const { doc } = await drop({ "a.json": { frames: { a: cell() } } });
  const { doc: after } = await drop({ "a.json": { frames: { a: cell() }, meta: { scale: 2 } } }, doc, true);
  expect(frameNamed(after, "a").scale).toBe(2);
});

test("a frame with borders makes a panel, and gives them to a new one", async () => {
  const { doc } = await drop({ "a.json": { frames: { plate: cell({ scale9Borders: { x: 2, y: 2, w: 9, h: 4 } }) } } });
  expect(addSprite(doc, "plate")[0].project.nodes.at(-1).kind).toBe("panel");
  const bordersAfter = (changes) => {
    const [added, id] = addNode(doc, { ...newNode(doc.project, "panel"), ...changes });
    return withLook(added, id, "frame", "plate").project.nodes.at(-1).slice;
  };
  expect([bordersAfter({}), bordersAfter({ slice: [1, 1, 1, 1] })]).toEqual([undefined, [1, 1, 1, 1]]);
});

test("an anchor is the node's, or else its frame's pivot, from which it is moved", async () => {
  const frames = { stand: cell({ pivot: { x: 0.25, y: 1 } }), jab: cell({ pivot: { x: 0.1, y: 1 } }) };
  const { doc } = await drop(
    { "a.json": { frames } },
    docOf({ type: "Animate", frames: ["stand", "jab"], frameDuration: 1 }),
  );
  const figureOf = (look) => {
    const node = { id: "a", frame: "stand", ...look };
    const figure = newFigure(node, newPose(node));
    measure(figure, { get: (name) => metricsOf(frameNamed(doc, name)) });
    return figure;
  };
  const anchors = [{}, { flipX: true }, { anchorX: 1, flipX: true }].map(figureOf);
  expect(anchors.map(({ anchorX, anchorY }) => `${anchorX},${anchorY}`)).toEqual(["0.25,0", "0.75,0", "1,0"]);

  const said = [];
  const moved = moveAnchor(doc, "a", 5, 5, anchors[0], (line) => said.push(line));
  expect(moved.project.nodes[0]).toMatchObject({ anchorX: 0.5, anchorY: 0.5 });
  expect(said).toEqual([expect.stringContaining("no longer line its frames up")]);
});

test.each([
  ["an empty name", { frames: { "": cell() } }],
  [
    "an endless frame",
    { frames: { b: cell({ duration: 1e300 }), c: cell({ duration: -5 }) }, animations: { "": ["b", "c"] } },
  ],
  [
    "a long animation",
    { frames: { b: cell() }, animations: { long: Array(10_000).fill("b"), longer: Array(2e5).fill("b") } },
  ],
  ["a far pivot", { frames: { b: cell({ pivot: { x: 1e9, y: 0 } }) } }],
  ["a name that every object has", { frames: { ["__proto__"]: cell() }, animations: { x: ["__proto__", "toString"] } }],
])("%s does not cost the other frames", async (_, sheet) => {
  const { doc } = await drop({ "a.json": { ...sheet, frames: { a: cell(), ...sheet.frames } } });
  expect(frameNamed(doc, "a")).toBeDefined();
});
