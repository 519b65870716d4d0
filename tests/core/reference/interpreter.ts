// A plain, slow reading of docs/format.md. It unrolls every lap and replays every moment from 0 for
// each question, so it has none of the runtime's shortcuts to get wrong.
import { emitsAt, removalOf, saltAfter } from "./copies";
import { ease, reach } from "./eases";
import { allNodes, expand } from "./expand";
import { LEAVES, reel } from "./leaves";

const EPS = 1e-9;
const NOT_YET = -Infinity;
const REST = {
  x: 0,
  y: 0,
  rotation: 0,
  scaleX: 1,
  scaleY: 1,
  skewX: 0,
  skewY: 0,
  opacity: 255,
  r: 255,
  g: 255,
  b: 255,
};
const FLAGS = { visible: true, flipX: false, flipY: false, frame: null, removed: false };
const same = (a, b) => Math.abs(a - b) <= EPS;

function lifeOf(emit, index) {
  const child = emit.copy(index, 0);
  return Math.min(lengthOf(child), removalOf(child, emit.template, emit.template, lengthOf));
}

export function lengthOf(a) {
  if (a.type === "Emit" && a.count === Infinity) return Infinity;
  if (a.type === "Emit") return Math.max(0, ...Array.from({ length: a.count }, (_, i) => i * a.each + lifeOf(a, i)));
  if (a.type === "Sequence") return a.children.reduce((sum, c) => sum + lengthOf(c), 0);
  if (a.type === "Spawn") return Math.max(0, ...a.children.map(lengthOf));
  if (a.type === "Repeat") return a.times && a.times * lengthOf(a.child);
  if (a.type === "RepeatForever") return Infinity;
  if (a.type === "Speed") return lengthOf(a.child) / a.speed;
  if (a.type === "Animate") return reel(a).length * a.frameDuration;
  return a.child ? lengthOf(a.child) : (a.duration ?? 0);
}

/** A clock gives an action's own time `at` a real time, and `when` real time first or last shows one of its own. */
const realClock = { at: (t) => t, when: (own) => own };

function later(clock, offset, length, opens, closes) {
  return {
    when: (own, which) => clock.when(own + offset, which),
    at(t) {
      const outer = clock.at(t);
      if (outer === NOT_YET || Math.max(outer, 0) < offset - EPS) return NOT_YET;
      return Math.min(Math.max(outer - offset, opens ? -Infinity : 0), closes ? Infinity : length);
    },
  };
}

function warped(clock, spec, length) {
  return {
    when: (own, which) => clock.when(length * reach(spec, own / length, which), which),
    at(t) {
      const outer = clock.at(t);
      if (outer === NOT_YET) return NOT_YET;
      const u = same(outer, length) ? 1 : same(outer, 0) ? 0 : outer / length;
      const own = length * ease(spec, u);
      return Math.abs(own - length) < 2 * EPS && u < reach(spec, 1, "first") ? length - 2 * EPS : own;
    },
  };
}

/** Appends one entry to `out` for every run of every leaf that starts by `horizon`. */
function unroll(a, node, clock, mirrored, horizon, out, context) {
  const length = lengthOf(a);
  if (a.disabled || clock.when(0, "first") > horizon) return;
  const own = a.ease && a.ease !== "Linear" ? a.ease : undefined;
  const inner = own && length && (a.child || a.children || a.copy) ? warped(clock, own, length) : clock;
  const go = (child, childClock, on = node, salt = context.salt) =>
    unroll(child, on, childClock, mirrored, horizon, out, { ...context, salt });
  const writer = (fields) => out.push({ node, clock: inner, length, ...fields });

  if (a.type === "Sequence") {
    let offset = 0;
    a.children.forEach((child, i) => {
      if (offset < Infinity) go(child, later(inner, offset, lengthOf(child), i === 0, i === a.children.length - 1));
      offset += lengthOf(child);
    });
  } else if (a.type === "Spawn") {
    for (const child of a.children) go(child, later(inner, 0, lengthOf(child), true, same(lengthOf(child), length)));
  } else if (a.type === "Repeat" || a.type === "RepeatForever") {
    const period = lengthOf(a.child);
    const laps = Math.min(a.times ?? (period ? Infinity : 1), period < Infinity ? Infinity : 1);
    for (let lap = 0; lap < laps && (!lap || inner.when(lap * period, "first") <= horizon); lap++) {
      const salt = laps > 1 ? saltAfter(context.salt, lap) : context.salt;
      go(a.child, later(inner, lap && lap * period, period, lap === 0, lap === laps - 1), node, salt);
    }
  } else if (a.type === "Speed") {
    go(a.child, { at: (t) => inner.at(t) * a.speed, when: (time, which) => inner.when(time / a.speed, which) });
  } else if (a.type === "Targeted") {
    go(a.child, inner, a.target);
  } else if (a.type === "ReverseTime") {
    const inside = [];
    unroll(a.child, node, realClock, true, Infinity, inside, context);
    for (const cue of inside.filter((each) => each.cue)) {
      out.push({ ...cue, clock: { when: () => inner.when(length - cue.clock.when(0, "first"), "first") } });
    }
    for (const group of Object.values(groupByProperty(inside))) {
      const { node, field, shakes } = group[0];
      writer({ node, field, shakes, value: (start, time) => valueAt(group, start, length - time) });
    }
  } else if (a.type === "Emit") {
    for (let i = 0; i < a.count && inner.when(i * a.each, "first") <= horizon; i++) {
      for (const { event, data, target, time, index = i } of context.copyOf(a, i, context.salt).events(Infinity)) {
        const clock = { when: () => inner.when(i * a.each + time, "first") };
        out.push({ node: target === a.template ? node : target, clock, cue: { event, data, index } });
      }
    }
  } else if (a.type === "CallFunc" || a.type === "RemoveSelf") {
    writer({ cue: a });
  } else if (a.type === "Sound") {
    writer({ cue: { event: "sound", data: { asset: a.asset, volume: a.volume ?? 1 } } });
  } else {
    for (const [field, write] of Object.entries(LEAVES[a.type]?.(a) ?? {})) {
      if (!write) continue;
      const value = (start, time) => {
        const ended = !length || same(time, length) || (own && time > length);
        const raw = ended ? 1 : same(time, 0) ? 0 : time / length;
        const u = own ? ease(own, raw) : raw;
        return mirrored && write.restores && u === 0 ? start : write(start, u, ended);
      };
      // A By of 0 on a position does nothing, so it is not the "first to write".
      const idle = /^(Move|Jump)By$/.test(a.type) && !a[field] && (field === "x" || a.type === "MoveBy");
      if (!idle) writer({ field, value, holds: write.holds, shakes: write.shakes });
    }
  }
}

/** A property's Shakes are a group of their own, since its other actions do not see them. */
function groupByProperty(entries) {
  const groups = {};
  for (const entry of entries.filter((each) => each.field))
    (groups[[entry.node, entry.field, entry.shakes]] ??= []).push(entry);
  return groups;
}

const outlasts = (a, b) => (same(a.end, b.end) ? a.heldUntil >= b.heldUntil - EPS : a.end > b.end);

/** One property at `time`, which may lie outside the writers' span when an ease overshoots. */
function valueAt(entries, initial, time) {
  const additive = entries[0].shakes || /^[xy]$/.test(entries[0].field);
  const writers = entries
    .map((entry) => {
      const stop = entry.stop ?? Infinity;
      const start = entry.clock.when(0, "first");
      const firstEnd = entry.clock.when(entry.length, "first");
      const lastEnd = entry.clock.when(entry.length, "last");
      // Stopped as it starts, it has written after everything else of that time.
      const end = entry.length && same(start, stop) ? stop + 2 * EPS : Math.min(lastEnd, stop);
      return { ...entry, stop, start, firstEnd, lastEnd, end, started: false };
    })
    .filter((w) => w.start <= w.stop + EPS);

  function state(w, now) {
    const t = Math.min(now, w.stop);
    const at = w.clock.at(t);
    const overshot = w.length > 0 && at > w.length + EPS;
    const atEnd = !overshot && (same(t, w.firstEnd) || t >= w.lastEnd - EPS);
    const own = atEnd ? w.length : same(t, w.start) ? 0 : at;
    if (own === NOT_YET) return { waiting: true };
    const rests = !overshot && (!w.length || same(own, w.length));
    const stopped = now > w.stop + EPS;
    const writes = rests ? same(now, w.firstEnd) || same(now, w.lastEnd) : !stopped;
    // Stopped while an ease held it past its end, it does not take over from one that was running.
    const held = rests && w.lastEnd > w.stop + EPS && !same(w.firstEnd, w.stop);
    const end = !held ? w.end : now < w.stop - EPS ? w.lastEnd : w.end - 2 * EPS;
    return { value: w.value(w.from, own), writes, instant: rests, end, heldUntil: held ? w.lastEnd : 0 };
  }

  function showing(now) {
    const live = writers
      .filter((w) => w.started)
      .map((w) => ({ w, ...state(w, now) }))
      .filter((s) => !s.waiting);
    if (additive) return live.reduce((sum, s) => sum + s.value - s.w.from, initial);
    const lastEnded = live.reduce((last, s) => (!last || outlasts(s, last) ? s : last), undefined);
    const winner = live.findLast((s) => s.writes) ?? lastEnded;
    return winner ? winner.value : initial;
  }

  function playMoment(now) {
    let value = showing(now);
    const begun = [];
    for (const w of writers) {
      const starts = !w.started && same(w.start, now);
      if (starts) Object.assign(w, { started: true, from: value });
      if (!w.started) continue;
      const s = state(w, now);
      if (starts && !s.instant) begun.push(s);
      else if (additive) value += starts ? s.value - w.from : 0;
      else if (s.writes) value = s.value;
    }
    return additive ? showing(now) : begun.length ? begun.at(-1).value : value;
  }

  const starts = writers.map((w) => w.start).sort((a, b) => a - b);
  let value;
  let last = -Infinity;
  for (const moment of starts) {
    if (moment > Math.max(time, 0) + EPS || same(moment, last)) continue;
    value = playMoment(moment);
    last = moment;
  }
  return same(last, time) ? value : showing(time);
}

/** For a copy, `copy` has its expanded `tracks`, its `salt`, and the `file` whose nodes its own Emits copy. */
export function interpret(project, horizon, options, copy?) {
  const nodes = {};
  const parents = {};
  const enrol = (list, parent) => {
    for (const node of list) {
      nodes[node.id] = node;
      parents[node.id] = parent;
      enrol(node.children ?? [], node.id);
    }
  };
  enrol(project.nodes);
  const { tracks = expand(project, options), salt = 0, file = project } = copy ?? {};
  const copyOf = (emit, index, salt, { x = 0, y = 0 } = {}) => {
    const template = { ...allNodes(file.nodes).find(({ id }) => id === emit.template), x, y, visible: true };
    const own = { tracks: [{ target: emit.template, action: emit.copy(index, salt) }], salt, file };
    return interpret({ ...file, nodes: [template] }, Math.min(lifeOf(emit, index) + 1, 99), options, own);
  };
  const entries = tracks.flatMap(({ target, action }, track) => {
    const out = [];
    unroll(action, target, later(realClock, 0, lengthOf(action), false, false), false, horizon, out, { salt, copyOf });
    return out.map((entry) => ({ ...entry, track, start: entry.clock.when(0, "first") }));
  });
  const inOrder = (list) => list.sort((a, b) => (same(a.start, b.start) ? 0 : a.start - b.start));

  const stops = tracks.map(() => Infinity);
  const removedAt = {};
  const isUnder = (id, ancestor) => id !== undefined && (id === ancestor || isUnder(parents[id], ancestor));
  for (const { node, track, start } of inOrder(entries.filter((entry) => entry.cue?.type === "RemoveSelf"))) {
    if (start > stops[track] + EPS || node in removedAt) continue;
    removedAt[node] = start;
    tracks.forEach(({ target }, i) => {
      if (isUnder(target, node)) stops[i] = Math.min(stops[i], i > track ? start - 3 * EPS : start);
    });
  }
  for (const entry of entries) entry.stop = stops[entry.track];

  return {
    duration: Math.max(0, ...tracks.map((track) => lengthOf(track.action))),
    events: (until) =>
      inOrder(entries.filter((e) => e.cue?.event && e.start <= Math.min(until, e.stop) + EPS)).map((e) => ({
        event: e.cue.event,
        target: e.node,
        time: e.start,
        data: e.cue.data,
        index: e.cue.index,
      })),
    /** Those of every node, and of the copies' own Emits. */
    copies(time) {
      return tracks.flatMap(({ target, action }, track) =>
        emitsAt(action, target, time, (own) => own, salt, lengthOf).flatMap(({ emit, node, time: own, real, salt }) => {
          const found = [];
          for (let index = 0; index < emit.count && index * emit.each <= own + EPS; index++) {
            const [birth, life] = [index * emit.each, lifeOf(emit, index)];
            const age = Math.max(0, own - birth);
            if (age >= life - EPS || Math.min(real(birth), real(birth + life)) > stops[track] + EPS) continue;
            const made = copyOf(emit, index, salt, emit.space === "node" ? {} : this.pose(node, real(birth)));
            const ids = allNodes([allNodes(file.nodes).find(({ id }) => id === emit.template)]).map(({ id }) => id);
            const poses = ids.map((id) => made.pose(id, age));
            if (!poses[0].removed) found.push({ node, index, age, ids, poses });
            found.push(...made.copies(age));
          }
          return found;
        }),
      );
    },
    pose(id, time) {
      const { id: _, children, ...saved } = nodes[id];
      const pose = { ...REST, ...FLAGS, ...saved, removed: removedAt[id] <= time + EPS };
      const restOf = (field) => (field === "frame" ? null : +(field === "saturation" && project.version > 1));
      const groups = Object.values(groupByProperty(entries.filter((entry) => entry.node === id)));
      for (const group of groups.filter(([{ shakes }]) => !shakes)) {
        const { field } = group[0];
        const [first] = inOrder([...group]);
        const hold = { ...first, clock: later(realClock, 0, first.start), length: first.start };
        hold.value = (start, own) => (same(own, first.start) ? start : first.holds);
        const held = first.holds !== undefined && first.length && first.start > EPS;
        pose[field] = valueAt(held ? [hold, ...group] : group, pose[field] ?? restOf(field), time);
      }
      for (const group of groups.filter(([{ shakes }]) => shakes)) pose[group[0].field] += valueAt(group, 0, time);
      for (const field of ["opacity", "r", "g", "b"]) pose[field] = Math.min(Math.max(pose[field], 0), 255);
      for (const field of project.version > 1 ? ["flash", "saturation"] : [])
        if (field in pose) pose[field] = Math.min(Math.max(pose[field], 0), 1);
      return pose;
    },
  };
}
