import { readdirSync, readFileSync } from "node:fs";
import { createAnimator, loadProject } from "@actionline/core";
import { lintClip, lintMachines, lintNodes } from "@actionline/core/lint";
import { describe, expect, test } from "vitest";
import { idOf } from "../renderer/src/edits/blocks/blocks";
import { ancestorsOf, locate } from "../renderer/src/edits/blocks/locate";
import { inlineClip, makeClip } from "../renderer/src/edits/clips/subclips";
import { openDoc } from "../renderer/src/edits/create";
import { boxOf, trackLayouts } from "../renderer/src/layout/rows";
import { SAMPLES, sampleText } from "../renderer/src/state/samples";
import { namesOf, playProject } from "./core/helpers";
import { expectSamePlay } from "./renderer/same-play";

const play = (file, options) => playProject(sampleText(file), options);

const blocksOf = (doc) => trackLayouts(doc).flatMap(({ boxes }) => boxes.filter(({ shape }) => shape !== "wait"));

function expectSameAsClips(doc, boxes) {
  for (const box of boxes) {
    const [made, [id]] = makeClip(doc, [box], "part");
    expectSamePlay(doc, made, 4);
    expectSamePlay(doc, inlineClip(made, id, boxOf(made, id).start)[0], 4);
  }
}

test("the welcome screen offers every sample", () => {
  const files = readdirSync(new URL("../assets/samples", import.meta.url));
  expect(SAMPLES.map(({ file }) => `${file}.actionline`).sort()).toEqual(files.sort());
});

describe.each(SAMPLES)("$title", ({ file }) => {
  const doc = openDoc(sampleText(file));
  const { project } = doc;

  test("has no warnings", () => {
    expect([
      ...lintNodes(project, { isResized: true }),
      ...project.clips.flatMap(({ name }) => lintClip(project, name)),
    ]).toEqual([]);
    expect(lintMachines(project)).toEqual([]);
  });

  test("is small, and in German too if it has words", () => {
    expect(sampleText(file).length).toBeLessThan(200 * 1024);
    const hasWords = /"text": "[^"{]*\p{L}/u.test(sampleText(file));
    expect(Object.keys(project.translations ?? {})).toEqual(hasWords ? ["de"] : []);
  });

  test("plays the same with a block of each kind of container made into a clip, and inlined again", () => {
    const kindOf = ({ action }) => {
      const around = ancestorsOf(locate(doc, idOf(action))).map((spot) => spot.action);
      const items = around.find(({ type }) => type === "Emit" || type === "Stagger");
      return `${items?.type} ${items?.over}`;
    };
    expectSameAsClips(doc, new Map(blocksOf(doc).map((box) => [kindOf(box), box])).values());
  });
});

test.each(SAMPLES)("the plain $title plays the same with any block made into a clip, and inlined again", ({ file }) => {
  const doc = openDoc(readFileSync(`tests/fixtures/plain/${file}.actionline`, "utf8"));
  expect(blocksOf(doc).length).toBeGreaterThan(5);
  expectSameAsClips(doc, blocksOf(doc));
});

test("the chest sounds as it lands and opens, and its rays never stop", () => {
  const player = play("reward-chest", { params: { prize: "ruby", prizeName: "Ruby" } });
  player.step(3);
  expect(player.fired.map(({ event, data }) => data?.asset ?? event)).toEqual([
    "thud",
    "rattle",
    "rattle",
    "fanfare",
    "opened",
  ]);
  expect([player.duration, player.pose("lid").rotation, player.pose("prize").frame, player.pose("title").text]).toEqual(
    [Infinity, -118, "ruby", "Ruby"],
  );
  expect(player.at(1001.5, "rays").rotation - player.at(1000, "rays").rotation).toBeCloseTo(30);
});

test.each([3, 30])("the menu brings in %d buttons of a game, 60 ms apart, with no flash first", (count) => {
  const children = Array.from({ length: count }, () => ({ y: 0, opacity: 255 }));
  const player = play("menu", { targets: { buttons: { children } } });
  expect(children).toEqual(children.map(() => ({ y: -260, opacity: 0 })));
  for (const index of children.keys()) {
    player.seek(0.3 + index * 0.06 + 0.03);
    expect(children.filter(({ opacity }) => opacity > 0)).toHaveLength(index + 1);
  }
  player.finish();
  expect(children).toEqual(children.map(() => ({ y: 0, opacity: 255 })));
});

test("the coins scatter by the seed, and all reach the counter wherever it is", () => {
  const [one, same, other] = [1, 1, 2].map((seed) =>
    play("coins", { seed, params: { counterX: -90, counterY: -400, after: 7 } }),
  );
  const coinsAt = (player, time) => {
    player.seek(time);
    return player.copies("slot").filter(({ template }) => template === "coin");
  };
  expect(coinsAt(one, 1)).toHaveLength(20);
  expect(coinsAt(same, 1)).toEqual(coinsAt(one, 1));
  expect(coinsAt(other, 1)[3].x).not.toBe(coinsAt(one, 1)[3].x);
  for (let index = 0; index < 20; index++) {
    const [{ x, y }] = coinsAt(one, 1.6 + index * 0.03 - 1e-6);
    expect([x, y]).toEqual([expect.closeTo(-90, 1), expect.closeTo(-400, 1)]);
  }
  one.finish();
  expect([one.pose("counter"), one.pose("amount")]).toMatchObject([{ x: -90, y: -400 }, { gold: 7 }]);
});

test("neither of the fox's boots sinks into the ground as it walks", () => {
  const player = play("fox", { clip: "walk" });
  const inParent = ([x, y], pose) => {
    const [sin, cos] = [Math.sin, Math.cos].map((of) => of((pose.rotation * Math.PI) / 180));
    return [pose.x + x * cos + y * sin, pose.y - x * sin + y * cos];
  };
  const [heel, toe, sole] = [-13.8, 40.2, -53.6];
  for (let time = 0; time < 0.8; time += 0.02) {
    const heights = ["Near", "Far"].flatMap((side) => {
      const joints = [`shin${side}`, `leg${side}`, "body"].map((id) => ({ ...player.at(time, id) }));
      return [heel, toe].map((x) => joints.reduce(inParent, [x, sole])[1]);
    });
    // At rest the knee is 40 below the hip.
    expect(Math.abs(Math.min(...heights) - (sole - 40)), `at ${time}`).toBeLessThan(3);
  }
});

test("one clip hits three enemies", () => {
  const player = play("enemy-hit");
  player.finish();
  expect(player.fired.map(({ target }) => target)).toEqual(["blob", "shroom", "golem"]);
  expect(player.fired.map(({ target }) => player.pose(`${target}Damage`).damage)).toEqual([32, 86, 240]);
});

test.each([0, 1, 3])("skipping the level's end at %d s fires its reward once", (time) => {
  const player = play("level-complete");
  player.step(time);
  player.finish();
  player.finish();
  player.step(1);
  expect(namesOf(player.fired)).toEqual(["star", "star", "star", "reward"]);
  expect([player.pose("fill").progress, player.pose("score").score]).toEqual([0.82, 24850]);
});

test.each([0, 1, 2, 3])("a level won with %d stars shows as many in every clip", (stars) => {
  for (const clip of ["win", "idle", "outro"]) {
    const player = play("level-complete", { clip, params: { stars } });
    player.step(2.5);
    const shown = ["star1", "star2", "star3"].map((id) => player.pose(id).visible);
    expect(shown, clip).toEqual([stars > 0, stars > 1, stars > 2]);
    expect(player.pose("rays").opacity > 0).toBe(stars > 0);
    expect(player.copies("popperLeft").length > 0).toBe(clip === "win" && stars === 3);
    expect(namesOf(player.fired).filter((name) => name === "star")).toHaveLength(clip === "win" ? stars : 0);
  }
});

test("the level's machine goes from its intro through the idle loop to the outro, and keeps the result", () => {
  const events = [];
  const options = { params: { stars: 2, score: 900 }, onEvent: ({ event }) => events.push(event) };
  const animator = createAnimator(loadProject(sampleText("level-complete")), options);
  const shown = () => [
    animator.state("screen"),
    animator.pose("score").score,
    animator.pose("star2").visible,
    animator.pose("star3").visible,
  ];
  animator.step(10);
  expect(shown()).toEqual(["idle", 900, true, false]);
  animator.send("continue");
  animator.step(1);
  expect([...shown(), animator.pose("card").scaleX]).toEqual(["outro", 900, true, false, 0]);
  animator.set("stars", 1);
  animator.send("show");
  animator.step(10);
  expect([...shown(), animator.pose("card").scaleX]).toEqual(["idle", 900, false, false, 1]);
  expect(events).toEqual(["star", "star", "reward", "closed", "star", "reward"]);
});
