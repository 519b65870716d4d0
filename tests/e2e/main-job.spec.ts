import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { expect, test } from "./fixtures";

const BOX = [0x6a, 0xa5, 0xff];
const BACKGROUND = [0x23, 0x2a, 0x42];

/** Plays an export in Node through the built package, and prints the box's pose at each time. */
const GAME = `
  import { readFileSync } from "node:fs";
  import { createPlayer, loadProject } from "@actionline/core";
  const [file, ...times] = process.argv.slice(1);
  const box = {};
  const player = createPlayer(loadProject(readFileSync(file, "utf8")), { clip: "main", targets: { box } });
  console.log(JSON.stringify(times.map((time) => {
    while (player.time < time) player.step(Math.min(1 / 60, time - player.time));
    return { x: box.x, opacity: box.opacity, rotation: box.rotation };
  })));`;

async function expectColour(editor, x, y, opacity) {
  const pixel = await editor.pixel(x, y);
  for (const [i, level] of pixel.entries()) {
    expect(
      Math.abs(level - (BACKGROUND[i] + ((BOX[i] - BACKGROUND[i]) * opacity) / 255)),
      `at ${x}, ${y}`,
    ).toBeLessThan(2);
  }
}

test("the editor opens with the sample playing", async ({ editor }) => {
  const picture = () => editor.stage.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  await expect(editor.block("JumpBy")).toBeVisible();
  await expect(editor.stage.getByRole("log")).toContainText("collected star");
  const before = await picture();
  await expect.poll(picture).not.toBe(before);
  await expect(editor.timeline.getByRole("button", { name: /warning/ })).toHaveCount(0);
});

test("drag blocks, scrub backwards, export, and play it in a game", async ({ editor, page }, testInfo) => {
  await editor.keys("ControlOrMeta+n");
  await expect(page).toHaveTitle(/^Untitled/);
  await editor.drop("Sequence", await editor.onRow("box", 0.3));
  await editor.drop("Spawn", await editor.point(editor.block("Sequence"), 0.5, 0.7));
  await editor.drop("MoveBy", await editor.point(editor.block("Spawn"), 0.5, 0.7));
  await editor.drop("FadeTo", await editor.point(editor.block("MoveBy"), 0.5, 0.8));
  await editor.drop("Repeat", { ...(await editor.point(editor.block("MoveBy"))), x: await editor.xOf(0.52) });
  await editor.drop("RotateBy", await editor.point(editor.block("Repeat"), 0.5, 0.7));
  await editor.type("Angle", "45");
  await editor.click(editor.block("MoveBy"));
  await editor.type("X", "150*2");
  expect(await editor.tracks()).toEqual(["box: Sequence[Spawn[MoveBy 0.5, FadeTo 0.5], Repeat×3[RotateBy 0.5]]"]);

  const expected = [
    [2, { x: 780, opacity: 128, rotation: 135 }],
    [1.5, { x: 780, opacity: 128, rotation: 90 }],
    [0.25, { x: 630, opacity: 191.5, rotation: 0 }],
    [0, { x: 480, opacity: 255, rotation: 0 }],
  ];
  await editor.keys("Escape");
  await editor.hold(await editor.onRuler(2.2), await editor.onRuler(2.1));
  for (const [time, { x, opacity, rotation }] of expected) {
    const to = await editor.onRuler(time);
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await expect(editor.timeline.getByRole("timer")).toContainText(`${time.toFixed(2)} s`);
    await expectColour(editor, x, 320, opacity);
    await expectColour(editor, x - 75, 320, 0);
    // The box is 100 wide, so only when turned on its corner does it reach 57 above its centre.
    await expectColour(editor, x, 377, rotation % 90 ? opacity : 0);
  }
  await page.mouse.up();

  const file = testInfo.outputPath("export.json");
  await writeFile(file, await editor.download("ControlOrMeta+e"));
  const forwards = expected.toReversed();
  const poses = JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", GAME, file, ...forwards.map(([time]) => `${time}`)]),
  );
  for (const [i, [, pose]] of forwards.entries()) {
    for (const [field, value] of Object.entries(pose)) expect(poses[i][field], field).toBeCloseTo(value, 6);
  }
});
