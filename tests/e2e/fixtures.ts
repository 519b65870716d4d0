import { test as base, expect } from "@playwright/test";
import { serve } from "../../build/serve.mjs";
import { Editor } from "./editor";

/** `editor` is the built editor, freshly loaded. A test fails if the page logs an error. */
export const test = base.extend({
  url: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const { server, url } = await serve(0);
      await use(url);
      server.close();
    },
    { scope: "worker" },
  ],
  async editor({ page, url }, use) {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    const editor = new Editor(page);
    await editor.start(url);
    await use(editor);
    expect(errors).toEqual([]);
  },
});

export { expect };
