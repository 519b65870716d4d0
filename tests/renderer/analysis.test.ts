import * as A from "@actionline/core";
import { lintClip } from "@actionline/core/lint";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { updateBlocks } from "../../renderer/src/edits/blocks/replace";
import { JobRunner } from "../../renderer/src/preview/analysis/job-runner";
import { doJob } from "../../renderer/src/preview/analysis/jobs";
import { Linter } from "../../renderer/src/preview/analysis/linter";
import { withAssetNames } from "../../renderer/src/preview/analysis/portable";
import { Preview } from "../../renderer/src/preview/preview";
import { docOf, id } from "./helpers";

let workers: FakeWorker[];

/** Works only when it is told to. */
class FakeWorker {
  onmessage;
  onerror;
  jobs = [];
  isEnded = false;

  constructor() {
    workers.push(this);
  }

  postMessage(batch) {
    const { kind, questions } = structuredClone(batch);
    this.jobs.push(...questions.map((question) => ({ kind, question })));
  }

  terminate() {
    this.isEnded = true;
  }

  load() {
    this.onmessage({ data: "ready" });
  }

  answer() {
    const { kind, question } = this.jobs.shift();
    this.onmessage?.({ data: structuredClone(doJob(kind, question)) });
  }

  nodesAsked() {
    return this.jobs.map(({ question }) => question.project.nodes[0].id);
  }
}

beforeEach(() => {
  workers = [];
  vi.useFakeTimers();
  vi.stubGlobal("Worker", FakeWorker);
});
afterEach(() => void vi.useRealTimers());

/** Each question is for the first `to` seconds of a path, and `heard` lists those that were answered. */
function pathAsker() {
  const runner = new JobRunner("path");
  const { project } = docOf(A.moveBy(9, 100, 0));
  const heard = [];
  const ask = (to) =>
    runner.run(() => [
      { question: { project, node: "a", from: 0, to }, onDone: ({ refusal }) => heard.push(refusal ?? to) },
    ]);
  return { ask, heard };
}

test("of the questions that come while a worker is busy, only the last is asked", () => {
  const { ask, heard } = pathAsker();
  for (const to of [1, 2, 3]) ask(to);
  workers[0].load();
  workers[0].answer();
  workers[0].answer();
  expect([heard, workers.length, workers[0].jobs]).toEqual([[1, 3], 1, []]);
});

test("a long job runs on until there is a newer one, and then gives way at once", () => {
  const { ask, heard } = pathAsker();
  ask(1);
  workers[0].load();
  vi.advanceTimersByTime(60_000);
  expect(workers[0].isEnded).toBe(false);
  ask(2);
  expect(workers[0].isEnded).toBe(true);
  workers[0].answer();
  workers[1].load();
  workers[1].answer();
  expect(heard).toEqual([2]);
});

test("the time that a worker takes to load does not count against its job", () => {
  const { ask } = pathAsker();
  ask(1);
  ask(2);
  vi.advanceTimersByTime(60_000);
  expect(workers).toHaveLength(1);
  workers[0].load();
  vi.advanceTimersByTime(250);
  expect(workers[1].jobs.map(({ question }) => question.to)).toEqual([2]);
});

test("a worker that fails refuses its job, and the next job gets a new one", () => {
  const { ask, heard } = pathAsker();
  ask(1);
  ask(2);
  workers[0].onerror();
  workers[1].load();
  workers[1].answer();
  expect(heard).toEqual([expect.stringContaining("worker failed"), 2]);
});

function linting() {
  const fight = (target) => ({ target, action: A.spawn(A.rotateBy(2, 90), A.rotateTo(1, 40)) });
  const doc = docOf([fight("a"), fight("b")]);
  const preview = new Preview();
  const linter = new Linter(preview, () => {});
  const show = (shown) => {
    preview.update(shown);
    linter.check();
  };
  show(doc);
  workers[0].load();
  const editedB = updateBlocks(doc, [id(doc, "RotateTo", 1)], (action) => ({ ...action, disabled: true }));
  return { doc, editedB, show, flagged: () => linter.findings().map(({ block }) => block) };
}

test("only a changed group is linted again, and it keeps its warnings until the answer", () => {
  const { doc, editedB, show, flagged } = linting();
  const both = [id(doc, "RotateBy", 0), id(doc, "RotateBy", 1)];
  workers[0].answer();
  workers[0].answer();
  expect(flagged()).toEqual(both);
  show(editedB);
  expect([workers[0].nodesAsked(), flagged()]).toEqual([["b"], both]);
  workers[0].answer();
  expect(flagged()).toEqual([both[0]]);
  show(docOf(A.moveBy(1, 10, 0)));
  expect(flagged()).toEqual([]);
});

test("an answer about a group that has since changed is dropped", () => {
  const { doc, editedB, show, flagged } = linting();
  show(editedB);
  workers[0].answer();
  workers[0].answer();
  expect([workers[0].nodesAsked(), flagged()]).toEqual([["b"], [id(doc, "RotateBy", 0)]]);
});

test("a slow lint is left alone until an edit, which then goes ahead of it", () => {
  const { doc, editedB, show } = linting();
  vi.advanceTimersByTime(60_000);
  show(doc);
  expect(workers).toHaveLength(1);
  show(editedB);
  expect(workers[1].nodesAsked()).toEqual(["b", "a"]);
});

test("lint finds the same with only the names of the assets", () => {
  const frame = {
    name: "run1",
    x: 0,
    y: 0,
    w: 1,
    h: 1,
    rotated: false,
    sourceW: 1,
    sourceH: 1,
    trimLeft: 0,
    trimTop: 0,
  };
  const assets = [
    { id: "hero", uri: "data:image/png;base64,AAAA" },
    { id: "sheet", uri: "data:image/png;base64,AAAA", frames: [frame] },
    { id: "ding", uri: "data:audio/wav;base64,AAAA" },
  ];
  const shows = ["hero", "run1", "sheet", "ding"].map((name) => A.animate([name], 1));
  const plays = ["ding", "hero"].map((asset) => ({ type: "Sound", asset }));
  const { project } = docOf(A.sequence(...shows, ...plays), { assets });
  expect(lintClip(project, "main")).toHaveLength(3);
  expect(lintClip(withAssetNames(project), "main")).toEqual(lintClip(project, "main"));
});
