import { readdirSync, readFileSync } from "node:fs";
import { createPlayer, loadProject } from "@actionline/core";
import { expect } from "vitest";

/** What a runtime must show. conformance/README.md says where each comes from. */
export function traces() {
  const folder = new URL("conformance/", import.meta.url);
  return readdirSync(folder)
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => readFileSync(new URL(name, folder), "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line));
}

export const documentOf = (tracks, more = {}) => ({
  format: "actionline",
  version: 1,
  nodes: [{ id: "a" }, { id: "b" }],
  clips: [{ name: "main", tracks }],
  ...more,
});

/** A project with the clip "main". Bare actions become tracks on node "a". */
export function projectWith(tracks, { nodes, clips = [], params, ...more } = {}) {
  const list = [tracks].flat().map((each) => (each?.action ? each : { target: "a", action: each }));
  const project = documentOf(list, { ...(nodes && { nodes }), ...more });
  Object.assign(project.clips[0], params && { params });
  project.clips.push(...clips);
  return project;
}

/** A player of `projectWith`, whose `fired` collects what it fires. `given` are the player's `params`. */
export function play(tracks, { nodes, clips, params, given, ...options } = {}) {
  return playProject(projectWith(tracks, { nodes, clips, params }), { ...options, params: given });
}

export const namesOf = (events) => events.map(({ event }) => event);

export function playProject(project, options = {}) {
  const events = [];
  const player = createPlayer(loadProject(project), { onEvent: (event) => events.push(event), ...options });
  const at = (time, id = "a") => {
    player.seek(time);
    return player.pose(id);
  };
  return Object.assign(player, { fired: events, at });
}

export function expectSamePose(actual, expected, label = "") {
  for (const [field, want] of Object.entries(expected)) {
    const got = actual[field] ?? (typeof want === "number" ? 0 : actual[field]);
    const close = typeof want === "number" && Math.abs(got - want) <= 1e-4 * Math.max(1, Math.abs(want));
    if (!close) expect(got, `${label} ${field}`).toBe(want);
  }
}

export function expectSameEvents(actual, expected) {
  const names = (events) => events.map(({ event, target }) => `${event} on ${target}`);
  expect(names(actual)).toEqual(names(expected));
  for (const [i, { time }] of expected.entries()) expect(actual[i].time).toBeCloseTo(time, 6);
  expect(actual.map(({ data }) => data)).toEqual(expected.map(({ data }) => data));
}
