// Written code as a case for an engine to play, and its recording beside what the player shows.
import { createPlayer, loadProject } from "@actionline/core";
import { CodeError, writeCode } from "@actionline/core/code";
import fc from "fast-check";
import { anyEase, pick, projects, runs } from "../../core/graphs";

/** Not a divisor of any duration, as a real frame is not. */
const DT = 0.000977;
const TIMES = [0.0371, 0.1713, 0.4131, 0.6713, 0.9131, 1.3713, 1.8131, 2.4713, 3.3131];

const flat = (nodes, parent?) => nodes.flatMap((node) => [{ node, parent }, ...flat(node.children ?? [], node.id)]);

/**
 * The first clip as code. The engine samples after each of `ticks`: 0 is before any frame, and 1 is at time 0.
 * Its nodes start from `gameNodes`, or else as the project's do.
 */
export function caseOf(
  given,
  engine,
  { times = TIMES, dt = DT, ticks = times.map((time) => Math.round(time / dt)), gameNodes = given.nodes } = {},
) {
  const project = loadProject({ ...given, version: 2 });
  const { code, cautions } = writeCode(project, project.clips.slice(0, 1), engine);
  const rest = createPlayer(loadProject({ ...project, nodes: gameNodes, clips: [{ name: "rest", tracks: [] }] }));
  const nodes = flat(project.nodes).map(({ node: { id }, parent }) => ({ id, parent, pose: rest.pose(id) }));
  const [, signature] = /function play\w*\((.*?)\)(?:: void \{)?\n/s.exec(code);
  const names = [...signature.replace(/\(.*?\) => [\w |]+|: Node/g, "").matchAll(/(?:^|,)\s*(\w+)/g)].map(
    ([, name]) => name,
  );
  return { project, code, cautions: cautions.map(({ message }) => message), names, nodes, ticks, dt };
}

/** The engine plays these as the player does, when its nodes start as the project's. */
const HARMLESS = /the code does not set|never starts|from its middle|hidden child|down to a node's children/;

/** Random graphs that `engine` takes with no caution about their motion. Every third clip loops. */
export function randomCases(engine, count) {
  const overshooting = fc.record({ type: pick("BackIn", "BackOut", "BackInOut"), overshoot: pick(3, 0.5, 0) });
  const eases = fc.oneof({ arbitrary: anyEase, weight: 5 }, { arbitrary: overshooting, weight: 1 });
  return fc.sample(projects({ eases }), runs(count)).flatMap((project, index) => {
    project.clips[0].loop = index % 3 === 0;
    try {
      const made = caseOf(project, engine);
      return made.cautions.every((message) => HARMLESS.test(message)) ? [made] : [];
    } catch (error) {
      if (error instanceof CodeError) return [];
      throw error;
    }
  });
}

/** A level is cut to a byte each time that an action starts from it. */
const TOLERANCES = { scaleX: 0.005, scaleY: 0.005, opacity: 2, r: 2, g: 2, b: 2 };
const TURNS = { rotation: 360, skewX: 180, skewY: 180 };

function isAmong(got, wanted, field) {
  if (typeof wanted[0] !== "number") return wanted.includes(got ?? null);
  const [low, high] = [Math.min(...wanted), Math.max(...wanted)];
  // The engine's setters and short ways drop whole turns, which nobody can see.
  const value = (got ?? 0) + (TURNS[field] ? TURNS[field] * Math.round(((low + high) / 2 - got) / TURNS[field]) : 0);
  const tolerance = (TOLERANCES[field] ?? 0.3) + 1e-4 * Math.abs(high);
  return value >= low - tolerance && value <= high + tolerance;
}

/** Where a recording differs from the player by more than `frames` of time. `shown` is a pose as the engine can tell it. */
export function differences(
  { project, nodes, ticks, dt },
  { error, poses, events },
  { frames = 3, shown = (player, id) => player.pose(id) } = {},
) {
  if (error) return [error];
  const fired = [];
  const player = createPlayer(project, { onEvent: (event) => fired.push(event) });
  const end = (ticks.at(-1) - 1) * dt;
  if (end > 0) player.step(end);
  const found = [];
  const label = ({ event, target }) => (event === "sound" ? event : `${event} on ${target}`);
  for (const name of new Set([...fired, ...events].map(label))) {
    const wanted = fired.filter((each) => label(each) === name).map(({ time }) => time);
    const got = events.filter((each) => label(each) === name).map(({ tick }) => (tick - 1) * dt);
    const isOnTime = (time, index) => Math.abs(time - (got[index] ?? end)) <= frames * dt;
    if (!wanted.every(isOnTime) || got.slice(wanted.length).some((time) => time < end - frames * dt))
      found.push(`${name} at [${got}], not [${wanted}]`);
  }
  for (const [index, tick] of ticks.entries()) {
    const time = Math.max(0, tick - 1) * dt;
    for (const { id } of nodes) {
      const near = [-1, -0.6, -0.3, 0, 0.3, 0.6, 1].map((share) => {
        player.seek(Math.max(0, time + share * frames * dt));
        return shown(player, id);
      });
      for (const field of near.some(({ removed }) => removed) ? ["removed"] : Object.keys(near[0])) {
        const got = poses[index][id][field];
        const wanted = near.map((pose) => pose[field]);
        if (!isAmong(got, wanted, field))
          found.push(`${id}.${field} at ${time.toFixed(4)} is ${got}, not ${wanted[3]}`);
      }
    }
  }
  return found;
}

/** For a failure's message. */
export const describeCase = ({ project, code }) =>
  `${JSON.stringify(project.clips[0])}\n${code.replace(/^namespace actionline \{$.*?^\}\n\n(?=\/\/ Plays)/ms, "")}`;
