import { saveProject } from "@actionline/core/authoring";
import { readBitmapFont } from "@actionline/core/fonts";
import { expect, test } from "vitest";
import { removeAsset } from "../../renderer/src/edits/assets/assets";
import { importDrop } from "../../renderer/src/edits/assets/import";
import { copyNodes } from "../../renderer/src/edits/clipboard/copy";
import { pasteNodes, readCopiedNodes } from "../../renderer/src/edits/clipboard/paste";
import { addText, emptyDoc } from "../../renderer/src/edits/create";
import { FNT } from "./fonts";

const media = (name, contents = name) => ({ name, uri: `data:;base64,${btoa(contents)}` });
const score = (text = FNT) => ({ uri: "score.fnt", pages: readBitmapFont(Buffer.from(text), "score.fnt") });
const PAGES = [media("digits.png"), media("caps & co.png")];

const drop = (doc, files, { missing = [], replaces = false } = {}) =>
  importDrop(doc, { media: [], sheets: [], ...files }, new Set(missing), replaces);
const listed = ({ project }) => project.assets?.map(({ id, font }) => `${id}: ${font?.name}`);

const { doc: withFonts } = drop(emptyDoc(), { media: [media("title.ttf"), ...PAGES], bitmapFonts: [score()] });

test("a bitmap font takes its pages from the drop, or from a later one, and leaves with all of them", () => {
  expect(listed(withFonts)).toEqual(["digits: score", "caps & co: score", "title: title"]);
  const { doc: bare } = drop(emptyDoc(), { bitmapFonts: [score()] });
  const { doc } = drop(bare, { media: PAGES }, { missing: ["digits", "caps & co"] });
  expect(doc.project.assets).toEqual(withFonts.project.assets.slice(0, 2));
  expect(listed(removeAsset(withFonts, "digits"))).toEqual(["title: title"]);
});

test("the same files again change nothing, and changed ones are a question", () => {
  const again = drop(withFonts, { media: [media("title.ttf"), ...PAGES], bitmapFonts: [score()] });
  expect([again.clashes, again.doc.project]).toEqual([[], withFonts.project]);
  const changed = { media: [media("title.otf")], bitmapFonts: [score(FNT.replace("=24", "=30"))] };
  expect(drop(withFonts, changed).clashes.map(({ name }) => name)).toEqual(["score.fnt", "title.otf"]);
  expect(listed(drop(withFonts, changed).doc).slice(3)).toEqual([
    "digits2: score2",
    "caps & co2: score2",
    "title2: title2",
  ]);
  const { doc } = drop(withFonts, changed, { replaces: true });
  expect([listed(doc), doc.project.assets[0].font.lineHeight]).toEqual([listed(withFonts), 30]);
});

test("a pasted text brings its font, under a new name if the project has another of that name", () => {
  const [from, id] = addText(withFonts, { font: "score" });
  const pasteInto = (doc) => pasteNodes(doc, readCopiedNodes(saveProject(copyNodes(from, [id]))), [], () => {}).doc;
  expect(listed(pasteInto(emptyDoc()))).toEqual(["digits: score", "caps & co: score"]);
  expect(listed(pasteInto(from))).toEqual(listed(from));
  const pasted = pasteInto(drop(emptyDoc(), { media: [media("score.ttf")] }).doc);
  expect(listed(pasted)).toEqual(["score: score", "digits: score2", "caps & co: score2"]);
  expect(pasted.project.nodes.at(-1).font).toBe("score2");
});
