import { build } from "plist";
import { expect, test } from "vitest";
import { workspace } from "./program";

const { run } = workspace({
  "package.json": { type: "module" },
  "my hero.plist": build({ frames: { idle: { x: 1, y: 2, width: 3, height: 4 } } }),
});

test("frames lists a sheet, as text or as JSON", () => {
  expect(run("frames", "my hero.plist").stdout).toBe("idle: 3×4 at 1,2 in my hero.png\n");
  expect(JSON.parse(run("frames", "my hero.plist", "--json").stdout)).toEqual([
    {
      name: "idle",
      x: 1,
      y: 2,
      w: 3,
      h: 4,
      rotated: false,
      sourceW: 3,
      sourceH: 4,
      trimLeft: 0,
      trimTop: 0,
      image: "my hero.png",
    },
  ]);
});

test.each([
  [["frames", "gone.json"], 1, "gone.json: there is no such file"],
  [["frames", "package.json"], 1, "package.json: not a sprite sheet"],
  [["frame", "x"], 2, 'did you mean "frames"?'],
  [["frames"], 2, "frames takes one sheet"],
  [["frames", "--jsno"], 2, "--jsno"],
])("%j fails on stderr", (args, status, message) => {
  expect(run(...args)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
});
