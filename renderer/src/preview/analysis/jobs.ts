import type { Project } from "@actionline/core";
import { lintClip } from "@actionline/core/lint";
import { messageOf } from "../../edits/message";
import { accountOf } from "./account";
import { blockNumbers } from "./portable";
import { sampleCurve } from "./sample-curve";
import { samplePath } from "./sample-path";

// What a worker can be asked. Each job is about the first clip of its project, and names blocks by `blockNumbers`.

function lint({ project }: { project: Project }): { message: string; node: string; block: number | undefined }[] {
  const numbers = blockNumbers(project);
  return lintClip(project, project.clips[0]!.name).map(({ message, node, action }) => ({
    message,
    node,
    block: action && numbers.get(action),
  }));
}

const DEFINITIONS = { lint, why: accountOf, path: samplePath, curves: sampleCurve };

export type JobKind = keyof typeof DEFINITIONS;
export type Question<Kind extends JobKind> = Parameters<(typeof DEFINITIONS)[Kind]>[0];
export type Answer<Kind extends JobKind> = ReturnType<(typeof DEFINITIONS)[Kind]>;
export type Outcome<Value> = { answer: Value; refusal?: undefined } | { answer?: undefined; refusal: string };

const JOBS: { [Kind in JobKind]: (question: Question<Kind>) => Answer<Kind> } = DEFINITIONS;

export interface Batch<Kind extends JobKind = JobKind> {
  kind: Kind;
  questions: Question<Kind>[];
}

/** A worker says "ready" once it has loaded, and then gives an outcome for each question, in order. */
export type Reply<Kind extends JobKind> = "ready" | Outcome<Answer<Kind>>;

export function doJob<Kind extends JobKind>(kind: Kind, question: Question<Kind>): Outcome<Answer<Kind>> {
  try {
    return { answer: JOBS[kind](question) };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}
