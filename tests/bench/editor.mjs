// The figures of docs/editor-performance.md. Run by `npm run bench:editor`, on the built editor, from outside.
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { BROWSER_FLAGS, findBrowser } from "../../build/browser.mjs";
import { serve } from "../../build/serve.mjs";
import { goal, median } from "./measure.mjs";
import { project } from "./workload.mjs";

const SQUARE =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='12' height='12'%3E%3Ccircle cx='6' cy='6' r='6' fill='gold'/%3E%3C/svg%3E";

/** The runtime's workload as sprites, with an event added to make twelve blocks a node. */
function fileOf(count) {
  const { nodes, clips, ...rest } = project(count);
  for (const { action } of clips[0].tracks) action.child.children.push({ type: "CallFunc", event: "lap" });
  const sprites = nodes.map((node) => ({ ...node, frame: "dot" }));
  return Buffer.from(JSON.stringify({ ...rest, nodes: sprites, clips, assets: [{ id: "dot", uri: SQUARE }] }));
}

/** A stream of 2,000 living particles. A tinted one goes from a random colour of its own to another. */
function particlesOf(look, isTinted) {
  const between = (low, high) => ({ random: [low, high] });
  const tint = (duration) => ({ type: "TintTo", duration, r: between(0, 255), g: between(0, 255), b: between(0, 255) });
  const children = [
    { type: "Launch", duration: 0.2, angle: between(0, 360), speed: between(200, 1200), gravity: 600 },
    { type: "ScaleTo", duration: 0.2, x: 0.2, y: 0.2 },
    { type: "FadeOut", duration: 0.2 },
    ...(isTinted ? [{ type: "Sequence", children: [tint(0), tint(0.2)] }] : []),
  ];
  const action = { type: "Emit", template: "dot", count: 1e5, each: 0.0001, child: { type: "Spawn", children } };
  return Buffer.from(
    JSON.stringify({
      ...{ format: "actionline", version: 2, assets: [{ id: "dot", uri: SQUARE }] },
      nodes: [
        { id: "n0", kind: "group", x: 480, y: 270 },
        { id: "dot", ...look },
      ],
      clips: [{ name: "main", tracks: [{ target: "n0", action }] }],
    }),
  );
}

const STOPS = [
  { at: 0, color: "#ffffff" },
  { at: 1, color: "#ffffff", opacity: 0 },
];
const SOFT = { kind: "ellipse", width: 32, height: 32, gradient: { type: "radial", stops: STOPS } };

const PARTICLES = {
  sprites: particlesOf({ frame: "dot" }, false),
  "tinted sprites": particlesOf({ frame: "dot" }, true),
  "tinted gradient shapes": particlesOf(SOFT, true),
};

/** Notes when input arrives, and when the stage has next been drawn and the timeline changed. */
function instrument() {
  window.showOpenFilePicker = undefined;
  const marks = (window.marks = { began: 0, handled: 0, frameScript: 0 });
  const requestFrame = window.requestAnimationFrame;
  window.nextFrame = () => new Promise((done) => requestFrame(() => setTimeout(done)));
  window.requestAnimationFrame = (callback) =>
    requestFrame((time) => {
      const began = performance.now();
      callback(time);
      marks.frameScript += performance.now() - began;
    });
  window.addEventListener("keydown", () => Object.assign(marks, { began: performance.now(), frameScript: 0 }), true);
  const click = HTMLInputElement.prototype.click;
  HTMLInputElement.prototype.click = function () {
    this.addEventListener("input", () => (marks.began = performance.now()));
    click.call(this);
  };
}

/** The editor with a file open, and what measures it. */
async function openEditor(browser, url, buffer, timeDomain = "timeTicks") {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain });
  const metric = async (wanted) =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === wanted).value;
  const heap = async () => {
    await session.send("HeapProfiler.collectGarbage");
    return (await metric("JSHeapUsedSize")) / 1e6;
  };
  const frame = () => page.evaluate(() => window.nextFrame());
  await page.addInitScript(instrument);
  await page.goto(url);
  await page.getByRole("button", { name: "Pause" }).click();
  const emptyHeap = await heap();

  const choosing = page.waitForEvent("filechooser");
  await frame();
  await page.keyboard.press("ControlOrMeta+o");
  const opened = page.evaluate(async () => {
    while (!document.title.startsWith("bench") || !document.querySelector('[role="group"][aria-label="n0"]'))
      await window.nextFrame();
    await window.nextFrame();
    return performance.now() - window.marks.began;
  });
  await (await choosing).setFiles({ name: "bench.json", mimeType: "application/json", buffer });
  const open = await opened;
  await page.waitForTimeout(1500);
  const memory = (await heap()) - emptyHeap;
  const scrub = async (frames = 40) => {
    const ruler = await page.getByTestId("ruler").boundingBox();
    await page.mouse.move(ruler.x + 20, ruler.y + 24);
    await page.mouse.down();
    const scripts = [];
    const draws = [];
    for (let round = 0; round < 6; round++) {
      await page.evaluate(() => (window.marks.frameScript = 0));
      const before = await metric("ScriptDuration");
      for (let i = 0; i < frames; i++) {
        await page.mouse.move(ruler.x + 40 + ((i * 337 + round * 53) % 1000), ruler.y + 24);
        await frame();
      }
      if (round) draws.push((await page.evaluate(() => window.marks.frameScript)) / frames);
      if (round) scripts.push((((await metric("ScriptDuration")) - before) * 1000) / frames);
    }
    await page.mouse.up();
    return { script: median(scripts), draw: median(draws) };
  };
  return { page, open, memory, heap, frame, scrub };
}

async function measure(browser, url, count) {
  const { page, open, memory, heap, frame, scrub } = await openEditor(browser, url, fileOf(count));
  const selectBlock = () =>
    page
      .getByRole("treeitem", { name: /^ScaleTo/ })
      .first()
      .click();
  await selectBlock();
  const plain = await scrub();

  // The whole node is picked, so that the graph has a curve and a readout for all that it animates.
  await page.getByRole("button", { name: "n0", exact: true }).click();
  await page.keyboard.press("v");
  await page.locator('.value-graph[aria-busy="false"] .curve-point').first().waitFor();
  const graphed = await scrub();
  await page.keyboard.press("v");
  await selectBlock();

  // Runs after the editor's own listener, and so after React's render, which that one queues.
  await page.evaluate(() => window.addEventListener("keydown", () => (window.marks.handled = performance.now())));
  const lengthen = async () => {
    await page.keyboard.press("Alt+Shift+ArrowRight");
    await frame();
    return page.evaluate(() => window.marks.handled - window.marks.began + window.marks.frameScript);
  };
  const edits = [];
  for (let i = 0; i < 60; i++) edits.push(await lengthen());
  const label = await page.getByRole("treeitem", { selected: true }).getAttribute("aria-label");
  const [from, to] = label.match(/[\d.]+(?= s)/g).map(Number);
  if (!(to - from > 1.2)) throw new Error(`the edits did not take: ${label}`);

  const beforeSteps = await heap();
  await page.evaluate(async () => {
    for (let i = 0; i < 1000; i++) {
      window.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", altKey: true, shiftKey: true }));
      if (i % 50 === 0) await window.nextFrame();
    }
  });
  const undoSteps = (await heap()) - beforeSteps;
  await page.close();
  return {
    open,
    scrub: plain.script,
    graphScrub: graphed.script,
    draw: plain.draw,
    edit: median(edits),
    slowEdit: edits.toSorted((a, b) => a - b)[56],
    memory,
    undoSteps,
  };
}

async function nodes() {
  const small = await measure(browser, url, 100);
  const large = await measure(browser, url, 1000);

  const rounded = (figures) =>
    Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toPrecision(3))]));
  console.log("Times in ms, memory in MB; slowEdit is the 95th percentile, undoSteps the memory of 1,000.");
  console.table({ "100 nodes, 1,200 blocks": rounded(small), "1,000 nodes, 12,000 blocks": rounded(large) });
  goal("script a scrubbed frame", `${large.scrub.toFixed(2)} ms`, large.scrub <= 4, "4 ms");
  goal("the same with the value graph open", `${large.graphScrub.toFixed(2)} ms`, large.graphScrub <= 4, "4 ms");
  goal("drawing 1,000 sprites", `${large.draw.toFixed(2)} ms`, large.draw <= 2, "2 ms");
  goal("edit to new preview", `${large.edit.toFixed(1)} ms`, large.edit <= 16, "16 ms");
  goal("open", `${large.open.toFixed(0)} ms`, large.open <= 1500, "1,500 ms");
  const growth = Math.max(...["open", "scrub", "edit", "memory", "undoSteps"].map((name) => large[name] / small[name]));
  goal("steepest growth for ten times the project", `${growth.toFixed(1)} ×`, growth <= 10, "10 ×");
}

async function particles() {
  for (const [name, file] of Object.entries(PARTICLES)) {
    const { page, scrub } = await openEditor(browser, url, file, "threadTicks");
    const { script } = await scrub(8);
    // The drag ends two thirds along, so all of it lay within the stream's ten seconds.
    const end = Number((await page.getByRole("timer").textContent()).match(/frame (\d+)/)[1]) / 60;
    if (!(end > 2 && end < 6.4)) throw new Error(`the drag ended at ${end} s`);
    goal(`script a scrubbed frame of 2,000 particles, ${name}`, `${script.toFixed(1)} ms`, script < 16, "16 ms");
    await page.close();
  }
}

const { server, url } = await serve(0);
const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);
const chosen = process.argv.slice(2);
for (const [name, part] of Object.entries({ nodes, particles }))
  if (!chosen.length || chosen.includes(name)) await part();
await browser.close();
server.close();
