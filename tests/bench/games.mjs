// Workloads shaped like games, on real PixiJS and Phaser sprites in Chromium. A part of `npm run bench`.
import { chromium } from "@playwright/test";
import { BROWSER_FLAGS, findBrowser } from "../../build/browser.mjs";
import { fromRoot } from "../../build/tools.mjs";
import { LIVING } from "./games/particles.js";
import { ANIMATORS } from "./games/switching.js";
import { goal, median, round } from "./measure.mjs";

const IMPORTS = {
  "@actionline/core": "/core/dist/index.js",
  "@actionline/core/pixi": "/core/dist/pixi.js",
  "@actionline/core/phaser": "/core/dist/phaser.js",
  "pixi.js": "/node_modules/pixi.js/dist/pixi.min.mjs",
  phaser: "/node_modules/phaser/dist/phaser.esm.min.js",
  gsap: "/node_modules/gsap/gsap-core.js",
  animejs: "/node_modules/animejs/dist/bundles/anime.esm.min.js",
};
const LIBRARIES = { pixi: ["ours", "gsap", "anime"], phaser: ["ours", "gsap", "anime", "tweens"] };

/** Every request is answered from the checkout. An isolated page has a finer timer. */
export async function openPage(browser, engine, library, workload = "page") {
  const page = await browser.newPage();
  const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  const body = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
  await page.route("**/*", (route) => {
    const path = new URL(route.request().url()).pathname.slice(1);
    return route.fulfill(path ? { path: fromRoot(path), headers } : { body, headers, contentType: "text/html" });
  });
  await page.goto("http://localhost/");
  await page.evaluate(
    async ([file, ...names]) => void (window.bench = await (await import(file)).open(...names)),
    [`/tests/bench/games/${workload}.js`, engine, library],
  );
  return page;
}

const call = (page, method, ...args) => page.evaluate(([name, list]) => bench[name](...list), [method, args]);

/** Each library's results, in turns, so that a slow moment of the machine hits them all. The first third warm up. */
async function inTurns(pages, rounds, ...job) {
  const samples = Object.keys(pages).map((name) => [name, []]);
  for (let turn = -rounds >> 1; turn < rounds; turn++) {
    for (const [name, list] of samples) {
      const result = await call(pages[name], ...job);
      if (turn >= 0) list.push(result);
    }
  }
  return samples;
}

function compare(what, samples, unit, figureOf, wanted) {
  const { ours, ...peers } = Object.fromEntries(
    samples.map(([name, list]) => [name, round(median(list.map(figureOf)))]),
  );
  const ratio = Math.min(...Object.values(peers)) / ours;
  const measured = `${round(ratio)} × the fastest peer; ${unit}: ${JSON.stringify({ ours, ...peers })}`;
  if (wanted) goal(what, measured, ratio >= wanted, `${wanted} ×`);
  else console.log(`     ${what}: ${measured}`);
}

/** A peer may be a frame early or late, and no more. */
async function checkPoses(pages, clip) {
  const wanted = await call(pages.ours, "poses", clip);
  for (const [name, page] of Object.entries(pages)) {
    const poses = await call(page, "poses", clip);
    if (!poses.every((value, i) => Math.abs(value - wanted[i]) < (i < 5 ? 8 : 0.01)))
      throw new Error(`${name} plays ${clip} to ${poses}, and not to ${wanted}`);
  }
}

async function checkAllocation(page, label, count, what = "play", most = 0.1) {
  const least = async (frames) => {
    const sizes = [];
    for (let i = 0; i < 4; i++) sizes.push(await call(page, "allocation", frames));
    return Math.min(...sizes);
  };
  const bytes = ((await least(22)) - (await least(2))) / 20 / count;
  goal(
    `${label}, allocation`,
    `${round(bytes)} bytes a ${what} and frame`,
    Math.abs(bytes) < most,
    most < 1 ? "none" : `under ${most}`,
  );
}

async function measure(pages, label, clip) {
  // The goals are for a clip. A lone tween is measured beside it, as the peers' best case.
  const hasGoals = clip === "pop";
  await checkPoses(pages, clip);
  for (const count of [1000, 5000]) {
    for (const page of Object.values(pages)) await call(page, "fill", clip, count);
    const frames = await inTurns(pages, 21, "frames", 60_000 / count);
    compare(`${label}, a frame of ${count} plays`, frames, "ns a play", (ms) => (ms * 1e6) / count, hasGoals && 5);
  }
  await checkAllocation(pages.ours, label, 5000);

  const starts = await inTurns(pages, 21, "start", clip, 2000);
  compare(`${label}, starting`, starts, "µs a play", ([calls]) => calls / 2, hasGoals && 3);
  compare(`${label}, starting and the first frame`, starts, "µs a play", ([calls, frame]) => (calls + frame) / 2);
  compare(`${label}, 30 starts a frame`, await inTurns(pages, 5, "churn", clip, 30, 30), "ms a frame", (ms) => ms);
}

/** Gives a function that plays some frames, and returns the seconds of the processor's time that a frame took. */
async function frameTimer(page, frames = 240) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const threadTime = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  return async () => {
    const before = await threadTime();
    await call(page, "frames", frames);
    return ((await threadTime()) - before) / frames;
  };
}

/** The same sprites and clips, under animators that switch twice a second and under plain playbacks. */
export async function animatorsInEngines() {
  const browser = await launch();
  try {
    for (const engine of Object.keys(LIBRARIES)) {
      const pages = {};
      for (const how of ["plain", "send", "play"]) {
        pages[how] = await openPage(browser, engine, "ours");
        await call(pages[how], "fillSwitching", how === "plain" ? undefined : how);
      }
      const timers = await Promise.all(Object.values(pages).map((page) => frameTimer(page)));
      const turns = [];
      for (let turn = 0; turn < 25; turn++) {
        const times = [];
        for (const timer of timers) times.push(await timer());
        if (turn >= 4) turns.push(times);
      }
      const nanoseconds = (index) => round((median(turns.map((times) => times[index])) * 1e9) / ANIMATORS);
      for (const [index, how] of [...Object.keys(pages).entries()].slice(1)) {
        const ratio = median(turns.map((times) => times[index] / times[0]));
        const measured = `${round(ratio)} × a playback's time; ns: ${nanoseconds(index)} and ${nanoseconds(0)}`;
        goal(`${engine}, ${ANIMATORS} animators that switch by ${how}`, measured, ratio <= 2, "2 ×");
      }
      await call(pages.send, "stopSwitching");
      await checkAllocation(pages.send, `${engine}, an animator's steady frame`, ANIMATORS);
      for (const page of Object.values(pages)) await page.close();
    }
  } finally {
    await browser.close();
  }
}

/** An Emit in each engine against Phaser's own emitter, updated and rendered. */
export async function particles() {
  const browser = await launch();
  try {
    const pages = {
      pixi: await openPage(browser, "pixi", "ours", "particles"),
      phaser: await openPage(browser, "phaser", "ours", "particles"),
      emitter: await openPage(browser, "phaser", "emitter", "particles"),
    };
    const timers = await Promise.all(Object.values(pages).map((page) => frameTimer(page, 20)));
    const turns = [];
    for (let turn = 0; turn < 12; turn++) {
      const times = {};
      for (const [index, name] of Object.keys(pages).entries()) times[name] = 1000 * (await timers[index]());
      if (turn >= 5) turns.push(times);
    }
    const milliseconds = (name) => round(median(turns.map((times) => times[name])));
    for (const [name, page] of Object.entries(pages)) {
      const { draws, living } = await call(page, "census");
      if (Math.abs(living / LIVING - 1) > 0.02) throw new Error(`${name} has ${living} living particles`);
      if (name === "emitter") continue;
      const label = `${name}, ${LIVING} particles`;
      const ratio = median(turns.map((times) => times[name] / times.emitter));
      const measured = `${round(ratio)} × Phaser's emitter; ms: ${milliseconds(name)} and ${milliseconds("emitter")}`;
      goal(`${label}, a frame`, measured, ratio <= 1, "1 ×");
      goal(`${label}, draw calls`, draws, draws === 1, "1");
      // An engine's own render allocates a few kB. One boxed number for each particle would be 12 bytes.
      await checkAllocation(page, label, LIVING, "particle", 1);
    }
  } finally {
    await browser.close();
  }
}

export const launch = () =>
  chromium.launch({
    executablePath: findBrowser(),
    args: [...BROWSER_FLAGS, "--js-flags=--expose-gc", "--enable-precise-memory-info"],
  });

export async function inEngine(engine) {
  const browser = await launch();
  try {
    console.log(`Chromium ${browser.version()}`);
    const pages = {};
    for (const library of LIBRARIES[engine]) pages[library] = await openPage(browser, engine, library);
    for (const clip of ["pop", "float"]) await measure(pages, `${engine}, ${clip}`, clip);
  } finally {
    await browser.close();
  }
}
