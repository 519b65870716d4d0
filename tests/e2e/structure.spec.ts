import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures";

const moveBy = (duration, x, y) => ({ type: "MoveBy", duration, x, y });
const ids = (nodes) => nodes.map(({ id, children }) => (children ? `${id}[${ids(children)}]` : id)).join(" ");
const tree = async (editor) => ids((await editor.exported()).nodes);
const choose = (page, name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click();

test("G and U leave a counter in place, and a coin asks before it leaves its Stagger", async ({ editor, page }) => {
  const sample = JSON.parse(readFileSync("tests/fixtures/plain/coins.actionline", "utf8"));
  await editor.open([], sample);
  const place = async () => (await editor.exported()).clips[0].tracks[1].action.children[0];
  await editor.row("counter").click();
  await editor.keys("g");
  expect((await place()).x).toEqual({ param: "counterX", plus: -745 });
  await editor.keys("u");
  expect((await place()).x).toEqual({ param: "counterX" });

  const before = await tree(editor);
  await page.getByPlaceholder("Filter nodes").fill("coin3");
  await editor.row("coin3").click();
  await editor.search("Move out of its parent");
  await expect(page.getByRole("dialog")).toContainText(
    "The Stagger of “coins” in “collect” would no longer run on “coin3”.",
  );
  await editor.keys("Escape");
  expect(await tree(editor)).toBe(before);
});

test("a jump that would lean under a turned parent is kept by a group", async ({ editor, page }) => {
  const nodes = [
    { id: "a", x: 200, y: 300 },
    { id: "b", x: 400, y: 300, rotation: 30 },
  ];
  const jump = { type: "JumpBy", duration: 1, x: 100, y: 0, height: 80, jumps: 1 };
  await editor.open(jump, { nodes });
  await editor.drag(await editor.point(editor.row("a")), await editor.point(editor.row("b")));
  await expect(page.getByRole("dialog")).toContainText("The JumpBy of “a” in “main” would lean");
  await choose(page, "Keep the motion");
  const { nodes: after, clips } = await editor.exported();
  expect([ids(after), clips[0].tracks[0].action]).toEqual(["b[a space[a]]", jump]);
  await editor.keys("ControlOrMeta+z");
  expect(await tree(editor)).toBe("a b");
});

test("Delete heeds a lock, and asks before a Follow loses its node", async ({ editor, page }) => {
  await editor.open([{ type: "Follow", target: "b" }]);
  await editor.row("b").click();
  await editor.keys("Shift+L", "Delete");
  await expect(editor.toast).toContainText('"b" is locked');
  await editor.keys("Shift+L", "Delete");
  await expect(page.getByRole("dialog")).toContainText("The Follow of “a” in “main” names “b”, and would be deleted.");
  await choose(page, "Delete anyway");
  expect(await tree(editor)).toBe("a");
});

test("a node takes its From position along, and its anchor asks if it turns", async ({ editor, page }) => {
  const children = [
    { type: "MoveFrom", duration: 1, x: 40 },
    { type: "RotateBy", duration: 1, angle: 90 },
  ];
  await editor.open({ type: "Sequence", children });
  await editor.search("Setup");
  await editor.row("a").click();
  await editor.type("X", "300");
  await editor.dragOnStage([300, 300], [350, 300], "ControlOrMeta");
  const { nodes, clips } = await editor.exported();
  expect([nodes[0].x, clips[0].tracks[0].action.children[0].x]).toEqual([350, 190]);
  await editor.dragOnStage([350, 300], [382, 332], "Alt");
  await expect(page.getByRole("dialog")).toContainText(
    "The RotateBy of “a” in “main” would work about the new anchor.",
  );
  await choose(page, "Move it anyway");
  expect((await editor.exported()).nodes[0]).toMatchObject({ x: 382, anchorX: 1, anchorY: 1 });
});

test("a new clip takes over the parameter that only its blocks use", async ({ editor, page }) => {
  const [far, up] = [{ param: "far" }, { param: "up" }];
  const tracks = [
    { target: "a", action: moveBy(1, far, up) },
    { target: "b", action: moveBy(1, 0, up) },
  ];
  await editor.open([], { clips: [{ name: "main", params: { far: 90, up: 20 }, tracks }] });
  const paramsAfter = async (choice) => {
    await editor.click(editor.block("MoveBy"));
    await editor.keys("Shift+C");
    await expect(page.getByRole("dialog")).toContainText("“main” still needs “up”");
    await choose(page, choice);
    return (await editor.exported()).clips.map(({ params }) => Object.keys(params).join());
  };
  expect(await paramsAfter("Make clip")).toEqual(["up", "far,up"]);
  await editor.keys("ControlOrMeta+z");
  expect(await paramsAfter("Keep in both")).toEqual(["far,up", "far,up"]);
});

test("a preset takes its sound to another project, and one from the first release still works", async ({
  editor,
  page,
}) => {
  const old = { type: "MoveTo", duration: 1, x: { random: [480, 520] }, y: 10 };
  await page.evaluate((text) => localStorage.setItem("actionline.preset.Old", text), JSON.stringify(old));
  const sound = { id: "pop", uri: `data:audio/ogg;base64,${readFileSync("tests/fixtures/sounds/tone.ogg", "base64")}` };
  const children = [{ type: "Sound", asset: "pop" }, old];
  await editor.open({ type: "Sequence", children }, { assets: [sound] });
  await editor.keys("ControlOrMeta+a");
  await editor.search("Save as a preset");
  await expect(page.getByRole("dialog")).toContainText("It takes “pop” along");
  await choose(page, "Save");
  await expect(editor.toast).toContainText("is in the palette");

  await page.reload();
  await expect(editor.palette.getByRole("button", { name: "Old preset" })).toBeVisible();
  await editor.open([]);
  for (const [node, name] of [
    ["b", "My preset"],
    ["a", "Old"],
  ]) {
    await editor.row(node).click();
    await editor.palette.getByRole("button", { name: `${name} preset` }).click();
  }
  const { assets, clips } = JSON.parse(await editor.download("ControlOrMeta+s"));
  const [mine, released] = clips[0].tracks.map(({ action }) => action);
  expect([assets, mine.children[1].x, released.x]).toEqual([[sound], { random: [680, 720] }, old.x]);
});
