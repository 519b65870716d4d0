// The animator, written from its rules alone and with no thought of speed. It keeps every switch as a closure over the
// time, so a pose is worked out from the whole history. Only the poses of single clips come from the runtime's player.
import { createPlayer } from "@actionline/core";

const EPS = 1e-9;
const MOST = { opacity: 255, r: 255, g: 255, b: 255, flash: 1, saturation: 1 };
const sineInOut = (u) => (1 - Math.cos(Math.PI * u)) / 2;
const shortWay = (gap) => (Math.abs(gap) <= 180 ? gap : gap - 360 * Math.round(gap / 360));
const listOf = (written) => [written ?? []].flat().map((each) => (typeof each === "string" ? { to: each } : each));
const COMPARE = { "==": (a, b) => a === b, "!=": (a, b) => a !== b, "<": (a, b) => a < b, ">=": (a, b) => a >= b };

/** `rest` has a whole pose for each node. Returns the poses and the states at any time, and the events up to `horizon`. */
export function interpretInputs(project, rest, inputs, horizon) {
  const keys = Object.keys(rest).flatMap((id) => Object.keys(rest[id]).map((field) => [id, field]));
  const poseOf = (valueFor) => {
    const poses = Object.fromEntries(Object.keys(rest).map((id) => [id, {}]));
    for (const [id, field] of keys) poses[id][field] = valueFor(id, field);
    return poses;
  };
  const limited = (field, value) => (field in MOST ? Math.max(0, Math.min(value, MOST[field])) : value);
  const mixes = (id, field) => typeof rest[id][field] === "number" && field !== "drawOrder";
  const params = {};
  const events = [];
  const layers = [];
  let isStepping = false;

  /** What a clip writes at a time of its own: only the fields that it drives. */
  function load(name, options, start) {
    if (name === undefined) return { length: 0, loop: false, at: () => ({}), events: [], markers: [] };
    const clip = project.clips.find((each) => each.name === name);
    const own = Object.entries(params).filter(([key]) => key in (clip.params ?? {}));
    const written = {};
    const spy = (id) =>
      new Proxy(start[id], {
        set(_, field, value) {
          (written[id] ??= {})[field] = value;
          return true;
        },
      });
    const fired = [];
    const player = createPlayer(project, {
      clip: name,
      loop: false,
      params: { ...Object.fromEntries(own), ...options.params },
      targets: Object.fromEntries(Object.keys(rest).map((id) => [id, spy(id)])),
      onEvent: (event) => fired.push(event),
    });
    const length = player.duration;
    const loop = options.loop ?? clip.loop ?? false;
    player.step(length);
    const at = (time) => {
      player.seek(loop && length ? Math.max(0, time - length * Math.floor((time + EPS) / length)) : time);
      return written;
    };
    return { name, length, loop, at, events: fired, markers: clip.markers ?? [] };
  }

  /** The layer's own values: over `under`, which is what lies below it, or rest if it is additive. */
  function ownValues(play, under, time) {
    if (!play) return under;
    const elapsed = Math.max(0, time - play.time);
    const driven = play.clip.at(elapsed);
    const weight = elapsed < play.mix - EPS ? 1 - sineInOut(elapsed / play.mix) : 0;
    return poseOf((id, field) => {
      const value = driven[id] && field in driven[id] ? driven[id][field] : under[id][field];
      return mixes(id, field) ? value + play.gap[id][field] * weight : value;
    });
  }

  const playAt = (layer, time) => layer.plays.findLast((play) => play.time <= time + EPS);

  function mixed(count, time) {
    let below = rest;
    for (const layer of layers.slice(0, count)) {
      const under = below;
      const own = ownValues(playAt(layer, time), layer.additive ? rest : under, time);
      below = poseOf((id, field) => {
        const [value, atRest, lower] = [own[id][field], rest[id][field], under[id][field]];
        if (!layer.additive) return limited(field, value);
        if (typeof value !== "number") return value === atRest ? lower : value;
        return limited(field, field.startsWith("scale") ? (lower * value) / atRest : lower + value - atRest);
      });
    }
    return below;
  }

  function start(layer, { clip: name, state, mix, ...options }, time) {
    const old = layer.plays.at(-1);
    const under = layer.additive ? rest : mixed(layers.indexOf(layer), time);
    const own = ownValues(old, under, time);
    const showed = layer.additive ? own : poseOf((id, field) => limited(field, own[id][field]));
    const clip = load(name, options, options.from === "current" ? showed : rest);
    const first = clip.at(0);
    const gap = poseOf((id, field) => {
      const difference = showed[id][field] - (first[id]?.[field] ?? under[id][field]);
      return field === "rotation" ? shortWay(difference) : difference;
    });
    const isEmpty = !old || (!old.clip.name && time >= old.time + old.mix - EPS);
    if (old) old.until = time;
    layer.plays.push({
      time,
      clip,
      gap,
      mix: mix ?? (isEmpty ? 0 : 0.1),
      state: state ?? old?.state,
      isStepped: isStepping,
    });
    layer.isOver = clip.loop || (!name && !state);
  }

  function dueTime({ plays }, wait, now) {
    const play = plays.at(-1);
    if (!play) return now;
    const { length, loop, markers } = play.clip;
    const marker = markers.find(({ name, time }) => name === wait && time <= length + EPS);
    let due = play.time + (marker?.time ?? length);
    while (loop && length && due < now - EPS) due += length;
    return Math.max(due, now);
  }

  function take(layer, written, time, isNext) {
    const chosen = listOf(written).find(({ if: test }) => !test || COMPARE[test.is](tested(test.param), test.value));
    if (!chosen) return false;
    const state = layer.machine.states.find(({ name }) => name === chosen.to);
    const request = { ...state, state, mix: chosen.mix ?? layer.machine.mix ?? 0.1, wait: chosen.wait };
    layer.queue = [];
    if (chosen.wait && !isNext) enqueue(layer, request, time);
    else start(layer, request, time);
    return true;
  }

  const tested = (name) => params[name] ?? project.clips.find((clip) => name in (clip.params ?? {}))?.params[name];

  function startQueued(layer, time) {
    start(layer, layer.queue.shift(), time);
    layer.due = layer.queue[0] && dueTime(layer, layer.queue[0].wait, time);
  }

  function enqueue(layer, request, time) {
    if (layer.queue.push(request) > 1) return;
    const play = layer.plays.at(-1);
    layer.due = dueTime(layer, request.wait, time);
    // A clip that has only just started has yet to fire the events of its time 0.
    const isFresh = play?.clip.name && play.time > time - EPS && !(layer.isOver && !play.clip.loop);
    if (layer.due <= time + EPS && !isFresh) startQueued(layer, time);
  }

  /** A clip fires the events of its time 0 only if a step comes before it is replaced. */
  function stepTo(time) {
    for (const { plays } of layers) plays.at(-1).isStepped = true;
    isStepping = true;
    playUntil(time);
    isStepping = false;
  }

  function playUntil(time) {
    for (;;) {
      const endOf = ({ isOver, plays }) => (isOver ? Infinity : plays.at(-1).time + plays.at(-1).clip.length);
      const nextOf = (layer) => Math.min(endOf(layer), layer.queue.length ? layer.due : Infinity);
      const due = Math.min(...layers.map(nextOf));
      if (due > time + EPS) return;
      const layer = layers.find((each) => nextOf(each) <= due + EPS);
      const play = layer.plays.at(-1);
      if (layer.queue.length && layer.due <= due + EPS) {
        play.endsLap = (layer.queue[0].wait ?? "end") === "end" || !play.clip.markers.length;
        startQueued(layer, due);
      } else {
        layer.isOver = true;
        take(layer, play.state?.next, due, true);
      }
    }
  }

  function layerNamed(name, more) {
    if (!layers.some((layer) => layer.name === name))
      layers.push({ name, plays: [], queue: [], isOver: true, ...more });
    return layers.find((layer) => layer.name === name);
  }

  for (const machine of project.machines ?? []) {
    const state = machine.states.find(({ name }) => name === machine.start);
    start(layerNamed(machine.name, { machine, additive: machine.additive }), { ...state, state, mix: 0 }, 0);
  }
  let now = 0;
  for (const { time, ...input } of inputs) {
    if (time > now) stepTo((now = time));
    if (input.set) params[input.set] = input.value;
    else if (input.send) {
      for (const layer of layers.filter(({ machine }) => machine))
        [layer.plays.at(-1).state, layer.machine].some(({ on }) => take(layer, on?.[input.send], time));
    } else if (input.clear) {
      const layer = layers.find(({ name }) => name === input.clear);
      const play = layer?.plays.at(-1);
      if (!play || (!play.clip.name && !(input.mix !== undefined && time < play.time + play.mix - EPS))) continue;
      layer.queue = [];
      start(layer, { mix: input.mix }, time);
    } else {
      const layer = layerNamed(input.layer, { additive: input.additive });
      if (input.queue) enqueue(layer, { ...input, clip: input.queue }, time);
      else {
        layer.queue = [];
        start(layer, { ...input, clip: input.play }, time);
      }
    }
  }
  stepTo(horizon);

  for (const { name, plays } of layers) {
    for (const { time: begin, until = horizon, isStepped, endsLap, clip } of plays) {
      const laps = clip.loop && clip.length ? Math.floor((until - begin + EPS) / clip.length) + 1 : 1;
      for (let lap = 0; isStepped && lap < laps; lap++) {
        const origin = begin + lap * clip.length;
        if (lap && endsLap && origin > until - EPS) break;
        for (const { event, time } of clip.events)
          if (origin + time <= until + EPS) events.push({ layer: name, event, time: origin + time });
      }
    }
  }

  return {
    poses: (time) => mixed(layers.length, time),
    state: (name, time) => playAt(layerNamed(name), time).state.name,
    events,
  };
}
