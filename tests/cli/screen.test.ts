import { expect, test } from "vitest";
import { screensProject } from "../e2e/games/screens.js";
import { workspace } from "./program";

const { run } = workspace({ "screens.json": screensProject() });
const sample = (flags) => run(...`sample screens.json --at 0 --node sky --node next --json ${flags}`.split(" "));

test("sample lays a clip and the machines out for a screen", () => {
  for (const [more, x] of [
    ["", -85],
    [" --machines", 195],
  ]) {
    const [{ poses }] = JSON.parse(sample(`--screen 390x844 --safe-area 47,0,34,0${more}`).stdout);
    expect(poses).toMatchObject({ sky: { height: 844 }, next: { x, y: 44 - 222 + 34 } });
  }
});

test.each([
  ["--screen 390", "--screen must be WIDTHxHEIGHT"],
  ["--screen 0x10", "the screen's width must be a number above 0"],
  ["--safe-area 1,2,3,4", "--safe-area needs --screen"],
])("%s is refused", (flags, message) => {
  expect(sample(flags).stderr).toContain(message);
});
