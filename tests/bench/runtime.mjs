// The figures of docs/performance.md. Run by `npm run bench`, on the built package.
import { cpus } from "node:os";
import { getHeapSpaceStatistics } from "node:v8";
import * as core from "@actionline/core";
import { animators } from "./animators.mjs";
import { animatorsInEngines, inEngine, particles } from "./games.mjs";
import { goal, interleaved, median, milliseconds, round, scattered } from "./measure.mjs";
import { bundleOf } from "./size.mjs";
import { contenders, poseError, project } from "./workload.mjs";

const { createPlayer, loadProject, sequence, spawn, repeat, repeatForever, moveBy, moveTo, rotateBy, rotateTo } = core;
const NODES = 10_000;
const FRAMES = 20;
const newTarget = ({ x = 0, y = 0 }) => ({ x, y, rotation: 0, scaleX: 1, scaleY: 1, opacity: 255 });

function ours(source) {
  const loaded = loadProject(source);
  const objects = loaded.nodes.map(newTarget);
  const targets = Object.fromEntries(loaded.nodes.map(({ id }, i) => [id, objects[i]]));
  const player = createPlayer(loaded, { targets, onEvent() {} });
  return {
    duration: player.duration,
    seek: (t) => player.seek(t),
    step: (dt) => player.step(dt),
    read: (i) => objects[i],
  };
}

const text = JSON.stringify(project(NODES));
const builders = {
  ours: () => ours(text),
  gsap: () => contenders.gsap(NODES),
  anime: () => contenders.anime(NODES),
  floor: () => contenders.floor(NODES),
};
const each = (table, make) =>
  Object.fromEntries(Object.entries(table).map(([name, value]) => [name, make(value, name)]));

const { eased, jumpBy, bezierBy, fadeTo, reverseTime, animate, blink } = core;
const bob = repeatForever(sequence(moveBy(0.35, 0, 12, "SineInOut"), moveBy(0.35, 0, -12, "SineInOut")));
/** The tracks of one node, for what the workload does not exercise. */
const SHAPES = {
  "curves and frames": [
    repeatForever(
      sequence(
        jumpBy(0.5, 40, 0, 30, 2),
        spawn(bezierBy(0.6, [0, 50], [9, 50], [-40, 0]), blink(0.6, 2), animate(["a", "b", "c"], 0.2)),
      ),
    ),
  ],
  "RotateTo in nested loops": [
    repeatForever(sequence(repeat(sequence(rotateTo(0.1, 6), rotateTo(0.1, -6)), 3), rotateTo(0.4, 0))),
  ],
  "nested warps": [
    repeatForever(
      eased(
        sequence(moveBy(0.5, 50, 5), reverseTime(eased(sequence(fadeTo(0.3, 0), moveBy(0.4, 9, 9)), "QuadIn"))),
        "BackOut",
      ),
    ),
  ],
  "overlapping By moves": [bob, repeatForever(moveBy(1.1, 30, 5))],
  "overlapping To and By moves": [bob, repeatForever(sequence(moveTo(1.1, 200, 40), moveTo(0.9, 0, 0)))],
  "an event in every lap": [
    repeatForever(sequence(moveBy(0.7, 5, 5), core.delayTime({ random: [0.1, 0.5] }), core.callFunc("lap"))),
  ],
  "two loops fighting over rotation": [
    repeatForever(rotateBy(0.7, 90)),
    repeatForever(sequence(rotateTo(0.3, 10), core.delayTime(0.2))),
  ],
};

function memoryInUse() {
  gc();
  gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function building() {
  // Small ones stay alive, as other animations would in a game. Without any, a collection discards compiled code.
  const others = [ours(project(10)), contenders.gsap(10), contenders.anime(10)];
  const { gsap, anime } = builders;
  let parsed;
  const jobs = {
    "ours, from an object": () => ours(parsed),
    "ours, from text": builders.ours,
    gsap,
    anime,
  };
  const built = each(jobs, () => []);
  const shown = each(jobs, () => []);
  for (let i = 0; i < 7; i++) {
    for (const [name, build] of Object.entries(jobs)) {
      // A project that has played before would not be compiled again.
      parsed = JSON.parse(text);
      gc();
      let contender;
      const time = milliseconds(() => {
        contender = build();
      });
      built[name].push(time);
      shown[name].push(time + milliseconds(() => contender.step(1 / 60)));
      others[i % others.length].step(1 / 60);
    }
  }
  const medians = (times) => each(times, (list) => round(median(list)));
  const ms = medians(built);
  console.log("build, ms:", ms);
  console.log("build and the first frame, ms:", medians(shown));
  const peer = Math.min(ms.gsap, ms.anime);
  for (const name of ["ours, from an object", "ours, from text"]) {
    goal(`load and create (${name})`, `${round(ms[name] / peer)} × the faster peer's time`, ms[name] <= peer, "1 ×");
  }
}

function memory() {
  const loaded = loadProject(text);
  const targets = Object.fromEntries(loaded.nodes.map((node) => [node.id, newTarget(node)]));
  const before = memoryInUse();
  const player = createPlayer(loaded, { targets, onEvent() {} });
  const perNode = (memoryInUse() - before) / NODES;
  goal("memory", `${round(perNode)} bytes a node`, perNode <= 2000, "2,000");

  const young = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
  const rareEvent = repeatForever(sequence(core.delayTime(1e6), core.callFunc("tick")));
  const small = withTracks(1, rareEvent, repeatForever(moveBy(1, 0.5, 0.5)));
  const allocation = (what, contender) => {
    const allocated = (frames) => {
      gc();
      const start = young();
      stepMany(contender, frames);
      return young() - start;
    };
    // Every branch runs before the count, and the least of several counts leaves out the compiler's own work.
    for (let i = 0; i < 300; i++) contender.step(1 / 100);
    // Until the engine has optimised step(), which runs only once a frame, it boxes a few numbers in each call.
    stepMany(small, 200_000);
    const least = (frames) => Math.min(...Array.from({ length: 4 }, () => allocated(frames)));
    const perFrame = (least(210) - least(10)) / 200;
    goal(`allocation, ${what}`, `${round(perFrame)} bytes a frame`, Math.abs(perFrame) < 1, "none");
  };
  allocation("the workload", player);
  allocation("events that are not due", withTracks(1000, rareEvent, repeatForever(moveBy(1, 0.5, 0.5))));
  for (const name of ["curves and frames", "nested warps", "overlapping By moves"]) {
    allocation(name, withTracks(1000, ...SHAPES[name]));
  }
  const life = { random: [0.4, 0.6], link: "life" };
  const spark = spawn(core.launch(life, { random: [0, 360] }, 200, { gravity: 300, drag: 1 }), core.fadeOut(life));
  const tracks = [repeatForever(moveBy(1, 9, 0)), core.emit("t", spark, { each: 1e-3 })].map((action) => ({
    target: "a",
    action,
  }));
  const nodes = [{ id: "a" }, { id: "t" }];
  const emitter = createPlayer(
    loadProject({ format: "actionline", version: 2, nodes, clips: [{ name: "main", tracks }] }),
  );
  const trail = {
    step(dt) {
      emitter.step(dt);
      emitter.copyBatches();
    },
  };
  stepMany(trail, 50_000);
  allocation("a trail of 500 particles", trail);
  return targets;
}

function stepMany(contender, frames) {
  for (let i = 0; i < frames; i++) contender.step(1 / 600);
}

function checkPoses(all) {
  for (const [name, contender] of Object.entries(all)) {
    for (let i = 0; i < NODES; i += 37) {
      const error = poseError(contender.read(i), all.floor.read(i));
      if (!(error < (name === "ours" ? 1e-6 : 0.05))) throw new Error(`${name}: node ${i} is off by ${error}`);
    }
  }
}

const perNode = (ms, nodes = NODES) => each(ms, (time) => round((time * 1e6) / FRAMES / nodes));

function report(what, ns, wanted) {
  console.log(`${what}, ns a node:`, ns);
  const ratio = Math.min(ns.gsap, ns.anime) / ns.ours;
  const measured = `${round(ratio)} × the faster peer, ${round(ns.ours / ns.floor)} × the floor's time`;
  goal(what, measured, ratio >= wanted, `${wanted} ×`);
}

/** 15 rounds of these stay within the workload, so that no round plays finished nodes. */
const playFrames = (contender) => () => {
  for (let i = 0; i < FRAMES; i++) contender.step(1 / 60);
};

function playing() {
  const all = each(builders, (build) => build());
  const { duration } = all.floor;
  const ns = perNode(interleaved(each(all, playFrames), 13));
  report("play", ns, 8);
  goal("play", `${round(ns.ours / ns.floor)} × the floor's time`, ns.ours <= 4 * ns.floor, "4 ×");
  checkPoses(all);

  const times = scattered(FRAMES, duration * 0.9);
  const seek = (contender) => () => {
    for (const time of times) contender.seek(time);
  };
  report("random seek", perNode(interleaved(each(all, seek), 7)), 10);
  checkPoses(all);
}

function withTracks(count, ...actions) {
  const nodes = Array.from({ length: count }, (_, i) => ({ id: `n${i}` }));
  const tracks = nodes.flatMap(({ id }) => actions.map((action) => ({ target: id, action })));
  return ours({ format: "actionline", version: 1, nodes, clips: [{ name: "main", tracks }] });
}

const seeking = (contender, times) => () => {
  for (let i = 0; i < times.length; i++) contender.seek(times[i]);
};

function scaling() {
  const SEEKS = 50_000;
  const blocks = (count) => {
    const children = Array.from({ length: count }, (_, i) => (i % 2 ? moveBy(0.1, 3, i % 5) : rotateBy(0.2, 10)));
    const contender = withTracks(1, { type: "Sequence", children });
    return seeking(contender, scattered(SEEKS, contender.duration));
  };
  const long = interleaved({ few: blocks(100), many: blocks(10_000) }, 9);
  goal("seek in 10,000 blocks", `${round(long.many / long.few)} × 100 blocks`, long.many <= 3 * long.few, "3 ×");

  const lap = sequence(moveBy(0.1, 0.1, 0), moveBy(0.2, 0.2, 0), rotateTo(0.3, 45));
  for (const loop of [repeat(lap, 2e6), repeatForever(lap)]) {
    const contender = withTracks(1, loop);
    const around = (laps) =>
      seeking(
        contender,
        scattered(SEEKS, 2.4).map((time) => time + laps * 0.6),
      );
    const { near, far } = interleaved({ near: around(10), far: around(1e6) }, 9);
    contender.seek(1e6 * 0.6);
    const drift = Math.abs(contender.read(0).x - 300_000);
    goal(
      `${loop.type}, lap 1,000,000`,
      `${round(far / near)} × lap 10, off by ${round(drift)} px`,
      far <= 3 * near && drift < 1e-6,
      "3 ×",
    );
  }
}

function otherShapes() {
  const COUNT = 1000;
  for (const [name, actions] of Object.entries(SHAPES)) {
    const [played, sought] = [withTracks(COUNT, ...actions), withTracks(COUNT, ...actions)];
    const ms = interleaved({ play: playFrames(played), seek: seeking(sought, scattered(FRAMES, 10)) }, 15);
    console.log(`${name}, ns a node:`, perNode(ms, COUNT));
  }
}

function manager() {
  const { nodes, clips } = project(NODES);
  const manager = new core.ActionManager();
  const objects = nodes.map(newTarget);
  const starting = milliseconds(() => {
    for (const [i, object] of objects.entries()) manager.run(object, clips[0].tracks[i].action);
  });
  const { gsap, anime, floor } = builders;
  const all = {
    ours: { step: (dt) => manager.update(dt), read: (i) => objects[i] },
    gsap: gsap(),
    anime: anime(),
    floor: floor(),
  };
  const ns = perNode(interleaved(each(all, playFrames), 13));
  checkPoses(all);
  console.log("ActionManager.run, ns a node:", round((starting * 1e6) / NODES));
  report("ActionManager.update", ns, 3);
}

/** Ten times the actions on one property: starting them, a second of updates, and their ends. */
function crowding() {
  const kinds = {
    "By moves": (i) => moveBy(0.5 + (i % 40) / 100, 1, 0),
    "To moves": (i) => moveTo(0.5 + (i % 40) / 100, i, 0),
    fades: (i) => fadeTo(0.5 + (i % 40) / 100, i % 255),
    loops: (i) => repeatForever(rotateBy(0.1 + (i % 4) / 10, i)),
  };
  for (const [name, actionOf] of Object.entries(kinds)) {
    const growth = (count, isCrowded) => {
      const job = (size) => () => {
        const [manager, target] = [new core.ActionManager(), newTarget({})];
        for (let i = 0; i < size; i++) manager.run(isCrowded ? target : newTarget({}), actionOf(i));
        for (let frame = 0; frame < 60; frame++) manager.update(1 / 60);
      };
      const { few, many } = interleaved({ few: job(count), many: job(10 * count) }, 5 + 2000 / count);
      return round(many / few);
    };
    // Thousands of runs outlive the young heap wherever they play, which the last figure shows.
    const [large, apart, small] = [growth(1000, true), growth(1000, false), growth(100, true)];
    const measured = `${small} × the time; 1,000 to 10,000: ${large} ×, and ${apart} × on an object each`;
    goal(`100 to 1,000 ${name} on one property`, measured, small <= 13, "about 10 ×");
  }
}

/** Last, because the engine then takes plans and items for long-lived, which slows every later build. */
function linkedNodes() {
  const linked = JSON.parse(text);
  linked.clips[0].tracks.push({ target: "n0", action: core.targeted("n1", core.show()) });
  const whole = JSON.parse(text);
  whole.nodes = [{ id: "all", children: whole.nodes }];
  whole.clips[0].tracks.push({ target: "all", action: core.stagger(0, core.show()) });
  for (const [what, source] of Object.entries({ "one other node": linked, "every node": whole })) {
    const copies = Array.from({ length: 5 }, () => structuredClone(source));
    const ms = interleaved({ ours: () => ours(copies.pop()), gsap: builders.gsap }, 3);
    console.log(`build when the last track reaches ${what}, ms:`, each(ms, round));
  }
}

async function size() {
  const { gzipped } = await bundleOf(["loadProject", "createPlayer"]);
  const managed = await bundleOf(["ActionManager", "sequence", "moveBy"]);
  console.log("ActionManager and two builders, bytes:", managed.gzipped);
  console.log("loadProject + createAnimator, bytes:", (await bundleOf(["loadProject", "createAnimator"])).gzipped);
  goal("loadProject + createPlayer", `${gzipped} bytes, minified and gzipped`, gzipped <= 18_053, "18,053");
}

const [pixi, phaser] = ["pixi", "phaser"].map((engine) => () => inEngine(engine));
const parts = {
  pixi,
  phaser,
  building,
  memory,
  playing,
  scaling,
  otherShapes,
  manager,
  crowding,
  animators,
  animatorsInEngines,
  particles,
  linkedNodes,
  size,
};
const chosen = process.argv.slice(2);
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const [name, part] of Object.entries(parts)) if (!chosen.length || chosen.includes(name)) await part();
