// Gives the built main process a real window: the built page and preload, in Chromium.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { expect } from "@playwright/test";
import { Editor } from "../e2e/editor";
import { Desktop } from "./desktop";
import { electronInPage } from "./fake/page";

/** Chromium has no app: scheme, so this stands for it. Its requests are answered by the main process, not by a server. */
const ORIGIN = "http://editor.localhost/";

function recordInput() {
  window.inputEvents = [];
  for (const type of ["keydown", "keyup", "pointerdown"])
    window.addEventListener(type, (event) => window.inputEvents.push(event), true);
}

export class WindowedDesktop extends Desktop {
  errors = [];

  constructor(context, ...rest) {
    super(...rest);
    this.context = context;
  }

  async onLoad(url, { webPreferences }) {
    const asInApp = (address) => address.replace(ORIGIN, url);
    const page = await this.context.newPage();
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    await page.route(`${ORIGIN}**`, async (route) => {
      const address = asInApp(route.request().url());
      await ((await this.tell("isBlocked", address))
        ? route.abort()
        : route.fulfill(await this.tell("fetch", address)));
    });
    await page.exposeBinding("invokeMain", async ({ frame }, channel, args) => {
      const sender = { url: asInApp(frame.url()), parent: frame.parentFrame() && {} };
      // As across Electron's IPC, a Buffer arrives as a plain Uint8Array.
      return structuredClone(await this.tell("invoke", channel, args, sender));
    });
    const preload = await readFile(webPreferences.preload, "utf8");
    await page.addInitScript(`((require) => {${preload}\n})(() => (${electronInPage})());`);
    await page.addInitScript(recordInput);
    this.page = page;
    this.editor = new Editor(page);
    await page.goto(ORIGIN, { waitUntil: "commit" });
    this.loads.put(url);
  }

  async onSend(channel, args) {
    await this.page.evaluate((message) => window.fromMain(...message), [channel, args]).catch(() => {});
  }

  onClosed() {
    return this.page.close();
  }

  async crash() {
    await this.page.close();
    await super.crash();
  }

  async kill() {
    await super.kill();
    await this.page?.close();
  }

  /** Chooses from the native menu, as soon as the item is there and enabled. */
  choose(...labels) {
    return this.chooseBy("mouse", ...labels);
  }

  async chooseBy(means, ...labels) {
    await expect.poll(() => this.tell("click", labels, means).catch(String), labels.join(" > ")).toBe(true);
  }

  /** Gives the window the input since the last call, as Electron does: each mouse press, and the keys that the page did not prevent. */
  async passInput() {
    const events = await this.page.evaluate(() =>
      window.inputEvents
        .splice(0)
        .filter(({ key, defaultPrevented }) => !key || !defaultPrevented)
        .map(({ type, key, ctrlKey, metaKey, altKey, shiftKey }) => ({
          type,
          key,
          ctrlKey,
          metaKey,
          altKey,
          shiftKey,
        })),
    );
    await this.tell("passToWindow", events);
  }

  /** Drops a file from the disk on the window. */
  async drop(path) {
    const file = { pathOnDisk: path, name: basename(path), bytes: [...(await readFile(path))] };
    await this.page.evaluate(({ pathOnDisk, name, bytes }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(Object.assign(new File([new Uint8Array(bytes)], name), { pathOnDisk }));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, file);
  }
}
