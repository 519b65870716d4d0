import { readFileSync } from "node:fs";
import { createPlayer, loadProject } from "@actionline/core";
import { saveProject } from "@actionline/core/authoring";
import { expect, test } from "vitest";

// Saved in format 1, and never to be changed: every later release has to play it the same.
const text = readFileSync("tests/fixtures/format-1.actionline", "utf8");

test("a file of format 1 plays as it did, and is written as it was", () => {
  const [hero, heard] = [{ x: 200, y: 300, rotation: 0, opacity: 255 }, []];
  const onEvent = ({ event }) => heard.push(event);
  createPlayer(loadProject(text), { clip: "hop", targets: { 英雄: hero }, onEvent }).step(1.5);
  expect([hero, heard]).toMatchObject([{ x: 500, y: 300, rotation: 90, opacity: 127.5 }, ["landed"]]);
  expect(saveProject(loadProject(text))).toBe(text);
});
