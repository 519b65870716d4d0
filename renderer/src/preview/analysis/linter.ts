import type { Project } from "@actionline/core";
import { type BlockId, idOf } from "../../edits/blocks/blocks";
import { sameItems } from "../../edits/same";
import type { Group } from "../groups";
import type { Preview } from "../preview";
import { type Job, JobRunner } from "./job-runner";
import type { Outcome } from "./jobs";
import { listBlocks, withAssetNames } from "./portable";

export interface Finding {
  message: string;
  node: string;
  block: BlockId | undefined;
}

/** Lints the preview's groups in the background, each one once. */
export class Linter {
  private readonly runner = new JobRunner("lint");
  private readonly outcomes = new WeakMap<Group, Outcome<Finding[]>>();
  private readonly sent = new WeakSet<Group>();
  private asked: Group[] = [];
  /** What `findings` last gave, by the group's name. */
  private given = new Map<string, Finding[]>();

  constructor(
    private readonly preview: Preview,
    private readonly onAnswer: () => void,
  ) {}

  private unchecked(groups: Iterable<Group> = this.preview.groups.values()): Group[] {
    return [...groups].filter((group) => !this.outcomes.has(group));
  }

  /** Starts on the groups that have changed. */
  check(): void {
    const wanted = this.unchecked();
    if (sameItems(wanted, this.unchecked(this.asked))) return;
    this.asked = wanted;
    this.runner.run(() => {
      this.asked = this.unchecked();
      // One that was sent before and never answered may be the slow one, so the latest edit goes ahead of it.
      const inTurn = this.asked.toSorted((a, b) => Number(this.sent.has(a)) - Number(this.sent.has(b)));
      return inTurn.map((group) => this.jobFor(group, withAssetNames(this.preview.projectToLint(group))));
    });
  }

  private jobFor(group: Group, project: Project): Job<"lint"> {
    this.sent.add(group);
    return {
      question: { project },
      onDone: ({ answer, refusal }) => {
        const blocks = answer?.length ? listBlocks(project) : [];
        const findings = answer?.map(({ block, ...rest }) => ({
          ...rest,
          block: block === undefined ? undefined : idOf(blocks[block]!),
        }));
        this.outcomes.set(group, findings ? { answer: findings } : { refusal: refusal! });
        this.onAnswer();
      },
    };
  }

  /** Until a changed group is answered, the blocks that it still has keep their warnings, so that none blinks. */
  findings(): Finding[] {
    const before = this.given;
    this.given = new Map();
    for (const [name, group] of this.preview.groups) {
      const outcome = this.outcomes.get(group);
      const found = outcome ? outcome.answer : this.stillThere(before.get(name), group);
      if (found?.length) this.given.set(name, found);
    }
    return [...this.given.values()].flat();
  }

  private stillThere(findings: Finding[] | undefined, group: Group): Finding[] | undefined {
    const ids = new Set<BlockId | undefined>(findings && listBlocks(this.preview.projectOf(group)).map(idOf));
    return findings?.filter(({ block }) => ids.has(block));
  }

  /** What the runtime refused to check, by node. */
  refusals(): { node: string; message: string }[] {
    return [...this.preview.groups.values()].flatMap((group) => {
      const message = this.outcomes.get(group)?.refusal;
      return message ? { node: group.tracks[0]!.target, message } : [];
    });
  }
}
