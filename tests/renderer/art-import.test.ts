import { frameNamesOf, openProject, saveProject } from "@actionline/core/authoring";
import fc from "fast-check";
import { expect, test } from "vitest";
import { misfitOf } from "../../renderer/src/edits/assets/fit";
import { importDrop } from "../../renderer/src/edits/assets/import";
import { assertValid } from "../../renderer/src/edits/validate";
import { pick, runs } from "../core/graphs";
import { docOf } from "./helpers";

const frame = (name, x = 0, image = "hero.png") => ({
  ...{ name, image, x, y: 0, w: 8, h: 4, rotated: false },
  ...{ sourceW: 8, sourceH: 4, trimLeft: 0, trimTop: 0 },
});
const sheet = (frames, uri = "hero.json") => ({ uri, sheet: { frames, animations: [] } });
const image = (name, contents) => ({ name, uri: `data:image/png,${contents}` });

/** As in a browser, where what is not embedded is missing. */
function drop(doc, files, replaces = false) {
  const missing = new Set(doc.project.assets?.filter(({ uri }) => !/^(data|file):/.test(uri)).map(({ id }) => id));
  const [media, sheets] = [files.filter((file) => !file.sheet), files.filter((file) => file.sheet)];
  return importDrop(doc, { media, sheets }, missing, replaces);
}

const shown = ({ doc }) => doc.project.assets.map((asset) => `${frameNamesOf(asset)} = ${asset.uri.split(",").at(-1)}`);

const HERO = sheet([frame("a"), frame("b", 8)]);
const hero = drop(docOf([]), [HERO, image("hero.png", "old")]).doc;

test("a sheet's JSON dropped again keeps its picture, changed or not", () => {
  expect(drop(hero, [HERO])).toMatchObject({ doc: hero, clashes: [] });
  expect(shown(drop(hero, [sheet([frame("a"), frame("c", 8)])], true))).toEqual(["a,c = old"]);
});

test("reordered pages keep their own pictures", () => {
  const frames = [frame("a", 0, "p.png"), frame("b", 0, "q.png")];
  const { doc } = drop(docOf([]), [sheet(frames), image("p.png", "P"), image("q.png", "Q")]);
  expect(shown(drop(doc, [sheet(frames.toReversed())], true))).toEqual(["b = Q", "a = P"]);
});

test("a different sheet of the same name is a clash, which names the frames that would go", () => {
  const files = [sheet([frame("a")]), image("hero.png", "new")];
  expect(drop(hero, files).clashes).toEqual([{ name: "hero.json", lost: ["b"] }]);
  expect(shown(drop(hero, files))).toEqual(["a,b = old", "hero/a = new"]);
  expect(shown(drop(hero, files, true))).toEqual(["a = new"]);
});

test("a linked sheet is read again without a question, and one from another folder is a clash", () => {
  const { doc } = drop(docOf([]), [sheet([frame("a")], "file:/one/hero.json")]);
  expect(drop(doc, [sheet([frame("b")], "file:/one/hero.json")]).clashes).toEqual([]);
  const other = drop(doc, [sheet([frame("a")], "file:/two/hero.json")], true);
  expect([other.clashes.length, shown(other)]).toEqual([1, ["a = file:/two/hero.png"]]);
});

test("an image of a known name replaces an image or a sheet's page, or is kept beside it", () => {
  const { doc } = drop(hero, [image("head.png", "old")]);
  const files = [image("Head.PNG", "new"), image("hero.png", "new")];
  expect(shown(drop(doc, files, true))).toEqual(["a,b = new", "head = new"]);
  expect(shown(drop(doc, [image("head.png", "new")]))).toEqual(["a,b = old", "head = old", "head2 = new"]);
});

test("two files of one name in a drop both arrive, and a sheet finds an image that came before it", () => {
  expect(shown(drop(docOf([]), [image("a.png", "1"), image("a.png", "2")]))).toEqual(["a = 1", "a2 = 2"]);
  expect(shown(drop(drop(docOf([]), [image("hero.png", "1")]).doc, [HERO]))).toEqual(["hero = 1", "a,b = 1"]);
});

const images = fc
  .tuple(pick("hero.png", "head.png", "head.jpg", "foe.png"), pick(1, 2, 3))
  .map((each) => image(...each));
const frames = fc
  .tuple(pick("a", "b", "c", "head"), pick(0, 8), pick("hero.png", "foe.png"))
  .map((each) => frame(...each));
const sheets = fc
  .tuple(fc.array(frames, { minLength: 1, maxLength: 3 }), pick("hero.json", "foe.json"))
  .map((each) => sheet(...each));
const drops = fc.array(fc.tuple(fc.array(fc.oneof(images, sheets), { minLength: 1, maxLength: 4 }), fc.boolean()));

test("no drop changes art that shows, unless it has a clash and Replace is chosen; and the result opens", () => {
  const property = fc.property(drops, (steps) => {
    let doc = docOf([]);
    for (const [files, replaces] of steps) {
      const result = drop(doc, files, replaces);
      const assets = result.doc.project.assets;
      const embedded = doc.project.assets?.filter(({ uri }) => uri.startsWith("data:")) ?? [];
      if (!replaces || !result.clashes.length) expect(assets).toEqual(expect.arrayContaining(embedded));
      expect(result.clashes.length > 0).toBe(drop(doc, files, !replaces).clashes.length > 0);
      // Even a replaced page never goes from a picture to none.
      // With two sheets, one may take the id of a page that the other has lost.
      for (const { id } of files.filter((file) => file.sheet).length > 1 ? [] : embedded)
        expect(assets.find((asset) => asset.id === id)?.uri ?? "data:").toMatch(/^data:/);
      openProject(saveProject(result.doc.project));
      doc = result.doc;
    }
  });
  fc.assert(property, runs(300));
});

test("a turned frame needs its width downwards", () => {
  const turned = [{ ...frame("a"), rotated: true }, frame("b")];
  expect(misfitOf(turned, { width: 8, height: 8 })).toBeUndefined();
  expect(misfitOf(turned, { width: 8, height: 4 })).toBe(
    "the image is 8 × 4 and the sheet needs 8 × 8, so 1 of 2 frames is cut off",
  );
});

test("an edit is refused if the project could not be saved and opened again", () => {
  const { project } = docOf([{ type: "Hide" }]);
  const uri = `data:image/png,${"A".repeat(20e6)}`;
  const withArt = (length) => ({ ...project, assets: Array.from({ length }, (_, i) => ({ id: `i${i}`, uri })) });
  assertValid(project, withArt(19));
  expect(() => assertValid(project, withArt(21))).toThrow("past the limit of 400 MB");
  assertValid(withArt(23), withArt(22));

  const [{ tracks, ...clip }] = project.clips;
  const track = { target: "a", action: { type: "Spawn", children: Array(1000).fill({ type: "Hide" }) } };
  const withTracks = (length) => ({ ...project, clips: [{ ...clip, tracks: Array(length).fill(track) }] });
  expect(() => assertValid(withTracks(900), withTracks(1000))).toThrow("than a file can hold");
  expect(() => assertValid(project, { ...project, nodes: [] })).toThrow('Unknown node "a"');
});
