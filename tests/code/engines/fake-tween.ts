// As much of Cocos Creator's tweens as written code uses. It is not the engine, but has the traps of 3.8.5: moves
// overwrite each other, a nested tween plays on the outer one's target, and an inactive node's tweens are paused.
import { easing as easeNamed } from "@actionline/core/authoring";

export { Color, Label, Node, Sprite, UIOpacity, UIRenderer } from "../../engines/fake-cc";

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

export const math = {
  clamp,
  clamp01: (value) => clamp(value, 0, 1),
  lerp: (from, to, ratio) => from + (to - from) * ratio,
};

export const v3 = (x, y, z) => ({ x, y, z });

export const easing = { linear: (ratio) => ratio, smooth: (ratio) => ratio * ratio * (3 - 2 * ratio) };
for (const family of ["sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "bounce"]) {
  for (const mode of ["In", "Out", "InOut"])
    easing[family + mode] = easeNamed(family[0].toUpperCase() + family.slice(1) + mode);
}

// A step has a duration, and `start(target)`, which gives the function that shows a time.

const MOMENT = 2 ** -23;

function change(duration, props, { easing: ease = "linear", onStart, onUpdate } = {}, isRelative) {
  const curve = typeof ease === "string" ? easing[ease] : ease;
  const length = duration || MOMENT;
  const start = (target) => {
    const starts = Object.keys(props).map((name) => [name, target[name]]);
    onStart?.(target);
    return (time) => {
      const ratio = Math.min(1, time / length);
      const mix = (from, given) => math.lerp(from, isRelative ? from + given : given, curve(ratio));
      for (const [name, from] of starts) {
        const given = props[name];
        if (name === "opacity") target.opacity = clamp(mix(from, given), 0, 255);
        else
          target[name] =
            typeof from === "number"
              ? mix(from, given)
              : v3(..."xyz".split("").map((axis) => mix(from[axis], given[axis])));
      }
      onUpdate?.(target, ratio);
    };
  };
  return { duration: length, start };
}

/** `count` steps, one after another. */
const series = (count, stepAt, duration) => ({
  duration,
  start(target) {
    let [index, begun, show] = [0, 0, undefined];
    return (time) => {
      while (index < count) {
        const step = stepAt(index);
        show ??= step.start(target);
        const isOver = time >= duration || time - begun >= step.duration;
        show(isOver ? step.duration : time - begun);
        if (!isOver) return;
        [index, begun, show] = [index + 1, begun + step.duration, undefined];
      }
    };
  },
});

let running = [];
let doomed = [];

class Tween {
  steps = [];

  constructor(target) {
    this.target = target;
  }

  get whole() {
    const { steps } = this;
    return series(
      steps.length,
      (index) => steps[index],
      steps.reduce((sum, { duration }) => sum + duration, 0),
    );
  }

  add(step) {
    this.steps.push(step);
    return this;
  }

  to = (duration, props, options) => this.add(change(duration, props, options, false));
  by = (duration, props, options) => this.add(change(duration, props, options, true));
  delay = (duration) => this.to(duration, {});
  call = (callback) => this.add({ duration: 0, start: (target) => () => callback(target) });
  destroySelf = () => this.call((target) => doomed.push(target));
  repeat = (times, { whole }) => this.add(series(times, () => whole, times * whole.duration));
  repeatForever = (lap) => this.repeat(Infinity, lap);

  parallel(...tweens) {
    const parts = tweens.map(({ whole }) => whole);
    const duration = Math.max(...parts.map((part) => part.duration));
    const start = (target) => {
      const shows = parts.map((part) => part.start(target));
      return (time) => {
        for (const show of shows) show(time);
      };
    };
    return this.add({ duration, start });
  }

  start() {
    const { target, whole } = this;
    running.push({ target, show: whole.start(target), wasActive: target.active, time: undefined });
    return this;
  }
}

export const tween = (target) => new Tween(target);

export const engine = {
  reset() {
    running = [];
  },
  tick(dt) {
    for (const run of running) {
      if (run.target.isValid === false || (run.wasActive && !run.target.active)) continue;
      run.time = run.time === undefined ? 0 : run.time + dt;
      run.show(run.time);
    }
    for (const node of doomed) node.destroy();
    doomed = [];
  },
};
