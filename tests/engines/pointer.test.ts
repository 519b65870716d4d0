import { measure, newFigure, newPose, PointerSignals } from "@actionline/core/scene";
import fc from "fast-check";
import { expect, test } from "vitest";

const EVENTS = ["over", "out", "down", "up", "click"];
const signals = Object.fromEntries(EVENTS.map((event) => [event, event]));
const box = (id, more) => ({ id, kind: "rect", width: 100, height: 40, ...more });

function stage(...nodes) {
  const figures = new Map();
  const add = (node) => {
    figures.set(node.id, newFigure(node, newPose(node)));
    measure(figures.get(node.id), new Map());
    node.children?.forEach(add);
  };
  nodes.forEach(add);
  const on = Object.fromEntries(EVENTS.map((event) => [event, "s"]));
  const project = { version: 2, nodes, clips: [], machines: [{ name: "m", start: "s", states: [{ name: "s", on }] }] };
  const sent = [];
  const pointer = new PointerSignals(
    project,
    (id) => figures.get(id),
    (signal, node) => sent.push(`${node} ${signal}`),
  );
  return { pointer, pose: (id) => figures.get(id).pose, heard: () => sent.splice(0).join(", ") };
}

test("a release outside is no click, and one after coming back is", () => {
  const { pointer, heard } = stage(box("a", { signals }), box("b", { x: 200, signals }));
  pointer.down(1, [0, 0]);
  pointer.move(1, [200, 0]);
  expect(heard()).toBe("a over, a down");
  pointer.up(1, [200, 0]);
  expect(heard()).toBe("a up, a out, b over");
  pointer.down(1, [200, 0]);
  pointer.move(1, undefined);
  pointer.up(1, [210, 5]);
  pointer.remove(1);
  expect(heard()).toBe("b down, b up, b click, b out");
});

test("a group is where its children are drawn, and other nodes let the pointer through", () => {
  const children = [
    box("face"),
    box("ring", { kind: "ellipse", y: 100, height: 100 }),
    box("glow", { width: 900, opacity: 0 }),
    { id: "window", x: 200, width: 20, height: 20, clipChildren: true, children: [box("shine")] },
  ];
  const group = { id: "g", x: 500, rotation: 90, scaleX: 2, signals, children };
  const { pointer } = stage(group, box("cover", { x: 500, width: 2000, height: 2000 }));
  const at = (x, y) => pointer.nodeAt([500 + y, -2 * x]);
  expect([at(49, 19), at(0, 149), at(209, 0)]).toEqual(["g", "g", "g"]);
  expect([at(51, 0), at(45, 145), at(-300, 0), at(211, 0)]).toEqual(Array(4).fill(undefined));
});

test("a masked node takes the pointer only within its mask, which may be hidden and elsewhere in the tree", () => {
  const holder = { id: "holder", x: 40, children: [box("disc", { kind: "ellipse", width: 40, visible: false })] };
  const outside = box("outside", { mask: "disc", maskInverted: true, signals });
  const { pointer, pose } = stage(holder, outside, { id: "inside", mask: "disc", signals, children: [box("face")] });
  const at = (...points) => points.map((point) => pointer.nodeAt(point));
  expect(at([40, 0], [22, 18], [0, 0], [55, 0])).toEqual(["inside", "outside", "outside", undefined]);
  pose("holder").x = 0;
  expect(at([40, 0], [0, 0])).toEqual(["outside", "inside"]);
});

test("the front node takes the pointer, and the innermost takes a press", () => {
  const card = box("card", {
    width: 400,
    signals,
    children: [box("close", { signals }), box("tip", { x: 150, signals: { over: "over" } })],
  });
  const { pointer, pose, heard } = stage(box("back", { signals }), card);
  pointer.down(1, [0, 0]);
  pointer.up(1, [0, 0]);
  expect(heard()).toBe("card over, close over, close down, close up, close click");
  pointer.down(1, [150, 0]);
  expect(heard()).toBe("close out, tip over, card down");
  pose("close").drawOrder = -1;
  expect(pointer.nodeAt([0, 0])).toBe("card");
  pose("back").drawOrder = 1;
  expect(pointer.nodeAt([0, 0])).toBe("back");
});

test("under a still pointer a node may come and go, but one that only squashes keeps it", () => {
  const { pointer, pose, heard } = stage(box("a", { x: -300, signals }));
  const frame = (changes) => {
    Object.assign(pose("a"), changes);
    pointer.move(1, [49, 19]);
    return heard();
  };
  expect([frame({}), frame({ x: 0 }), frame({ scaleX: 0.5, y: -8 })]).toEqual(["", "a over", ""]);
  pointer.down(1, [49, 19]);
  pointer.up(1, [49, 19]);
  expect(heard()).toBe("a down, a up, a click");
  expect([frame({ x: -40 }), frame({ x: 0, y: 0, scaleX: 1 }), frame({ scaleX: 0 })]).toEqual([
    "a out",
    "a over",
    "a out",
  ]);
});

test.each([{ visible: false }, { removed: true }, { opacity: 0 }])("a press ends when its node gets %o", (gone) => {
  const { pointer, pose, heard } = stage({ id: "parent", children: [box("a", { signals })] });
  pointer.down(1, [0, 0]);
  Object.assign(pose("parent"), gone);
  pointer.move(1, [0, 0]);
  expect(heard()).toBe("a over, a down, a up, a out");
  pointer.up(1, [0, 0]);
  expect(heard()).toBe("");
});

test("whatever three fingers and the nodes do, each node hears whole visits and whole presses", () => {
  const step = fc.tuple(fc.constantFrom("move", "down", "up", "remove", "hide", "shift"), fc.nat(2), fc.nat(5));
  fc.assert(
    fc.property(fc.array(step, { size: "medium" }), (steps) => {
      const { pointer, pose, heard } = stage(
        box("a", { width: 300, signals, children: [box("b", { signals })] }),
        box("c", { x: 200, signals }),
      );
      for (const [what, id, place] of steps) {
        if (what === "hide") pose("abc"[id]).visible = place > 1;
        else if (what === "shift") pose("abc"[id]).x = place * 50;
        else pointer[what](id, place ? [place * 60 - 60, 0] : undefined);
      }
      for (const id of [0, 1, 2]) pointer.remove(id);
      const all = heard().split(", ");
      for (const node of "abc") {
        const own = all.filter((each) => each[0] === node).map((each) => each.slice(1));
        expect(own.join("")).toMatch(/^( over( down up( click)?)* out)*$/);
      }
    }),
    { seed: 17, numRuns: 300 },
  );
});
