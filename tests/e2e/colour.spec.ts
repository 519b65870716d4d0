// Flashes, greys, gradients and outlines from the inspector. Takes the picture of docs/colour.md when SCREENSHOTS=1.
import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures";

test("a shape is painted, flashed and greyed from the inspector", async ({ editor }) => {
  const { inspector } = editor;
  await editor.open([], { nodes: [{ id: "a", x: 400, y: 300, width: 300, height: 200, color: "#ff0000" }] });
  await editor.row("a").click();
  await inspector.getByRole("combobox", { name: "Gradient" }).selectOption("linear");
  await editor.type("Gradient angle", "90");
  await inspector.getByLabel("Stop 2 colour").fill("#0000ff");
  await inspector.getByRole("button", { name: "Add a stop" }).click();
  await expect(inspector.getByLabel("Stop 2 colour")).toHaveValue("#800080");
  await inspector.getByRole("checkbox", { name: "Outline" }).check();
  await editor.type("Outline width", "30");
  await editor.keys("Escape", "Escape");
  await editor.expectPixels([325, 260, [191, 0, 64]], [475, 260, [64, 0, 191]], [265, 260, [0, 0, 0]]);

  await editor.row("a").click();
  await inspector.getByLabel("Flash colour").fill("#00ff00");
  await editor.seek(0.5);
  await editor.type("Saturation", "0");
  await editor.expectPixels([325, 260, [64, 64, 64]]);
  await editor.seek(1);
  await editor.type("Flash", "1");
  await editor.expectPixels([325, 260, [0, 255, 0]], [265, 260, [0, 255, 0]]);
  expect(await editor.tracks()).toEqual([expect.stringMatching(/SaturateTo 0.5.*FlashTo 1|FlashTo 1.*SaturateTo 0.5/)]);
  const { version, nodes } = await editor.exported();
  expect([version, nodes[0].outline, nodes[0].gradient.stops.length]).toEqual([2, { width: 30 }, 3]);
});

test("the manual's picture", async ({ editor, page }) => {
  test.skip(!process.env.SCREENSHOTS, "it only takes a picture");
  const { assets, nodes } = JSON.parse(readFileSync("assets/samples/fox.actionline", "utf8"));
  const copy = ({ id, signals, children, ...node }, n) => ({
    ...{ ...node, id: `${id} ${n}` },
    children: children?.map((child) => copy(child, n)),
  });
  const holds = (node) => node.id === "body" || node.children?.some(holds);
  const stops = (...colors) => colors.map((color, index) => ({ at: index / (colors.length - 1), color }));
  const looks = { plain: {}, flash: { flash: 0.85 }, grey: { saturation: 0 } };
  const columns = Object.entries(looks).flatMap(([name, look], n) => [
    {
      ...{ id: name, kind: "rect", x: 180 + 300 * n, y: 100, width: 240, height: 96, cornerRadius: 32, ...look },
      ...{ gradient: { stops: stops("#b6f05a", "#3fa81e") }, outline: { width: 6, color: "#1d5c10" } },
      children: [
        { id: `label ${n}`, kind: "text", text: "PLAY", fontSize: 44, outline: { width: 4, color: "#1d5c10" } },
      ],
    },
    { ...copy(nodes.find(holds), n), x: 180 + 300 * n, y: 290, scaleX: 0.75, scaleY: 0.75, ...look },
  ]);
  const glow = { id: "glow", kind: "rect", x: 480, y: 270, width: 960, height: 540 };
  await editor.open([], {
    ...{ version: 2, assets, stage: { width: 960, height: 540 } },
    nodes: [{ ...glow, gradient: { type: "radial", stops: stops("#4a6fc0", "#1c2550") } }, ...columns],
  });
  await editor.pick("plain");
  await editor.inspector
    .getByRole("checkbox", { name: "Outline" })
    .evaluate((box) => box.scrollIntoView({ block: "end" }));
  await page.mouse.move(700, 10);
  await page.waitForTimeout(400);
  const [stage, inspector] = [await editor.stage.boundingBox(), await editor.inspector.boundingBox()];
  await page.screenshot({
    path: "docs/images/colour.png",
    clip: { ...stage, width: inspector.x + inspector.width - stage.x },
  });
});
