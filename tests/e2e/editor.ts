// Drives the editor as an animator would: by what is on the screen, with real pointer events and keys.
import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { outline } from "../outline";
import { COLOURS } from "./png";

/** The titles of the recovery copies, oldest first. */
export const copiesIn = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const kept = await done(
      (await done(indexedDB.open("actionline"))).transaction("kept").objectStore("kept").getAll(),
    );
    const copies = kept.flatMap(({ copy }) => copy ?? []);
    return copies.sort((a, b) => a.time - b.time).map(({ title }) => title);
  });

export class Editor {
  constructor(page) {
    this.page = page;
    this.timeline = page.getByRole("region", { name: "Timeline" });
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.stage = page.getByRole("region", { name: "Stage" });
    this.palette = page.getByRole("region", { name: "Blocks" });
    this.hint = page.locator(".drag-hint");
    this.toast = page.locator(".toasts");
  }

  /** Starts the editor as in a browser without the File System Access API, whose dialogs cannot be driven. */
  async start(url) {
    await this.page.addInitScript(() => {
      window.showOpenFilePicker = undefined;
      window.showSaveFilePicker = undefined;
      // Its pictures take time to draw, and it covers the stage.
      localStorage["actionline.settings"] ??= JSON.stringify({ state: { welcome: false }, version: 0 });
    });
    await this.page.goto(url);
    await expect(this.page.getByRole("button", { name: "Pause" })).toBeVisible();
  }

  async keys(...chords) {
    for (const chord of chords) await this.page.keyboard.press(chord);
  }

  async chooseFile(name, content) {
    const choosing = this.page.waitForEvent("filechooser");
    // Playwright starts intercepting choosers with a message of its own, which has to arrive before the key.
    await this.settle();
    await this.keys("ControlOrMeta+o");
    await (await choosing).setFiles({ name, mimeType: "application/json", buffer: Buffer.from(content) });
  }

  /** Opens a project whose clip has these tracks. A bare action is a track on "a". */
  async open(tracks, more = {}) {
    const nodes = [
      { id: "a", x: 200, y: 300 },
      { id: "b", x: 400, y: 300 },
    ];
    const list = [tracks].flat().map((each) => (each.action ? each : { target: "a", action: each }));
    await this.chooseFile(
      "test.json",
      JSON.stringify({ format: "actionline", version: 1, nodes, clips: [{ name: "main", tracks: list }], ...more }),
    );
    await expect(this.page).toHaveTitle(/^test/);
    await this.settle();
  }

  settle() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async download(chord) {
    const downloading = this.page.waitForEvent("download");
    await this.keys(chord);
    return readFile(await (await downloading).path(), "utf8");
  }

  /** A save drops the recovery copy a moment after it ends, and a reload before that would restore the copy. */
  async reloadAfterSave() {
    await expect(this.page).not.toHaveTitle(/^•/);
    await expect.poll(() => copiesIn(this.page)).toEqual([]);
    await this.page.reload();
  }

  async exported() {
    return JSON.parse(await this.download("ControlOrMeta+e"));
  }

  /** The first clip's tracks, as `node: outline`. */
  async tracks(clip = 0) {
    return (await this.exported()).clips[clip].tracks.map(({ target, action }) => `${target}: ${outline(action)}`);
  }

  block(type, nth = 0) {
    return this.timeline.getByRole("treeitem", { name: new RegExp(`^${type}\\b`) }).nth(nth);
  }

  /** A point of an element. Values from 0 to 1 are shares of its size; others are pixels, negative from the far side. */
  async point(locator, x = 0.5, y = 0.5) {
    await locator.scrollIntoViewIfNeeded();
    await this.settle();
    const box = await locator.boundingBox();
    const along = (value, size) => (value >= 0 && value <= 1 ? value * size : value < 0 ? size + value : value);
    return { x: box.x + along(x, box.width), y: box.y + along(y, box.height) };
  }

  /** Where a time is on the screen, read off the ruler's labels. */
  async xOf(time) {
    const ticks = await this.timeline
      .locator(".tick[data-major]")
      .evaluateAll((all) => all.map((tick) => [Number.parseFloat(tick.textContent), tick.getBoundingClientRect().x]));
    const [[t0, x0], [t1, x1]] = [ticks[0], ticks.at(-1)];
    return x0 + ((time - t0) * (x1 - x0)) / (t1 - t0);
  }

  async onRow(node, time) {
    const { y } = await this.point(this.timeline.getByRole("button", { name: node, exact: true }));
    return { x: await this.xOf(time), y };
  }

  async onRuler(time) {
    return { x: await this.xOf(time), y: (await this.point(this.page.getByTestId("ruler"), 0.5, 0.8)).y };
  }

  async seek(time) {
    const { x, y } = await this.onRuler(time);
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /** Presses and moves, and keeps the button down. */
  async hold(from, to) {
    const { mouse } = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 5 });
  }

  async drag(from, to, modifier) {
    if (modifier) await this.page.keyboard.down(modifier);
    await this.hold(from, to);
    await this.page.mouse.up();
    if (modifier) await this.page.keyboard.up(modifier);
    await this.settle();
  }

  /** Drags from a point by some seconds. */
  async dragBy(from, seconds, modifier) {
    await this.drag(from, { x: from.x + (await this.xOf(seconds)) - (await this.xOf(0)), y: from.y }, modifier);
  }

  paletteItem(type) {
    return this.point(this.palette.getByRole("button", { name: type, exact: true }));
  }

  async drop(type, to) {
    await this.drag(await this.paletteItem(type), to);
  }

  async click(locator, x, y, options) {
    const point = await this.point(locator, x, y);
    await this.page.mouse.click(point.x, point.y, options);
  }

  field(label) {
    return this.inspector.getByRole("textbox", { name: label, exact: true });
  }

  async type(label, text) {
    await this.field(label).click();
    await this.page.keyboard.type(text);
    await this.keys("Enter");
    await this.settle();
  }

  async search(text) {
    await this.keys("ControlOrMeta+k");
    await this.page.getByRole("dialog").getByRole("combobox").fill(text);
    await this.settle();
    await this.keys("Enter");
    await this.settle();
  }

  /** Drops files, given as name → contents, on the window. */
  async dropFiles(files, at = { x: 5, y: 5 }) {
    const list = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
    await this.page.evaluate(
      ([list, { x, y }]) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of list) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document
          .elementFromPoint(x, y)
          .dispatchEvent(
            new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, clientX: x, clientY: y }),
          );
      },
      [list, at],
    );
  }

  /** Waits until points of the stage, each [x, y, colour], have those colours. A colour is a letter of png.ts, or [r, g, b]. */
  async expectPixels(...points) {
    await expect(async () => {
      for (const [x, y, colour] of points) {
        const wanted = (COLOURS[colour] ?? colour).slice(0, 3);
        expect(await this.pixel(x, y), `at ${x}, ${y}`).toEqual(wanted.map((level) => expect.closeTo(level, -0.7)));
      }
    }).toPass({ timeout: 15_000 });
  }

  async dragOnStage([fromX, fromY], [toX, toY], modifier) {
    await this.drag(await this.onStage(fromX, fromY), await this.onStage(toX, toY), modifier);
  }

  row(node) {
    return this.timeline.getByRole("button", { name: node, exact: true });
  }

  /** Clicks a node's name, after turning the wheel until it is in sight. */
  async pick(node) {
    const { x, y } = await this.point(this.timeline.locator(".timeline-scroller"), 60, 0.5);
    for (let turn = 0; turn < 20 && !(await this.row(node).count()); turn++) {
      await this.page.mouse.move(x, y);
      await this.page.mouse.wheel(0, turn ? 250 : -1e5);
      await this.settle();
      await this.settle();
    }
    await this.row(node).click();
  }

  /** Where a point of a 960 × 640 stage is on the screen. */
  async onStage(x, y) {
    const box = await this.stage.locator("canvas").boundingBox();
    const zoom = Math.min((box.width - 28) / 960, (box.height - 28) / 640);
    return { x: box.x + box.width / 2 + (x - 480) * zoom, y: box.y + box.height / 2 - (y - 320) * zoom };
  }

  /** The colour drawn at a point of the stage, as [r, g, b]. */
  async pixel(x, y) {
    await this.settle();
    return this.stage.locator("canvas").evaluate(
      (canvas, point) => {
        const box = canvas.getBoundingClientRect();
        const density = canvas.width / box.width;
        return [
          ...canvas
            .getContext("2d")
            .getImageData((point.x - box.x) * density, (point.y - box.y) * density, 1, 1)
            .data.slice(0, 3),
        ];
      },
      await this.onStage(x, y),
    );
  }
}
