// The C++ scene code, under the sanitizers, against the TypeScript one. No engine takes part.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createPlayer, loadProject } from "@actionline/core";
import { exportProject, inNewestVersion } from "@actionline/core/authoring";
import * as scene from "@actionline/core/scene";
import fc from "fast-check";
import { create } from "fontkit";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { buildNativeTests, setUpNativeTools } from "../../build/cmake.mjs";
import { excerptOf } from "../../core/src/engines/piece";
import { BLEND_MODES } from "../../core/src/model/project";
import { EVERY_LOOK, IN_COLOUR, IN_ORDER, WITH_MASKS, WITH_OLD_NAMES } from "../e2e/games/looks";
import { SHEET_DETAILS } from "../e2e/games/sheets";
import { IN_PARTS } from "../e2e/games/text-parts";
import { EVERY_TEXT } from "../e2e/games/texts";
import { difference, programAt } from "./compare";
import { NESTED_COPIES, projectOf, WITH_SIGNALS, wrappedTexts } from "./scenes";

const missing = process.env.ACTIONLINE_NATIVE_MISSING ?? setUpNativeTools();

function ask(questions) {
  const lines = questions.map(({ project, ...rest }) => JSON.stringify({ ...rest, project: JSON.stringify(project) }));
  const output = execFileSync(programAt("scene"), { input: lines.join("\n"), encoding: "utf8", maxBuffer: 1e9 });
  return output
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const samples = Object.fromEntries(
  readdirSync("assets/samples").map((file) => [
    file,
    JSON.parse(exportProject(loadProject(readFileSync(`assets/samples/${file}`, "utf8")))),
  ]),
);

/** The same widths as scene.cpp gives. */
const RULER = {
  id: "ruler",
  reach: 0.35,
  width: (text, size) =>
    (text.split("").reduce((sum, unit, at) => sum + 8 + (unit.charCodeAt(0) % 7) - (text[at - 1] === unit ? 2 : 0), 0) *
      size) /
    20,
};

function treeOf(file) {
  const project = inNewestVersion(loadProject(file));
  const frames = (project.assets ?? []).flatMap(
    ({ id, frames }) =>
      frames?.map((frame) => [frame.name, scene.metricsOf(frame)]) ?? [[id, { width: 50, height: 30 }]],
  );
  const [pictures, byId, wording] = [new Map(frames), new Map(), new scene.Wording(project)];
  const roots = scene.placedTree(project.nodes, scene.newPose, byId, scene.templatesOf(project));
  for (const item of byId.values()) item.wording = wording;
  scene.arrange(roots, pictures);
  return { project, pictures, byId, wording, roots };
}

function artOf(art) {
  const size = [art.width, art.height, art.margin ?? 0];
  const [from, to] = art.depths ?? [0, Infinity];
  if (art.type === "shape") return [...size, art.radiusX, art.radiusY, from, Math.min(to, 1e99), +!!art.gradient];
  if (art.type === "frame") return [...size, art.name ?? "", ...art.across, ...art.down];
  const spans = art.spans.map(({ x, y, width, text }) => [x, y, width, text]);
  return [...size, art.layout.fontSize, ["all", "back", "front"].indexOf(art.layer), ...spans];
}

function drawOf({
  op,
  matrix: { a, b, c, d, e, f },
  effect = { saturation: 1, flash: 0, red: 0, green: 0, blue: 0 },
  ...draw
}) {
  const blend = BLEND_MODES.indexOf(draw.blend);
  if (op === "masked") return [3, draw.maskAt, draw.endAt, +draw.isInverted, blend];
  if (op !== "part") return op === "clip" ? [1, a, b, c, d, e, f] : [2];
  const shade = [draw.red, draw.green, draw.blue, draw.alpha, blend, effect.saturation, effect.flash];
  return [
    0,
    a,
    b,
    c,
    d,
    e,
    f,
    ...shade,
    [effect.red, effect.green, effect.blue],
    artOf(draw.art),
    ...(draw.crop ? [draw.crop] : []),
  ];
}

function drawsOf({ project: file, clip, times }) {
  const { project, pictures, byId, wording, roots } = treeOf(file);
  const targets = Object.fromEntries([...byId].map(([id, { pose }]) => [id, pose]));
  const player = createPlayer(project, { clip, targets });
  player.giveParams(wording);
  const trees = new scene.CopyTrees({ pictures, wording });
  return times.map((time) => {
    player.seek(time);
    scene.arrange(roots, pictures);
    const list = new scene.DrawList().addAll(roots);
    for (const tree of player.copyBatches().map((batch) => trees.of(batch)))
      if (!tree.batch.outer) tree.draw(scene.STAGE, list);
    return list.draws.slice(0, list.count).map(drawOf);
  });
}

/** TypeScript rounds the colour of a flash to whole levels. */
const FLASH_COLOUR = 14;

function expectSameDraws(questions) {
  let count = 0;
  for (const [at, frames] of ask(questions).entries()) {
    const wanted = drawsOf(questions[at]);
    expect(frames[0]).toBeInstanceOf(Array);
    for (const [time, draws] of frames.entries())
      for (const [index, draw] of draws.entries()) {
        const rounded = wanted[time][index]?.[FLASH_COLOUR];
        if (rounded?.every((level, channel) => Math.abs(level - draw[FLASH_COLOUR]?.[channel]) < 0.01))
          draw[FLASH_COLOUR] = rounded;
        count++;
      }
    expect(difference(frames, wanted, questions[at].name)).toBeUndefined();
  }
  return count;
}

describe.skipIf(missing)("the C++ scene code", () => {
  beforeAll(async () => {
    vi.spyOn(scene.DEFAULT_FONT, "width").mockImplementation(RULER.width);
    await buildNativeTests();
  }, 600_000);

  test("lists the same draws for every sample and every look", () => {
    const looks = {
      EVERY_LOOK,
      IN_COLOUR,
      IN_ORDER,
      WITH_MASKS,
      WITH_OLD_NAMES,
      SHEET_DETAILS,
      EVERY_TEXT,
      IN_PARTS,
      NESTED_COPIES,
    };
    const questions = Object.entries({ ...samples, ...looks }).flatMap(([name, project]) =>
      project.clips.map(({ name: clip }) => ({ name: `${name} ${clip}`, project, clip, times: [0.07, 0.83, 0.41] })),
    );
    expect(expectSameDraws(questions)).toBeGreaterThan(1000);
  });

  test("wraps, shrinks and splits random texts alike", () => {
    const projects = fc.sample(wrappedTexts, { numRuns: 80, seed: 20 });
    const questions = projects.map((project) => ({
      name: JSON.stringify(project.nodes),
      project,
      clip: "all",
      times: [0.3],
    }));
    expect(expectSameDraws(questions)).toBeGreaterThan(300);
  });

  test("tells nodes the same of three pointers", () => {
    const place = fc.integer({ min: 0, max: 40 }).map((step) => 5.01 * step + 0.3);
    const move = fc.tuple(fc.constantFrom("move", "down", "down", "up", "up", "remove"), fc.nat(2), place, place);
    const moves = fc.sample(move, { numRuns: 600, seed: 20, unbiased: true });
    const { project, byId } = treeOf(WITH_SIGNALS);
    const heard = [];
    const signals = new scene.PointerSignals(
      project,
      (id) => byId.get(id),
      () => {},
      (node, event) => heard.push(`${node} ${event}`),
    );
    for (const [call, id, ...at] of moves) signals[call](id, at);
    expect(ask([{ project: WITH_SIGNALS, moves }])).toEqual([heard]);
    expect(new Set(heard).size).toBeGreaterThan(10);
  });

  test("gives a piece the same clips and machines", () => {
    const questions = Object.values(samples).flatMap((project) =>
      project.nodes.slice(-2).map(({ id }) => ({ project, piece: id })),
    );
    const wanted = questions.map(({ project, piece }) => {
      const { clips, machines } = excerptOf(loadProject(project), piece).played;
      return [...clips.map(({ name, tracks }) => `${name} ${tracks.length}`), ...machines.map(({ name }) => name)];
    });
    expect(ask(questions)).toEqual(wanted);
    expect(wanted.flat().length).toBeGreaterThan(questions.length);
  });

  test.each([0.7, 3])("covers the area of each shape and text at a zoom of %d", (zoom) => {
    const stops = [
      { at: 1, color: "#ff0000" },
      { at: 0.5, color: "#000000" },
    ];
    const rounded = 300 * 40 - (4 - Math.PI) * 100;
    const letters = RULER.width("Hi", 20);
    const cases = [
      [{ kind: "rect", width: 900.5, height: 0.5 }, [450.25, 450.25]],
      [{ kind: "rect", width: 300, height: 40, cornerRadius: 10 }, [rounded, rounded]],
      [
        { kind: "rect", width: 300, height: 40, cornerRadius: 10, fillBy: "part", part: 0.5 },
        [rounded / 2, rounded / 2],
      ],
      [{ kind: "rect", width: 50, height: 80, gradient: { stops } }, [1000, 4000]],
      [
        { kind: "ellipse", width: 60, height: 40, outline: { width: 5, opacity: 9 } },
        [600 * Math.PI, 600 * Math.PI],
        [225 * Math.PI, 225 * Math.PI],
      ],
      [{ kind: "text", text: "Hi", fontSize: 20, outline: { width: 5 } }, [letters * 20, (letters + 10) * 30]],
    ];
    const [inks] = ask([{ project: projectOf(cases.map(([node], at) => ({ id: `${at}`, ...node }))), zoom }]);
    const wanted = cases.flatMap(([, ...parts]) => parts.flat());
    expect(inks.flat().map((ink, at) => ink / wanted[at])).toEqual(wanted.map(() => expect.closeTo(1, 1.4)));
  });

  test("cuts a frame upright, with its edges repeated", () => {
    const box = { x: 1, y: 1, w: 2, h: 1, sourceW: 2, sourceH: 1, trimLeft: 0, trimTop: 0, rotated: false };
    const outline = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ];
    const ways = [{}, { upsideDown: true }, { rotated: true }, { rotated: true, counterClockwise: true }, { outline }];
    const frames = ways.map((way, at) => ({ name: `${at}`, ...box, ...way }));
    const [cuts] = ask([{ project: { ...projectOf([]), assets: [{ id: "a", uri: "a.png", frames }] }, cuts: true }]);
    const rows = [
      [6, 7],
      [7, 6],
      [6, 10],
      [10, 6],
      [6, 0],
    ].map(([left, right]) => [left, left, right, right]);
    expect(cuts).toEqual(rows.map((row) => [0, ...row, ...row, ...row]));
  });

  test("shapes Inter as fontkit does, and takes any bytes for a table", () => {
    const path = "node_modules/@expo-google-fonts/inter/700Bold/Inter_700Bold.ttf";
    const font = create(readFileSync(path));
    const { GPOS, GSUB } = font.directory.tables;
    const letters = [..."AVTLYorf17.,+−:(Гé"];
    const texts = [
      ...letters.flatMap((first) => letters.map((second) => first + second)),
      "12:30",
      "3x4",
      "a -> (B)",
      "+100 x2",
    ];
    const runs = texts.map((text) => font.glyphsForString(text).map(({ id }) => id));
    const wanted = texts.map((text) => {
      const { glyphs, positions } = font.layout(text);
      return glyphs.map(({ id }, at) => [id, at && positions[at - 1].xAdvance - glyphs[at - 1].advanceWidth]);
    });
    const cuts = [
      [0, 7],
      [0, 2001],
      [3001, 3000],
    ].map(([shift, length]) => ({
      GPOS: { offset: GPOS.offset + shift, length },
      GSUB: { offset: GSUB.offset + shift, length },
      runs: runs.slice(-2),
    }));
    const [shaped, ...damaged] = ask([{ GPOS, GSUB, runs }, ...cuts].map((tables) => ({ font: path, ...tables })));
    expect(shaped).toEqual(wanted);
    expect(wanted.filter((glyphs) => glyphs[1][1]).length).toBeGreaterThan(50);
    expect(wanted.filter((glyphs, at) => glyphs[0][0] !== runs[at][0]).length).toBeGreaterThan(10);
    expect(damaged).toHaveLength(3);
  });
});
