import { readFontFile } from "@actionline/core/fonts";
import { lintTexts } from "@actionline/core/lint";
import { expect, test } from "vitest";
import { workspace } from "../cli/program";
import { CYRILLIC, fontAsset, ITALIC, SCORE_ASSETS, UPRIGHT } from "./fonts";

const label = (id, text, more = {}) => ({ id, kind: "text", text, ...more });
const projectOf = (nodes, more = {}) => ({
  ...{ format: "actionline", version: 2, nodes, clips: [{ name: "main", tracks: [] }] },
  ...more,
});
const linked = (name) => ({ id: name, uri: `fonts/${name}.woff2`, font: { name } });

const SCREEN = projectOf(
  [
    label("next", "Next", { font: "title", shrink: true, minFontSize: 24, width: 100, height: 40 }),
    label("hint", "Go on", { wrap: true, width: 200, height: 40 }),
    label("score", "12 AV 3", { font: "score" }),
    label("typo", "Hi", { font: "titel" }),
    label("emoji", "Yes 👍🏽 ❤️"),
  ],
  {
    assets: [linked("title"), linked("gone"), linked("cut"), fontAsset("inside", "not a font"), ...SCORE_ASSETS],
    translations: { de: { Next: "Nächstes Level" }, ru: { Next: "Да" } },
    clips: [{ name: "main", tracks: [{ target: "hint", action: { type: "SetText", text: "Tap anywhere to go on" } }] }],
  },
);

const { run } = workspace({
  "screen.actionline": SCREEN,
  "old.actionline": { ...projectOf([label("hi", "Привет", { wrap: true, width: 1, font: "none" })]), version: 1 },
  "good.actionline": projectOf([label("next", "Next", { font: "title" })], { assets: [linked("title")] }),
  "unboxed.actionline": projectOf(
    [
      { id: "button", kind: "rect", width: 120, children: [label("next", "Next")] },
      { id: "icon", kind: "rect", width: 10, children: [label("caption", "Next")] },
    ],
    { translations: { de: { Next: "Nächstes Level" } } },
  ),
  "fonts/title.woff2": ITALIC,
  "fonts/cut.woff2": CYRILLIC.subarray(0, 900),
});

test("validate names overflow, missing letters and damaged fonts, in every language and in SetText", () => {
  const [{ warnings }] = JSON.parse(run("validate", "screen.actionline", "--json").stdout);
  const ofFonts = warnings.filter(({ code }) => code !== "missing-translation");
  expect(ofFonts.map(({ code, path, message }) => `${code} ${path}: ${message.split(";")[0]}`)).toEqual([
    'missing-letters $.nodes[0]: the font "title" lacks Д а in ru',
    expect.stringMatching(/^text-overflow \$.nodes\[0]: "Nächstes Level" in de is \d\d px too wide .* font size 24$/),
    'text-overflow $.nodes[1]: "Tap anywhere to go on" is 76 px too tall for its box',
    'missing-letters $.nodes[2]: the font "score" lacks 3',
    'missing-font $.nodes[3]: the font "titel" is not among the assets',
    'missing-file $.assets[1].uri: there is no file "fonts/gone.woff2"',
    expect.stringContaining('damaged-file $.assets[2].uri: the font "cut" cannot be used: it is damaged'),
    expect.stringContaining('damaged-file $.assets[3].uri: the font "inside" cannot be used: it is damaged'),
  ]);
});

test("a translation that outgrows the node that its text fitted is named, though the text has no box", () => {
  const [{ warnings }] = JSON.parse(run("validate", "unboxed.actionline", "--json").stdout);
  expect(warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^"Nächstes Level" in de is 1\d\d px wider than "button"/),
  ]);
});

test("a version 1 file that passed still does", () =>
  expect(run("validate", "old.actionline", "--strict").status).toBe(0));

test("an export links a font, or embeds it", () => {
  const assetsWith = (...flags) => JSON.parse(run("export", "good.actionline", "--to", "json", ...flags).stdout).assets;
  expect([...assetsWith(), ...assetsWith("--embed")]).toEqual([linked("title"), fontAsset("title", ITALIC)]);
});

test("the built-in font is said to lack just the letters that its file lacks", () => {
  const builtIn = readFontFile(UPRIGHT);
  const letters = Array.from({ length: 0x2300 }, (_, code) => String.fromCodePoint(code)).filter(
    (letter) =>
      /[\p{L}\p{N}\p{P}\p{S}]/u.test(letter) &&
      letter.normalize() === letter &&
      !/\p{Emoji_Presentation}/u.test(letter),
  );
  const warned = lintTexts(projectOf(letters.map((letter) => label(letter, letter))), { builtIn, own: new Map() });
  expect(warned.map(({ node }) => node)).toEqual(letters.filter((letter) => !builtIn.has(letter.codePointAt(0))));
});

test("a bitmap font is no font for a script that joins its letters, even if it has them all", () => {
  const font = { width: () => 0, has: () => true };
  const project = projectOf([label("hi", "مرحبا", { font: "score" })], { assets: SCORE_ASSETS });
  const warnings = lintTexts(project, { builtIn: font, own: new Map([["score", font]]) });
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining("cannot join or reorder")]);
});
