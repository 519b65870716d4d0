// "Reuse" and "The order of draws" of docs/format.md: rewrites tracks with plain numbers, and with no Clip, Stagger or If.
import { readFileSync } from "node:fs";
import { hash, keyOf, linkNumber, seriesOf } from "./random";

const format = readFileSync(new URL("../../../docs/format.md", import.meta.url), "utf8");
const rows = format.split("\n## Actions")[1].split("\n###")[0];

/** Read from the table of actions, because the format makes its order the order of draws. */
const FIELDS = Object.fromEntries(
  [...rows.matchAll(/^\| `(\w+)` \|(.*?)\|/gm)].map(([, type, cell]) => [type, cell.match(/(?<=`)\w+(?=\??`)/g) ?? []]),
);
const COUNTS = ["times", "jumps", "loops", "count"];
const TIMES = "duration each count frameDuration loops units value Speed.speed Repeat.times".split(" ");
const NOT_VALUES = ["child", "children", "else", "if", "data", "targets"];

function plainValue(value, scope) {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((each) => plainValue(each, scope));
  if ("random" in value) {
    const [low, high] = value.random;
    return low + ((high - low) * (value.link ? scope.linked(linkNumber(value.link), scope) : scope.draw())) / 2 ** 32;
  }
  if ("builtin" in value) return scope[value.builtin] * (value.times ?? 1) + (value.plus ?? 0);
  if (!("param" in value)) return withPlain(value, ["frame", "units"], scope);
  const given = scope.params[value.param];
  return typeof given === "string" ? given : given * (value.times ?? 1) + (value.plus ?? 0);
}

/** In a copy, `sources` collects the draw that each value comes from. */
function withPlain(owner, names, scope, sources?) {
  const result = { ...owner };
  for (const name of names.filter((each) => owner[each] !== undefined)) {
    const value = owner[name];
    result[name] = plainValue(value, scope);
    const source = value.random ? scope.lastDraw?.() : scope.sources?.[value.param];
    if (sources) sources[name] = source;
    else if (TIMES.includes(name) || TIMES.includes(`${owner.type}.${name}`)) source?.decidesTime();
  }
  return result;
}

function withPlainFields(action, scope) {
  const names = FIELDS[action.type].filter((name) => !NOT_VALUES.includes(name) && name !== "params");
  const a = withPlain(action, names, scope);
  for (const name of COUNTS.filter((each) => names.includes(each) && a[each])) a[name] = Math.floor(a[name] + 0.5);
  if (a.if) scope.sources?.[a.if.param]?.decidesTime();
  if (a.if) a.if = withPlain(a.if, ["value"], scope);
  if (a.params) a.params = withPlain(a.params, Object.keys(a.params).sort(), scope, (a.sources = {}));
  if (typeof a.ease === "object") a.ease = withPlain(a.ease, ["rate", "period", "overshoot", "points"], scope);
  return a;
}

const on = (node, action, scope) => ({
  type: "Targeted",
  target: node,
  child: expandAction(action, { ...scope, node }),
});

function staggerItems({ each, from = "first", count = Infinity, child }, scope) {
  const nodes = scope.nodes.get(scope.node).children ?? [];
  const n = Math.min(count, nodes.length);
  const items = nodes.map(({ id }, i) => {
    const wait = each * { first: i, last: n - 1 - i, center: Math.floor(Math.abs(i - (n - 1) / 2)) }[from];
    const item = on(id, child, { ...scope, index: i, count: n, item: hash(scope.item ?? 0, i) });
    return wait ? { type: "Sequence", children: [{ type: "DelayTime", duration: wait }, item] } : item;
  });
  return items.slice(0, n);
}

function takenBranch(action, scope) {
  const [a, b] = [scope.params[action.if.param], action.if.value];
  const passes = { "==": a === b, "!=": a !== b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b }[action.if.is];
  const [yes, no] = [action.child, action.else].map((branch) => (branch ? [expandAction(branch, scope)] : []));
  return passes ? yes : no;
}

function clipTracks({ clip: name, params, sources, targets = {} }, scope) {
  const clip = scope.clips.find((each) => each.name === name);
  const nodeFor = (id) => (targets[id] === "" ? scope.node : scope.nodeFor(targets[id] ?? id));
  const inner = { ...scope, nodeFor, sources, params: { ...clip.params, ...params } };
  return clip.tracks.map(({ target, action }) => on(nodeFor(target), action, inner));
}

/** Gains `copy(index, salt)`, which expands the child for one copy. */
function withCopies({ child, ...a }, scope) {
  const key = scope.draw(true);
  const template = scope.nodeFor(a.template);
  const timing = new Set();
  const expanded = (index, salt) => {
    let [next, last] = [0, 0];
    const numbered = (number) => {
      const bits = hash(hash(key, index), (last = number));
      return salt && !timing.has(number) ? hash(bits, salt) : bits;
    };
    const draw = (isKey) => numbered(isKey ? timing.add(next) && next++ : next++);
    const lastDraw = (number = last) => ({ decidesTime: () => timing.add(number) });
    return expandAction(child, {
      ...scope,
      node: template,
      index,
      count: a.count ?? 0,
      draw,
      linked: numbered,
      lastDraw,
    });
  };
  // Only to learn which draws decide a time.
  expanded(0, 0);
  const known = new Map();
  const copy = (index, salt) => {
    if (!known.has(`${index} ${salt}`)) known.set(`${index} ${salt}`, expanded(index, salt));
    return known.get(`${index} ${salt}`);
  };
  return { ...a, template, count: a.count ?? Infinity, each: a.each ?? 0, copy };
}

function expandAction(action, scope) {
  const a = withPlainFields(action, scope);
  const spawn = (children) => ({ type: "Spawn", ease: a.ease, disabled: a.disabled, children });
  if (a.type === "Shake") return { ...a, draws: [scope.draw(), scope.draw(), scope.draw()] };
  if (a.type === "Emit") return withCopies(a, scope);
  if (a.type === "Stagger") return spawn(staggerItems(a, scope));
  if (a.type === "If") return spawn(takenBranch(a, scope));
  if (a.type === "Clip") return spawn(clipTracks(a, scope));
  if (a.type === "Targeted") return { ...a, ...on(scope.nodeFor(a.target), a.child, scope) };
  if (a.child) return { ...a, child: expandAction(a.child, scope) };
  if (a.children) return { ...a, children: a.children.map((child) => expandAction(child, scope)) };
  return a;
}

export const allNodes = (list) => list.flatMap((node) => [node, ...allNodes(node.children ?? [])]);

/** The tracks of the first clip, as a player with these options plays them. A Shake gains its three `draws`. */
export function expand({ nodes, clips }, { seed = 0, params } = {}) {
  const [{ tracks, params: defaults }] = clips;
  const shared = {
    nodes: new Map(allNodes(nodes).map((node) => [node.id, node])),
    clips,
    params: { ...defaults, ...params },
    nodeFor: (id) => id,
    index: 0,
    count: 1,
  };
  return tracks.map(({ target, action }, i) => {
    const place = tracks.slice(0, i + 1).filter((track) => track.target === target).length;
    const key = keyOf(seed, target, place);
    const draw = seriesOf(key);
    const linked = (number, { item }) => (item === undefined ? hash(key, number) : hash(hash(key, number), item));
    return { target, action: expandAction(action, { ...shared, node: target, draw, linked }) };
  });
}
