import { createPlayer, loadProject } from "@actionline/core";
import { expect } from "vitest";
import { reachOf } from "../../renderer/src/edits/clips/reach";
import { clipOf } from "../../renderer/src/edits/doc";
import { apply, compose, identity } from "../../renderer/src/edits/nodes/matrix";
import { nodeIndex } from "../../renderer/src/edits/nodes/node-tree";
import { surprisesOf } from "../../renderer/src/preview/surprises";
import { expectSamePose } from "../core/helpers";

/** Both documents' current clips show the same poses at many times. */
export function expectSamePlay(before, after, steps = 40) {
  const [one, other] = [before, after].map((doc) => createPlayer(loadProject(doc.project), { clip: clipOf(doc).name }));
  expect(other.duration).toBeCloseTo(one.duration, 6);
  for (let step = 0; step <= steps; step++) {
    const time = (Math.min(one.duration, 8) * (step + 0.137)) / steps;
    for (const player of [one, other]) player.seek(time);
    for (const id of nodeIndex(before.project.nodes).keys())
      expectSamePose(other.pose(id), one.pose(id), `${id} at ${time}`);
  }
}

const CORNERS = [
  [0, 0],
  [40, 0],
  [0, 40],
];

/** What a node shows: three of its points on the stage, counted from `origin`, and what its ancestors leave of its look. */
function onStage(project, player, id, [originX, originY]) {
  let points = CORNERS.map(([x, y]) => [x + originX, y + originY]);
  const look = { opacity: 100, r: 100, g: 100, b: 100, seen: 1 };
  for (let entry = nodeIndex(project.nodes).get(id); entry; entry = entry.parent) {
    const pose = player.pose(entry.node.id);
    const matrix = identity();
    compose(matrix, identity(), pose);
    points = points.map((point) => apply(matrix, ...point));
    for (const level of ["opacity", "r", "g", "b"]) look[level] *= pose[level] / 255;
    look.seen *= +(pose.visible && !pose.removed);
  }
  const { frame, flipX, flipY, fill = 0 } = player.pose(id);
  return { numbers: [...points.flat(), ...Object.values(look), fill], rest: `${frame} ${flipX} ${flipY}` };
}

/**
 * The first way in which a node differs on the stage, in any clip, or undefined. `origins` has the old anchors of nodes in
 * their new pixels, and `copies` the nodes that should move as others did.
 */
export function stageDifference(before, after, { params = {}, seed = 0, origins = {}, copies = new Map() } = {}) {
  const kept = [...nodeIndex(before.project.nodes).keys()].filter((id) => nodeIndex(after.project.nodes).has(id));
  const subclips = before.project.clips.flatMap(({ tracks }) => tracks.flatMap(({ action }) => reachOf(action).clips));
  const projects = [before, after].map(({ project }) => loadProject(JSON.stringify(project)));
  for (const { name, params: own = {} } of before.project.clips) {
    // Copies play a sub-clip through Clip blocks of their own, so they are compared where it is played.
    const pairs = [...kept.map((id) => [id, id]), ...(subclips.includes(name) ? [] : copies)];
    const given = Object.fromEntries(Object.entries(params).filter(([param]) => param in own));
    const [one, other] = projects.map((project) => createPlayer(project, { clip: name, params: given, seed }));
    for (let step = 0; step < 14; step++) {
      const time = 0.0137 + 0.0311 * step * step;
      for (const player of [one, other]) player.seek(time);
      for (const [old, now] of pairs) {
        const [was, is] = [
          onStage(projects[0], one, old, [0, 0]),
          onStage(projects[1], other, now, origins[now] ?? [0, 0]),
        ];
        const slack = 0.2 + 1e-3 * Math.max(...was.numbers.map(Math.abs));
        if (was.rest !== is.rest || was.numbers.some((value, i) => Math.abs(value - is.numbers[i]) > slack))
          return `${now} in ${name} at ${time}: ${was.numbers} ${was.rest} became ${is.numbers} ${is.rest}`;
      }
    }
  }
  return undefined;
}

/** Makes an edit of structure. `said` is all that the animator would be shown first. */
export function tried(doc, edit) {
  const told = [];
  const [after, copies] = [edit(doc, (reason) => told.push(reason))].flat();
  const { effects, reasons } = surprisesOf(
    doc.project,
    after.project,
    told,
    copies instanceof Map ? copies : undefined,
  );
  return { after, said: [...effects, ...reasons].join("\n"), copies: copies instanceof Map ? copies : undefined };
}
