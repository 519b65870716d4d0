import { allNodes } from "./expand";
import { interpret } from "./interpreter";

/** How much of an endless clip is recorded, in seconds. */
const ENDLESS = 3;
/** Shares of the clip's length. Between the ends they are uneven, to miss the moments where a value jumps. */
const MOMENTS = [0, 0.031, 0.137, 0.283, 0.419, 0.571, 0.709, 0.853, 0.967, 1.1];

const rounded = (value) => (typeof value === "number" ? Number(value.toFixed(7)) : value);

/** A clip that loops, made of what its first lap shows and fires. */
function inLaps(project, horizon, options) {
  const lap = interpret(project, horizon, options);
  if (!project.clips[0].loop) return lap;
  const starts = (until) => Array.from({ length: Math.floor(until / lap.duration) + 1 }, (_, n) => n * lap.duration);
  return {
    duration: Infinity,
    pose: (id, time) => lap.pose(id, time % lap.duration),
    copies: (time) => lap.copies(time % lap.duration),
    events: (until) =>
      starts(until).flatMap((start) => lap.events(until - start).map((each) => ({ ...each, time: start + each.time }))),
  };
}

const COPY_FIELDS = ["x", "y", "rotation", "scaleX", "opacity", "visible", "frame"];

/** By the node that emits, oldest first. */
function copiesOf(slow, ids, time) {
  const fieldsOf = (pose) => Object.fromEntries(COPY_FIELDS.map((field) => [field, rounded(pose[field])]));
  const all = slow.copies(time).sort((a, b) => (Math.abs(a.age - b.age) > 1e-9 ? b.age - a.age : 0));
  const listed = ({ index, poses: [pose, ...inside], ids }) => ({
    index,
    ...fieldsOf(pose),
    children: inside[0] && Object.fromEntries(inside.map((each, at) => [ids[at + 1], fieldsOf(each)])),
  });
  return Object.fromEntries(ids.map((id) => [id, all.filter(({ node }) => node === id).map(listed)]));
}

/** What the reference shows, as a trace. A field that changes on any node is recorded on all. */
export function traceOf({ name, project, options }) {
  const { duration } = inLaps(project, 0, options);
  const span = duration < Infinity ? duration : ENDLESS;
  const times = MOMENTS.map((share) => rounded(share * span));
  const slow = inLaps(project, times.at(-1), options);
  const still = interpret({ ...project, clips: [{ tracks: [] }] }, 0);
  const ids = allNodes(project.nodes).map(({ id }) => id);
  const changed = (id, time) =>
    Object.entries(slow.pose(id, time)).flatMap(([field, value]) => (value === still.pose(id, 0)[field] ? [] : field));
  const fields = [...new Set(times.flatMap((time) => ids.flatMap((id) => changed(id, time))))];
  const poseOf = (id, time) => Object.fromEntries(fields.map((field) => [field, rounded(slow.pose(id, time)[field])]));
  const emits = JSON.stringify(project).includes('"Emit"');
  const numbers = fields.filter((field) => typeof still.pose(ids[0], 0)[field] === "number");
  return {
    name,
    project,
    options,
    duration: duration < Infinity ? rounded(duration) : null,
    tolerance: Object.fromEntries(numbers.map((field) => [field, 1e-6])),
    samples: times.map((time) => ({
      time,
      nodes: Object.fromEntries(ids.map((id) => [id, poseOf(id, time)])),
      copies: emits ? copiesOf(slow, ids, time) : undefined,
    })),
    events: slow.events(times.at(-1)).map((event) => ({ ...event, time: rounded(event.time) })),
  };
}
