import type { Action, Project } from "@actionline/core";
import type { Account } from "../preview/analysis/account";
import { JobRunner } from "../preview/analysis/job-runner";
import type { Outcome } from "../preview/analysis/jobs";
import { listBlocks, withoutAssets } from "../preview/analysis/portable";
import { isAudible } from "./clock";

export type Explanation = Outcome<Account<Action>>;

/** While the clip plays there is always a newer question, so this outlasts the runtime's slowest answer. */
const PATIENCE_MS = 750;

const runner = new JobRunner("why", PATIENCE_MS);

/** Asks what accounts for one property of a node, in place of any earlier question. `played` is its `lineageProject`. */
export function askWhy(
  played: Project,
  about: { node: string; property: string; time: number },
  onAnswer: (explanation: Explanation) => void,
): void {
  const project = withoutAssets(played);
  const muted = project.clips[0]!.tracks.flatMap(({ target }, index) => (isAudible(target) ? [] : index));
  runner.run(() => [
    {
      question: { project, muted, ...about },
      onDone(outcome) {
        if (!outcome.answer) return onAnswer(outcome);
        const blocks = listBlocks(project);
        const parts = outcome.answer.parts.map((part) => ({
          ...part,
          causes: part.causes.map(({ block, role }) => ({ block: blocks[block]!, role })),
        }));
        onAnswer({ answer: { ...outcome.answer, parts } });
      },
    },
  ]);
}

export const stopAskingWhy = (): void => runner.cancel();
