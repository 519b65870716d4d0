// The rules of an engine's clock. cocos.test.ts runs these on a stand-in, and engine-clock.spec.ts in PixiJS and Phaser.
import {
  callFunc,
  delayTime,
  loadProject,
  moveBy,
  repeatForever,
  sequence,
  spawn,
  stagger,
  targeted,
} from "@actionline/core";

/** An engine gives `bindClip(project, options)`, `object(parent)`, `xOf(object)`, `tick(seconds)` and `reported`. */
export function gameOn(engine) {
  const started = [];
  return {
    ...engine,
    xOf: (object) => Math.round(engine.xOf(object) * 1e6) / 1e6 + 0,
    /** Plays tracks, given by node, on objects. */
    play(tracks, targets, { params: defaults, markers, given, ...options } = {}) {
      const list = Object.entries(tracks).map(([target, action]) => ({ target, action }));
      const clips = [{ name: "main", tracks: list, params: defaults, markers }];
      const project = loadProject({ format: "actionline", version: 1, nodes: [{ id: "a" }, { id: "b" }], clips });
      started.push(engine.bindClip(project, { targets, params: given, origin: { x: 0, y: 0 }, ...options }));
      return started.at(-1);
    },
    frames(count) {
      for (let frame = 0; frame < count; frame++) engine.tick(1 / 16);
    },
    stopAll() {
      for (const playback of started.splice(0)) playback.stop();
    },
  };
}

/** 1,000 px a second, so that x is the time in milliseconds. */
const walk = (seconds) => moveBy(seconds, 1000 * seconds, 0);
const walkThen = (seconds, event = "end") => sequence(walk(seconds), callFunc(event));
const stateOf = (promise) => Promise.race([promise, Promise.resolve("pending")]);

/** Each is a title, what the game does, and what that gives. A frame is 62.5 ms. */
export const CLOCK_CASES = [
  [
    "a clip that a handler starts gets exactly the rest of the frame",
    ({ play, object, frames, xOf }) => {
      const [a, b] = [object(), object()];
      play({ a: walkThen(0.1) }, { a }, { onEvent: () => play({ b: walk(1) }, { b }) });
      frames(2);
      return [xOf(a), xOf(b)];
    },
    [100, 25],
  ],
  ...[0.007, 0.0625, 0.3].map((length) => [
    `clips of ${length} s, each started by the last, neither gain nor lose time`,
    ({ play, object, frames, xOf }) => {
      const a = object();
      const next = () => play({ a: walkThen(length) }, { a }, { onEvent: next });
      next();
      frames(33);
      return xOf(a);
    },
    2062.5,
  ]),
  [
    "a short clip that restarts itself goes round within the frame",
    ({ play, object, frames, xOf }) => {
      const a = object();
      let laps = 0;
      const playback = play({ a: walkThen(0.01) }, { a }, { onEvent: () => ++laps && playback.restart() });
      frames(2);
      return [laps, xOf(a)];
    },
    [12, 5],
  ],
  [
    "a clip of no length that restarts itself is stopped and reported, and the others play on",
    ({ play, object, frames, xOf, reported }) => {
      const [a, b] = [object(), object()];
      const spinning = play({ a: callFunc("again") }, { a }, { onEvent: () => spinning.restart() });
      play({ b: walk(1) }, { b });
      frames(2);
      return [spinning.done, xOf(b), reported.splice(0)];
    },
    [true, 125, ["this step goes past the limit of 1000000 events"]],
  ],
  [
    "handlers of several clips are called in the order of their times, and see their own moment",
    ({ play, object, frames, xOf }) => {
      const heard = [];
      for (const [name, speed] of Object.entries({ slow: 1, fast: 2 })) {
        const a = object();
        const steps = sequence(walkThen(0.03, name), walkThen(0.02, name), walk(1));
        play({ a: steps }, { a }, { speed, onEvent: ({ event }) => heard.push(`${event} ${xOf(a)}`) });
      }
      frames(1);
      return heard;
    },
    ["fast 30", "fast 50", "slow 30", "slow 50"],
  ],
  [
    "a pause in a handler holds at that event, and later events wait",
    ({ play, object, frames, xOf }) => {
      const [a, heard] = [object(), []];
      const onEvent = ({ event }) => heard.push(event) === 1 && (playback.speed = 0);
      const playback = play(
        { a: sequence(walkThen(0.01, "wait"), walkThen(0.01, "later"), walk(1)) },
        { a },
        { onEvent },
      );
      frames(3);
      const held = [playback.time, xOf(a), `${heard}`];
      playback.speed = 1;
      frames(1);
      return [held, xOf(a), `${heard}`];
    },
    [[0.01, 10, "wait"], 72.5, "wait,later"],
  ],
  [
    "a handler stops, pauses, speeds up or takes over from another clip at its own moment",
    ({ play, object, frames, xOf }) => {
      const objects = [object(), object(), object(), object()];
      const [stopped, paused, faster] = objects.map((a) => play({ a: walk(1) }, { a }));
      const onEvent = () => {
        stopped.stop();
        paused.speed = 0;
        faster.speed = 2;
        play({ a: moveBy(1, -1000, 0) }, { a: objects[3] });
      };
      play({ a: walkThen(0.02) }, { a: object() }, { onEvent });
      frames(1);
      return objects.map(xOf);
    },
    [20, 20, 105, -22.5],
  ],
  [
    "a handler that throws is reported, and nothing stops",
    ({ play, object, frames, xOf, reported }) => {
      const [a, b] = [object(), object()];
      const onEvent = ({ event }) => {
        throw new Error(event);
      };
      play({ a: sequence(walkThen(0.01, "one"), walkThen(0.01, "two"), walk(1)) }, { a }, { onEvent });
      play({ b: walk(1) }, { b });
      frames(2);
      return [xOf(a), xOf(b), reported.splice(0)];
    },
    [125, 125, ["one", "two"]],
  ],
  [
    "a destroyed object's track stops, with its events and what it does to others",
    async ({ play, object, frames, xOf }) => {
      const [a, b, heard] = [object(), object(), []];
      const beat = repeatForever(sequence(delayTime(0.05), callFunc("beat")));
      const tracks = { a: spawn(beat, targeted("b", walk(9))), b: sequence(delayTime(0.2), callFunc("own")) };
      const playback = play(tracks, { a, b }, { onEvent: ({ event }) => heard.push(event) });
      frames(1);
      a.destroy();
      frames(5);
      return [heard, xOf(b), await stateOf(playback.finished)];
    },
    [["beat", "own"], 62.5, false],
  ],
  [
    "an object that a handler destroys fires nothing more in that frame",
    async ({ play, object, frames }) => {
      const [a, heard] = [object(), []];
      const onEvent = ({ event }) => heard.push(event) && a.destroy();
      const playback = play({ a: sequence(walkThen(0.01, "hit"), walkThen(0.01, "late")) }, { a }, { onEvent });
      frames(1);
      return [heard, await stateOf(playback.finished)];
    },
    [["hit"], false],
  ],
  [
    "a Stagger goes on without a child that is destroyed",
    ({ play, object, frames, xOf }) => {
      const [a, heard] = [object(), []];
      const rows = [object(a), object(a), object(a)];
      play({ a: stagger(0.1, walkThen(0.1)) }, { a }, { onEvent: ({ target }) => heard.push(target) });
      frames(1);
      rows[1].destroy();
      frames(5);
      return [heard, xOf(rows[2])];
    },
    [["a[0]", "a[2]"], 100],
  ],
  [
    "restart plays from the same starting pose with other parameters, in mid-play or after the end",
    async ({ play, object, frames, xOf }) => {
      const a = object();
      const playback = play({ a: moveBy(0.125, { param: "far" }, 0) }, { a }, { params: { far: 100 } });
      const first = playback.finished;
      frames(1);
      playback.restart({ params: { far: 10 } });
      const places = [xOf(a)];
      const second = playback.finished;
      frames(3);
      places.push(xOf(a));
      playback.restart();
      frames(1);
      return [...places, xOf(a), await first, await second, await stateOf(playback.finished)];
    },
    [0, 10, 5, false, true, "pending"],
  ],
  [
    "restart plays from where the game has put a pooled object",
    ({ play, object, frames, xOf, setX }) => {
      const a = object();
      const playback = play({ a: walk(0.1) }, { a });
      frames(2);
      setX(a, 500);
      playback.restart();
      frames(1);
      return xOf(a);
    },
    562.5,
  ],
  [
    "a loop fires the events of every lap, and never finishes",
    async ({ play, object, frames, xOf }) => {
      const [a, heard] = [object(), []];
      const onEvent = ({ event, time }) => heard.push(`${event} ${Math.round(time * 1000)}`);
      const playback = play({ a: sequence(callFunc("go"), walkThen(0.05)) }, { a }, { loop: true, onEvent });
      frames(2);
      return [heard, xOf(a), await stateOf(playback.finished)];
    },
    [["go 0", "end 50", "go 50", "end 100", "go 100"], 25, "pending"],
  ],
  [
    "markers can be sought and awaited, and a stop gives up on them",
    async ({ play, object, frames, xOf }) => {
      const a = object();
      const markers = [
        { name: "up", time: 0.5 },
        { name: "top", time: 0.6 },
        { name: "down", time: 0.9 },
      ];
      const playback = play({ a: walk(1) }, { a }, { markers });
      const [top, down] = [playback.reached("top"), playback.reached("down")];
      playback.seek("up");
      frames(1);
      const before = [xOf(a), await stateOf(top)];
      frames(1);
      playback.stop();
      return [before, await stateOf(top), await stateOf(down), await stateOf(playback.reached("down"))];
    },
    [[562.5, "pending"], true, false, false],
  ],
];
