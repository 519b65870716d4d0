import {
  callFunc,
  delayTime,
  fadeOut,
  moveBy,
  repeat,
  repeatForever,
  reverseTime,
  rotateBy,
  sequence,
  spawn,
  speed,
} from "@actionline/core";
import { ACTIONS } from "@actionline/core/authoring";
import { expect, test } from "./fixtures";

const [move, turn, fade] = [moveBy(1, 100, 0), rotateBy(1, 90), fadeOut(1)];
/** Keeps the view four seconds wide, whatever else the clip holds. */
const yardstick = { target: "b", action: { type: "Blink", duration: 4, times: 1 } };

async function openOn(editor, action) {
  await editor.open([action, yardstick]);
}
const trackOfA = async (editor) => (await editor.tracks()).filter((track) => track.startsWith("a:")).join(" | ");

test("each kind of drop from the palette is named before release, and is one undo step", async ({ editor, page }) => {
  await openOn(editor, move);
  const block = editor.block("MoveBy");
  const drops = [
    ["ScaleTo", () => editor.point(block, -4), "after MoveBy, in Sequence", "a: Sequence[MoveBy 1, ScaleTo 0.5]"],
    [
      "ScaleTo",
      () => editor.point(block, 4),
      "before MoveBy, in Sequence · other blocks start later",
      "a: Sequence[ScaleTo 0.5, MoveBy 1]",
    ],
    ["ScaleTo", () => editor.point(block, 0.5, 0.2), "run together, in Spawn", "a: Spawn[ScaleTo 0.5, MoveBy 1]"],
    ["ScaleTo", () => editor.point(block, 0.5, 25), "run together, in Spawn", "a: Spawn[MoveBy 1, ScaleTo 0.5]"],
    [
      "CallFunc",
      () => editor.onRow("a", 2.5),
      "after MoveBy, with a wait of 1.50 s",
      "a: Sequence[MoveBy 1, DelayTime 1.5, CallFunc]",
    ],
    ["Repeat", () => editor.point(block), "wrap MoveBy", "a: Repeat×3[MoveBy 1]"],
    [
      "Spawn",
      () => editor.onRow("a", 2),
      "after MoveBy, with a wait of 1.00 s",
      "a: Sequence[MoveBy 1, DelayTime 1, Spawn[]]",
    ],
    [
      "ScaleTo",
      () => editor.point(editor.timeline.getByRole("button", { name: "a", exact: true })),
      "new track on a",
      "a: MoveBy 1 | a: ScaleTo 0.5",
    ],
  ];
  for (const [type, where, hint, result] of drops) {
    await editor.hold(await editor.paletteItem(type), await where());
    await expect(editor.hint).toHaveText(`Drop: ${hint}`);
    await expect(page.locator(".ghost")).toHaveText(type);
    await page.mouse.up();
    expect(await trackOfA(editor)).toBe(result);
    await editor.keys("ControlOrMeta+z");
    expect(await trackOfA(editor)).toBe("a: MoveBy 1");
  }
});

test("every action type can be dropped, shown and inspected", async ({ editor }) => {
  const clips = [
    { name: "main", tracks: [yardstick] },
    { name: "other", tracks: [{ target: "b", action: move }] },
  ];
  await editor.open([], { clips });
  for (const type of ACTIONS.keys()) {
    await editor.drop(type, await editor.onRow("a", 0.02));
    await expect(editor.block(type)).toHaveAttribute("aria-selected", "true");
    const subject = type === "Stagger" ? "the children of a (0)" : "a";
    await expect(editor.inspector.getByRole("heading", { name: `${type} on ${subject}` })).toBeVisible();
    await editor.keys("ControlOrMeta+z");
  }
});

test("an impossible drop is red, says why and changes nothing", async ({ editor, page }) => {
  await openOn(editor, sequence({ ...sequence(turn), ease: "QuadIn" }, repeatForever(move)));
  const refusals = [
    [
      "FadeIn",
      async () => ({ ...(await editor.point(editor.block("MoveBy"))), x: await editor.xOf(3.3) }),
      "Nothing comes after an endless block",
    ],
    ["Follow", () => editor.point(editor.block("RotateBy"), 0.5, 0.8), "An endless action cannot have an ease"],
    ["Clip", () => editor.point(editor.block("RotateBy"), 0.5, 0.8), "There is no other clip"],
  ];
  for (const [type, where, reason] of refusals) {
    await editor.hold(await editor.paletteItem(type), await where());
    await expect(editor.hint).toContainText(reason);
    await expect(page.locator(".ghost[data-refused]")).toBeVisible();
    await page.mouse.up();
    await expect(page).toHaveTitle(/^test/);
  }
});

test("blocks move in time, reorder, and move between containers and nodes", async ({ editor }) => {
  await openOn(editor, sequence(move, turn, repeat(fade, 1)));
  const first = await editor.tracks();
  const moves = [
    [
      async () => editor.dragBy(await editor.point(editor.block("RotateBy"), 0.2), 0.5),
      ["a: Sequence[MoveBy 1, DelayTime 0.5, RotateBy 1, Repeat×1[FadeOut 1]]", first[1]],
    ],
    [
      async () =>
        editor.drag(await editor.point(editor.block("MoveBy")), await editor.point(editor.block("RotateBy"), -4)),
      ["a: Sequence[RotateBy 1, MoveBy 1, Repeat×1[FadeOut 1]]", first[1]],
    ],
    [
      async () =>
        editor.drag(await editor.point(editor.block("MoveBy")), await editor.point(editor.block("RotateBy"), 0.5, 0.8)),
      ["a: Sequence[DelayTime 1, Spawn[RotateBy 1, MoveBy 1], Repeat×1[FadeOut 1]]", first[1]],
    ],
    [
      async () =>
        editor.drag(await editor.point(editor.block("RotateBy")), await editor.point(editor.block("Repeat"), 0.5, 8)),
      ["a: Sequence[MoveBy 1, DelayTime 1, Repeat×1[Sequence[FadeOut 1, RotateBy 1]]]", first[1]],
    ],
    [
      async () =>
        editor.drag(await editor.point(editor.block("Repeat"), 0.5, 8), await editor.point(editor.block("Blink"), -4)),
      ["a: Sequence[MoveBy 1, RotateBy 1]", "b: Sequence[Blink 4, Repeat×1[FadeOut 1]]"],
    ],
    [
      async () =>
        editor.drag(await editor.point(editor.block("MoveBy")), await editor.point(editor.block("Blink"), 4), "Alt"),
      [first[0], "b: Sequence[MoveBy 1, Blink 4]"],
    ],
  ];
  for (const [drag, result] of moves) {
    await drag();
    expect(await editor.tracks()).toEqual(result);
    await editor.keys("ControlOrMeta+z");
    expect(await editor.tracks()).toEqual(first);
  }
});

test("a selection moves together, across nodes", async ({ editor }) => {
  await openOn(editor, sequence(move, turn));
  await editor.drag(await editor.onRow("a", 2.5), await editor.point(editor.block("Blink"), 0.4));
  await expect(editor.timeline.getByRole("treeitem", { selected: true })).toHaveText([/^RotateBy/, /^Blink/]);
  await editor.dragBy(await editor.point(editor.block("RotateBy"), 0.2), 0.5);
  expect(await editor.tracks()).toEqual([
    "a: Sequence[MoveBy 1, DelayTime 0.5, RotateBy 1]",
    "b: Sequence[DelayTime 0.5, Blink 4]",
  ]);
});

test("Esc cancels a drag and leaves no trace", async ({ editor, page }) => {
  await openOn(editor, move);
  const starts = [
    () => editor.paletteItem("FadeIn"),
    () => editor.point(editor.block("MoveBy")),
    () => editor.point(editor.block("MoveBy"), -2),
  ];
  for (const from of starts) {
    await editor.hold(await from(), await editor.onRow("a", 3));
    await expect(editor.hint).toBeVisible();
    await editor.keys("Escape");
    await page.mouse.up();
    await expect(editor.hint).toHaveCount(0);
    await expect(editor.timeline.getByRole("treeitem").first()).toHaveAccessibleName(/^MoveBy.*0.00 s to 1.00 s/);
    await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  }
});

test("each kind of resize", async ({ editor }) => {
  await openOn(editor, sequence(delayTime(0.5), move, repeat(spawn(rotateBy(0.5, 90), fadeOut(0.25)), 2)));
  const loop = (times, length, fade = length / 2) => `Repeat×${times}[Spawn[RotateBy ${length}, FadeOut ${fade}]]`;
  const resizes = [
    [["MoveBy", -2], 0.5, undefined, `Sequence[DelayTime 0.5, MoveBy 1.5, ${loop(2, 0.5)}]`],
    [["MoveBy", -2], -0.5, "Shift", `Sequence[DelayTime 0.5, MoveBy 0.5, DelayTime 0.5, ${loop(2, 0.5)}]`],
    [["MoveBy", 2], 0.25, undefined, `Sequence[DelayTime 0.75, MoveBy 0.75, ${loop(2, 0.5)}]`],
    [["MoveBy", 2], -0.25, undefined, `Sequence[DelayTime 0.25, MoveBy 1.25, ${loop(2, 0.5)}]`],
    [["Repeat", -2, 8], 1, undefined, `Sequence[DelayTime 0.5, MoveBy 1, ${loop(2, 1)}]`],
    [["Repeat", -3, 28], 1.1, undefined, `Sequence[DelayTime 0.5, MoveBy 1, ${loop(4, 0.5)}]`],
    // Half of 15 frames lands on 8.
    [["Sequence", -2, 8], -1.25, undefined, `Sequence[DelayTime 0.25, MoveBy 0.5, ${loop(2, 0.25, 0.133)}]`],
  ];
  for (const [[type, x, y], seconds, modifier, result] of resizes) {
    await editor.dragBy(await editor.point(editor.block(type), x, y), seconds, modifier);
    expect(await trackOfA(editor)).toBe(`a: ${result}`);
    await editor.keys("ControlOrMeta+z", "Escape");
  }
});

test("resizing one of several selected blocks stretches them all", async ({ editor, page }) => {
  await openOn(editor, sequence(move, delayTime(1), turn));
  await editor.click(editor.block("MoveBy"));
  await page.keyboard.down("ControlOrMeta");
  await editor.click(editor.block("RotateBy"));
  await page.keyboard.up("ControlOrMeta");
  await editor.dragBy(await editor.point(editor.block("RotateBy"), -2), -1.5);
  expect(await trackOfA(editor)).toBe("a: Sequence[MoveBy 0.5, DelayTime 0.5, RotateBy 0.5]");
});

test("inside Speed and ReverseTime, a drag still lands where the pointer is", async ({ editor }) => {
  await openOn(editor, sequence(speed(move, 2), reverseTime(sequence(turn, fade))));
  await editor.dragBy(await editor.point(editor.block("MoveBy"), -2), 0.5);
  await expect(editor.block("MoveBy")).toHaveAccessibleName(/0.00 s to 1.00 s/);
  await editor.drop("ScaleTo", await editor.point(editor.block("RotateBy"), -9));
  await expect(editor.block("ScaleTo")).toHaveAccessibleName(/3.00 s to 3.50 s/);
  expect(await trackOfA(editor)).toBe(
    "a: Sequence[Speed[MoveBy 2], ReverseTime[Sequence[ScaleTo 0.5, RotateBy 1, FadeOut 1]]]",
  );
});

test("drags snap to edges, markers, the playhead and frames, unless Ctrl is held", async ({ editor, page }) => {
  const tracks = [
    { target: "a", action: move },
    { target: "b", action: sequence(fadeOut(1.5071), callFunc("x"), rotateBy(2.5, 1)) },
  ];
  await editor.open([], { clips: [{ name: "main", markers: [{ name: "hit", time: 2.2043 }], tracks }] });
  await editor.seek(3);
  const durationAfter = async (time, modifier) => {
    const from = await editor.point(editor.block("MoveBy"), -2);
    if (modifier) await page.keyboard.down(modifier);
    await editor.hold(from, { x: (await editor.xOf(time)) - 2, y: from.y });
    await editor.settle();
    const guides = await page.locator(".guide").count();
    await page.mouse.up();
    if (modifier) await page.keyboard.up(modifier);
    const { duration } = (await editor.exported()).clips[0].tracks[0].action;
    await editor.keys("ControlOrMeta+z");
    return [duration, guides];
  };
  expect(await durationAfter(1.52)).toEqual([1.5071, 1]);
  expect(await durationAfter(2.19)).toEqual([2.2043, 1]);
  expect(await durationAfter(3.018)).toEqual([3, 1]);
  expect(await durationAfter(1.803)).toEqual([1.8, 0]);
  const [free, guides] = await durationAfter(1.525, "ControlOrMeta");
  expect([Math.abs(free - 1.525) < 0.006, guides]).toEqual([true, 0]);
});

test("the view scrolls when a drag nears its edge", async ({ editor, page }) => {
  const nodes = Array.from({ length: 40 }, (_, i) => ({ id: i ? `n${i}` : "a" }));
  await editor.open(move, { nodes });
  const view = await editor.timeline.boundingBox();
  await editor.hold(await editor.point(editor.block("MoveBy")), {
    x: view.x + view.width - 6,
    y: view.y + view.height - 6,
  });
  await expect(editor.timeline.getByRole("button", { name: "n39", exact: true })).toBeInViewport();
  await expect(editor.timeline.locator(".tick", { hasText: /^0 s$/ })).toHaveCount(0);
  await page.mouse.up();
  expect(await editor.tracks()).toEqual([expect.stringMatching(/^n39: Sequence\[DelayTime .*, MoveBy 1\]$/)]);
});

test("a level drag over the next block pushes it, and a container dropped on a selection wraps all of it", async ({
  editor,
}) => {
  await openOn(editor, sequence(move, turn));
  await editor.dragBy(await editor.point(editor.block("MoveBy")), 1);
  expect(await trackOfA(editor)).toBe("a: Sequence[DelayTime 1, MoveBy 1, RotateBy 1]");
  await editor.keys("Shift+ArrowDown");
  await editor.drop("Repeat", await editor.point(editor.block("RotateBy")));
  expect(await trackOfA(editor)).toBe("a: Sequence[DelayTime 1, Repeat×3[Sequence[MoveBy 1, RotateBy 1]]]");
});

test("a block that is stopped short says where it starts", async ({ editor, page }) => {
  await openOn(editor, sequence(move, turn));
  const from = await editor.point(editor.block("RotateBy"));
  await editor.hold(from, { x: await editor.xOf(0.5), y: from.y });
  await expect(editor.hint).toHaveText("No change: it stays at 1.00 s, as the block before it is in the way");
  await page.mouse.up();
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
});

test("after Ctrl+A, a drag by any block takes the containers along", async ({ editor }) => {
  await editor.open(sequence(spawn(turn, fade), delayTime(0.5), repeat(move, 3)));
  await editor.keys("ControlOrMeta+a");
  await expect(editor.block("Repeat")).toHaveAttribute("data-implied");
  await editor.drag(await editor.point(editor.block("MoveBy")), await editor.onRow("b", 2));
  expect(await editor.tracks()).toEqual([
    "b: Sequence[Spawn[RotateBy 1, FadeOut 1], DelayTime 0.5, Repeat×3[MoveBy 1]]",
  ]);
  await expect(editor.timeline.getByRole("treeitem", { selected: true })).toHaveText([/^Rotate/, /^Fade/, /^Move/]);
});
