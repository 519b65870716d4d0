import * as A from "@actionline/core";
import { inNewestVersion, inOldestVersion, jsonSchema, replay, saveProject } from "@actionline/core/authoring";
import { lintClip } from "@actionline/core/lint";
import { describe, expect, test, vi } from "vitest";
import { Formulas } from "../../../core/src/math/formulas";
import { templatesOf } from "../../../core/src/model/copies";
import { playProject, projectWith } from "../helpers";

const nodes = [
  { id: "a", x: 100, y: 50 },
  { id: "dot", x: 7, opacity: 200 },
  { id: "pair", children: [{ id: "left", x: -5 }] },
];
const fileOf = (tracks, more = {}) => projectWith(tracks, { version: 2, nodes, ...more });
const play = (tracks, options = {}) => playProject(fileOf(tracks), options);
const between = (low, high, link?) => ({ random: [low, high], link });
const fade = A.fadeOut(1);
const stream = (child = fade, each = 0.25) => A.emit("dot", child, { each });
const column = (copies, field) => copies.map((copy) => copy[field]);
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 6));

function copiesAt(player, time, id = "a") {
  player.seek(time);
  return player.copies(id);
}

describe("a player", () => {
  test("lists copies oldest first, each where its node was at its birth", () => {
    const player = play([A.moveBy(2, 200, 0), A.emit("dot", fade, { count: 6, each: 0.25 })]);
    const copies = copiesAt(player, 1.1);
    expect([player.duration, column(copies, "index")]).toEqual([2.25, [1, 2, 3, 4]]);
    expect(column(copies, "x")).toEqual(near([125, 150, 175, 200]));
    expect(column(copies, "opacity")).toEqual(near([30, 80, 130, 180]));
    expect(copies[0]).toMatchObject({ y: 50, template: "dot", age: expect.closeTo(0.85), visible: true });
    expect([copiesAt(player, 2.25), player.copies("dot"), player.pose("dot").opacity]).toEqual([[], [], 200]);
    expect(() => player.copies("dto")).toThrow('did you mean "dot"');
  });

  test("takes the template's pose from the game, and leaves a trail when the game moves the node", () => {
    const targets = { a: { x: 1, y: 2 }, dot: { scaleX: 3, visible: false } };
    const player = play(stream(), { targets });
    player.step(0.3);
    targets.a.x = 40;
    player.step(0.5);
    expect(column(player.copies("a"), "x")).toEqual([1, 1, 40, 40]);
    expect(player.copies("a")[0]).toMatchObject({ scaleX: 3, visible: true });
    expect(targets.dot).toEqual({ scaleX: 3, visible: false });
  });

  test("gives the same bits by any way to a time", () => {
    const life = between(0.3, 1, "life");
    const tracks = [
      A.repeatForever(A.jumpBy(0.7, 30, 0, 50, 1)),
      stream(A.spawn(A.launch(life, between(0, 360), 99, { drag: 2 }), A.fadeOut(life, "SineIn")), 0.02),
    ];
    const [sought, stepped] = [play(tracks), play(tracks)];
    for (let frame = 0; frame < 200; frame++) {
      stepped.step(1 / 64);
      stepped.copyBatches();
    }
    copiesAt(sought, 3.3);
    expect(copiesAt(sought, stepped.time)).toEqual(stepped.copies("a"));
    expect(sought.copies("a").length).toBeGreaterThan(20);
  });

  test("works out only the copies that may be alive, however late the time", () => {
    const player = play(stream(A.sequence(A.fadeOut(between(0.5, 1)), A.callFunc("gone")), 0.01));
    const run = vi.spyOn(Formulas.prototype, "run");
    const work = (time) => {
      run.mockClear();
      player.seek(time);
      player.step(0.02);
      return run.mock.calls.length;
    };
    const [early, late] = [work(2), work(3600)];
    run.mockRestore();
    expect([early > 100, Math.abs(late - early) < 5, player.copies("a").at(-1).index]).toEqual([true, true, 360_002]);
  });

  test.each([
    [
      "linked lives",
      A.sequence(
        A.moveBy(0, between(-9, 9), 0),
        A.spawn(
          A.launch(between(1, 2, "l"), 0, 9),
          A.moveBy(between(1, 2, "l"), 5, 5, "QuadIn"),
          A.fadeOut(between(1, 2, "l")),
        ),
      ),
    ],
    [
      "a random Speed",
      A.speed(A.sequence(A.scaleFrom(0.2, 0, 0), A.repeat(A.rotateBy(0.2, 9), between(1, 4)), fade), between(0.5, 2)),
    ],
    [
      "a RemoveSelf",
      A.spawn(A.repeatForever(A.rotateBy(between(0.2, 0.4), 9)), A.sequence(A.fadeOut(between(1, 2)), A.removeSelf())),
    ],
    [
      "an Emit",
      A.sequence(A.launch(between(1, 2), 0, 9), A.emit("pair", A.fadeOut(between(1, 2)), { count: between(2, 5) })),
    ],
  ])("compiles a child with %s once for all copies", (_, child) => {
    const player = play(stream(child, 0.05));
    const compiled = vi.spyOn(player.instance.clip.emitters[0], "compileCopy");
    expect([copiesAt(player, 5).length > 10, compiled.mock.calls.length]).toEqual([true, 0]);
  });

  test("another seed or parameter gives other copies, and a restart the same", () => {
    const file = fileOf(A.emit("dot", A.moveBy(1, between(0, 99), { param: "up" }), { count: 2 }), {
      params: { up: 10 },
    });
    const player = playProject(file);
    const first = copiesAt(player, 0.5);
    player.restart({ seed: 1, params: { up: 20 } });
    expect(copiesAt(player, 0.5)[0]).toMatchObject({ y: 60, x: expect.not.closeTo(first[0].x) });
    player.restart({ seed: 0, params: { up: 10 } });
    expect(copiesAt(player, 0.5)).toEqual(first);
  });

  test("the trail of a copy that is removed finishes its life", () => {
    const rocket = A.spawn(A.emit("pair", fade, { each: 0.25 }), A.sequence(A.moveBy(0.6, 0, 60), A.removeSelf()));
    const player = play(A.emit("dot", rocket, { count: 1 }));
    expect([player.duration, copiesAt(player, 0.9)]).toEqual([1.6, []]);
    expect(column(player.copies("dot"), "y")).toEqual(near([50, 75, 100]));
    expect(player.copies("dot")[0].children.left.x).toBe(-5);
  });

  test("a copy that flies to an edge of the screen gets there, wherever its node and its template lie", () => {
    const nested = [{ id: "hud", x: 300, scaleX: 2, children: [{ id: "a", x: 10 }] }, { id: "dot" }];
    const flies = A.sequence(A.moveTo(0, { builtin: "screenRight" }, undefined), fade);
    const rightOf = (space) => {
      const player = playProject(fileOf(A.emit("dot", flies, { count: 1, space }), { nodes: nested }));
      player.resize(1280, 640);
      return player.copies("a")[0].x;
    };
    expect([rightOf("world"), rightOf("node")]).toEqual(near([(1120 - 300) / 2, (1120 - 320) / 2]));
  });

  test("a copy of a text has its own letters, text and numbers", () => {
    const label = [{ id: "a" }, { id: "dot", kind: "text", text: "+5", score: 2 }];
    const child = A.spawn(
      A.staggerText("letters", 0.5, A.moveBy(1, 0, 10)),
      A.tween(1, "score", undefined, 4),
      A.setText("+6"),
    );
    const [copy] = copiesAt(playProject(fileOf(A.emit("dot", child, { count: 1 }), { nodes: label })), 0.75);
    expect(copy).toMatchObject({
      score: 3.5,
      text: "+6",
      children: { "dot.letters[0]": { y: 7.5 }, "dot.letters[1]": { y: 2.5 } },
    });
  });

  test("fires each copy's events once, in time order", () => {
    const player = play(
      A.emit("dot", A.sequence(A.delayTime({ builtin: "index", times: -0.3, plus: 1 }), A.sound("pop")), {
        count: 3,
        each: 0.1,
      }),
    );
    for (let frame = 0; frame < 70; frame++) player.step(1 / 60);
    expect([column(player.fired, "index"), column(player.fired, "time"), player.done]).toEqual([
      [2, 1, 0],
      near([0.6, 0.8, 1]),
      true,
    ]);
    expect(player.fired[0]).toMatchObject({ event: "sound", target: "a", data: { asset: "pop", volume: 1 } });
  });
});

describe("refusals", () => {
  test.each([
    [A.emit("dot", fade), /action\.each: must be above 0 where there is no count/],
    [A.emit("dto", fade, { count: 1 }), /action\.template: unknown node "dto".*did you mean "dot"/],
    [
      A.emit("dot", A.targeted("a", fade), { count: 1 }),
      /action\.child: a copy's actions run on "dot" and its children, not on "a"/,
    ],
    [A.emit("dot", A.follow("dot"), { count: 1 }), /child\.type: a copy cannot Follow/],
    [
      A.emit("dot", A.fadeOut(between(1, 2)), { count: 1e15 }),
      /action: this Emit would have .* past the limit of 100000 copies/,
    ],
    [stream(fade, 1e-300), /action: this Emit would have .* past the limit/],
    [A.emit("pair", fade, { count: 50_001 }), /100002 alive/],
    [A.emit("dot", A.emit("dot", fade, { count: 1000 }), { count: 1000 }), /past the limit of 100000 copies/],
    [A.reverseTime(stream()), /cannot hold an endless action/],
  ])("on loading, %#", (action, reason) => {
    expect(() => A.loadProject(fileOf(action))).toThrow(reason);
  });

  test("a seek past the limit names the block, and leaves the player where it was", () => {
    const player = play(stream(A.repeatForever(A.rotateBy(1, 9))));
    player.seek(1);
    expect(() => player.seek(1e9)).toThrow(
      'Emit at $.clips[0].tracks[0].action, on "a", goes past the limit of 100000 copies',
    );
    expect([player.time, player.copies("a").length]).toEqual([1, 5]);
  });

  test("a step past the limit on events is refused", () => {
    expect(() => play(stream(A.callFunc("born"))).step(1e12)).toThrow("past the limit of 1000000 events");
  });

  test("the manager and a version 1 file refuse it by name", () => {
    const run = () =>
      new A.ActionManager().run({}, A.sequence(A.emit("dot", fade, { count: 1 })), { targets: { dot: {} } });
    expect(run).toThrow("$.action.children[0]: the manager has nowhere to draw an Emit's copies");
    expect(() => A.loadProject({ ...fileOf(stream()), version: 1 })).toThrow('Emit needs "version": 2');
  });
});

describe("an animator", () => {
  const clips = [
    { name: "walk", tracks: [{ target: "a", action: A.moveBy(2, 200, 0) }] },
    { name: "hop", tracks: [{ target: "a", action: A.jumpBy(0.5, 0, 0, 80, 1) }] },
    { name: "pop", loop: true, tracks: [{ target: "a", action: A.emit("dot", fade, { count: 2 }) }] },
    {
      name: "orbit",
      tracks: [{ target: "a", action: A.emit("dot", A.repeatForever(A.rotateBy(1, 9)), { count: 2 }) }],
    },
  ];
  const project = A.loadProject(fileOf(stream(A.sequence(fade, A.callFunc("gone")), 0.07), { clips }));

  test("lets the copies of a replaced clip finish their lives, with no more births or events", () => {
    const onEvent = vi.fn();
    const animator = A.createAnimator(project, { onEvent });
    animator.play("main");
    animator.step(0.14);
    const before = animator.copies("a");
    animator.play("walk");
    expect([before.length, animator.copies("a")]).toEqual([3, before]);
    animator.step(0.9);
    expect(column(animator.copies("a"), "age")).toEqual(near([0.97, 0.9]));
    animator.step(0.2);
    expect([animator.copies("a"), onEvent.mock.calls, animator.emitting.particles.plays]).toEqual([[], [], []]);
  });

  test("begins no burst in the lap that a queued clip takes, and ends copies that never would", () => {
    const animator = A.createAnimator(project);
    animator.play("pop");
    animator.queue("orbit");
    animator.step(1.1);
    expect(column(animator.copies("a"), "opacity")).toEqual([200, 200]);
    animator.clear();
    expect(animator.copies("a")).toEqual([]);
  });

  const inputs = [
    { time: 0, play: "main", layer: "smoke" },
    { time: 0, play: "walk" },
    { time: 0.5, play: "hop", mix: 0.3 },
    { time: 0.6, play: "walk", layer: "wind", additive: true, mix: 0.2 },
    { time: 0.9, clear: "wind", mix: 0.25 },
  ];

  test("bears each copy where the mix had the node at that time", () => {
    const shown = replay(project, inputs);
    shown.seek(1.2);
    const copies = shown.copies("a");
    const poses = copies.map(({ index }) => {
      shown.seek(index * 0.07);
      return shown.pose("a");
    });
    expect(copies).toHaveLength(15);
    expect([column(copies, "x"), column(copies, "y")]).toEqual([near(column(poses, "x")), near(column(poses, "y"))]);
  });

  test("a replay shows the same copies after going back to a checkpoint", () => {
    const many = Array.from({ length: 120 }, (_, n) => ({
      time: 0.11 * n,
      play: ["walk", "hop", "main"][n % 3],
      mix: 0.2,
    }));
    const [back, forward] = [0, 1].map(() => replay(project, [inputs[0], ...many]));
    back.seek(13);
    for (const time of [0.3, 3.5, 3.8, 5.2, 7.3, 10.6]) {
      back.seek(13);
      back.seek(time);
      forward.seek(time);
      for (const field of ["index", "x", "y"])
        expect(column(back.copies("a"), field)).toEqual(near(column(forward.copies("a"), field)));
    }
  });

  test("follows the game's object", () => {
    const a = { x: 0, y: 0 };
    const animator = A.createAnimator(project, { targets: { a } });
    animator.play("main");
    animator.step(0.1);
    a.x = 30;
    animator.step(0.05);
    expect(column(animator.copies("a"), "x")).toEqual([0, 0, 30]);
    animator.stop();
    expect(animator.copies("a")).toEqual([]);
  });
});

describe("tools", () => {
  test("a template is found through a Clip's targets", () => {
    const clips = [{ name: "inner", tracks: [{ target: "a", action: stream() }] }];
    const file = fileOf({ target: "pair", action: A.stagger(0, A.clip("inner", { targets: { dot: "" } })) }, { clips });
    expect([...templatesOf(A.loadProject(file))].sort()).toEqual(["dot", "left"]);
  });

  test("a link makes a file version 2, and in version 1 is a field of the user's own", () => {
    const linked = projectWith(A.moveBy(1, between(0, 9, "k"), between(0, 9, "k")));
    const [old, now] = [inNewestVersion(linked), { ...linked, version: 2 }].map((file) => playProject(file).at(1));
    expect([old.y, old.x === old.y, now.x === now.y]).toEqual([playProject(linked).at(1).y, false, true]);
    expect([
      inOldestVersion(inNewestVersion(linked)),
      JSON.parse(saveProject({ ...linked, version: 2 })).version,
    ]).toEqual([linked, 2]);
    expect(JSON.stringify(jsonSchema())).toContain('"link"');
  });

  const chosen = A.ifElse({ param: "p", is: ">", value: between(0, 2) }, fade, A.rotateBy(1, 9));
  test.each([
    [stream(A.moveBy(1, { builtin: "index" }, 0)), []],
    [stream(A.hide()), [/its child has no length/]],
    [A.emit("dot", fade, { count: 0 }), [/its count is 0/]],
    [stream(A.repeatForever(A.rotateBy(1, 9))), [/may never end.*after 25000 s/]],
    [stream(A.sequence(A.place(between(-9, 9), 0), fade)), [/use a MoveBy of no duration/]],
    [A.emit("pair", A.fadeIn(1), { count: 1 }), [/Use FadeFrom/]],
    [stream(chosen, 0.001), [/compiles each copy by itself/]],
    [[stream(), { target: "dot", action: A.rotateBy(1, 9) }], [/"dot" is an Emit's template/]],
  ])("lint %#", (tracks, expected) => {
    const warnings = lintClip(A.loadProject(fileOf(tracks, { params: { p: 1 } })), "main");
    expect(column(warnings, "message")).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  test("lint says that a copy is neither masked nor clipped inside", () => {
    const cut = { id: "dot", clipChildren: true, children: [{ id: "shine", mask: "a" }] };
    const warnings = lintClip(A.loadProject(fileOf(stream(), { nodes: [nodes[0], cut] })), "main");
    expect(column(warnings, "message").join()).toMatch(/without the clipping of "dot" or the mask of "shine"/);
  });
});
