import type { Influence } from "@actionline/core/lint";
import { JobRunner } from "../preview/analysis/job-runner";
import type { Outcome } from "../preview/analysis/jobs";
import { listBlocks, withoutAssets } from "../preview/analysis/portable";
import type { Group } from "../preview/groups";
import { preview } from "./clock";

export type Explanation = Outcome<Influence[]>;

/** While the clip plays there is always a newer question, so this outlasts the runtime's slowest answer. */
const PATIENCE_MS = 750;

const runner = new JobRunner("why", PATIENCE_MS);

/** Asks which blocks of a group account for one property of a node, in place of any earlier question. */
export function askWhy(
  group: Group,
  about: { node: string; property: string; time: number },
  onAnswer: (explanation: Explanation) => void,
): void {
  const project = withoutAssets(preview.projectOf(group));
  runner.run(() => [
    {
      question: { project, ...about },
      onDone(outcome) {
        if (!outcome.answer) return onAnswer(outcome);
        const blocks = listBlocks(project);
        onAnswer({ answer: outcome.answer.map(({ block, role }) => ({ action: blocks[block]!, role })) });
      },
    },
  ]);
}

export const stopAskingWhy = (): void => runner.cancel();
