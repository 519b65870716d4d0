// The figures of docs/performance.md. Run by `npm run bench`, on the built package.
import { cpus } from "node:os";
import { getHeapSpaceStatistics } from "node:v8";
import * as core from "@actionline/core";
import { goal, interleaved, median, milliseconds, scattered } from "./measure.mjs";
import { bundleOf } from "./size.mjs";
import { contenders, poseError, project } from "./workload.mjs";

const { createPlayer, loadProject, sequence, spawn, repeat, repeatForever, moveBy, moveTo, rotateBy, rotateTo } = core;
const NODES = 10_000;
const FRAMES = 20;
const round = (value) => Number(value.toPrecision(3));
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

function memoryInUse() {
  gc();
  gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function building() {
  for (const name of ["gsap", "anime"]) contenders[name](10);
  const times = each(builders, () => []);
  for (let i = 0; i < 3; i++) {
    for (const [name, build] of Object.entries(builders)) {
      gc();
      times[name].push(milliseconds(build));
    }
  }
  const ms = each(times, (list) => round(median(list)));
  console.log("build, ms:", ms);
  const peer = Math.min(ms.gsap, ms.anime);
  goal("parse, load and create", `${round(peer / ms.ours)} × the faster peer`, ms.ours <= peer, "at least 1 ×");
}

function memory() {
  const loaded = loadProject(text);
  const targets = Object.fromEntries(loaded.nodes.map((node) => [node.id, newTarget(node)]));
  const before = memoryInUse();
  const player = createPlayer(loaded, { targets, onEvent() {} });
  const perNode = (memoryInUse() - before) / NODES;
  goal("memory", `${round(perNode)} bytes a node`, perNode <= 2000, "2,000");

  const young = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
  const allocated = (frames) => {
    gc();
    const start = young();
    for (let i = 0; i < frames; i++) player.step(1 / 600);
    return young() - start;
  };
  for (let i = 0; i < 5; i++) allocated(200);
  const perFrame = (allocated(1010) - allocated(10)) / 1000;
  goal("allocation", `${round(perFrame)} bytes a frame`, Math.abs(perFrame) < 1, "none");
  return targets;
}

function playing() {
  const all = each(builders, (build) => build());
  const { duration } = all.floor;
  const checkPoses = () => {
    for (const [name, contender] of Object.entries(all)) {
      for (let i = 0; i < NODES; i += 37) {
        const error = poseError(contender.read(i), all.floor.read(i));
        if (!(error < (name === "ours" ? 1e-6 : 0.05))) throw new Error(`${name}: node ${i} is off by ${error}`);
      }
    }
  };
  const perNode = (ms) => each(ms, (time) => round((time * 1e6) / FRAMES / NODES));
  const report = (what, ns, wanted) => {
    console.log(`${what}, ns a node:`, ns);
    const ratio = Math.min(ns.gsap, ns.anime) / ns.ours;
    goal(
      what,
      `${round(ratio)} × the faster peer, ${round(ns.ours / ns.floor)} × the floor's time`,
      ratio >= wanted,
      `${wanted} ×`,
    );
  };

  // 15 rounds of 20 frames stay within the animation, so that no round plays finished nodes.
  const play = (contender) => () => {
    for (let i = 0; i < FRAMES; i++) contender.step(1 / 60);
  };
  report("play", perNode(interleaved(each(all, play), 13)), 8);
  checkPoses();

  const times = scattered(FRAMES, duration * 0.9);
  const seek = (contender) => () => {
    for (const time of times) contender.seek(time);
  };
  report("random seek", perNode(interleaved(each(all, seek), 7)), 10);
  checkPoses();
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
  const { eased, jumpBy, bezierBy, fadeTo, reverseTime, animate, blink } = core;
  const bob = repeatForever(sequence(moveBy(0.35, 0, 12, "SineInOut"), moveBy(0.35, 0, -12, "SineInOut")));
  const shapes = {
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
    "two loops fighting over rotation": [
      repeatForever(rotateBy(0.7, 90)),
      repeatForever(sequence(rotateTo(0.3, 10), core.delayTime(0.2))),
    ],
  };
  for (const [name, actions] of Object.entries(shapes)) {
    const [played, sought] = [withTracks(COUNT, ...actions), withTracks(COUNT, ...actions)];
    const play = () => {
      for (let i = 0; i < FRAMES; i++) played.step(1 / 60);
    };
    const ms = interleaved({ play, seek: seeking(sought, scattered(FRAMES, 10)) }, 15);
    console.log(
      `${name}, ns a node:`,
      each(ms, (time) => round((time * 1e6) / FRAMES / COUNT)),
    );
  }

  const manager = new core.ActionManager();
  const { nodes, clips } = project(COUNT);
  const starting = milliseconds(() => {
    for (const [i, node] of nodes.entries()) manager.run(newTarget(node), clips[0].tracks[i].action);
  });
  const update = () => {
    for (let i = 0; i < FRAMES; i++) manager.update(1 / 60);
  };
  const ms = interleaved({ update }, 13);
  console.log("the workload in an ActionManager, ns a node:", {
    run: round((starting * 1e6) / COUNT),
    update: round((ms.update * 1e6) / FRAMES / COUNT),
  });
}

async function size() {
  const { gzipped } = await bundleOf("loadProject", "createPlayer");
  goal("loadProject + createPlayer", `${gzipped} bytes, minified and gzipped`, gzipped <= 15_000, "15,000");
}

const parts = { building, memory, playing, scaling, otherShapes, size };
const chosen = process.argv.slice(2);
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const [name, part] of Object.entries(parts)) if (!chosen.length || chosen.includes(name)) await part();
