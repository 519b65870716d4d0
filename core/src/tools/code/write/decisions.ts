import { type Condition, holds, MIRRORED } from "../../../model/condition.js";
import { fixed, formula, isFixed, scale, subtract, tidy } from "../sum.js";
import type { Amount } from "./amount.js";
import type { Step, Text } from "./step.js";

// An engine's actions cannot choose, so a clip is expanded once for each way that its Ifs and counts can go, and the
// function chooses among those.

type Origin = Pick<Step, "block" | "node">;

/** A comparison that the written function makes. Tests of one `subject` have the same `param`. */
export interface Test extends Condition {
  subject: Amount | Text;
}

export type Choice<Leaf> = { leaf: Leaf } | { test: Test; yes: Choice<Leaf>; no: Choice<Leaf> };

/** Each is a copy of the clip's code. */
const MOST_WAYS = 32;

/** Ends an expansion that has met a test whose outcome is still open. */
class Open {
  constructor(
    readonly test: Test,
    readonly origin: Origin,
  ) {}
}

/** The outcomes on the way to the expansion under way. */
export class Decisions {
  private known: [test: Test, outcome: boolean][] = [];
  private ways = 1;

  constructor(private readonly job: { refuse(origin: Origin, reason: string): never }) {}

  /** Calls `expand` once for each way. */
  explore<Leaf>(expand: () => Leaf): Choice<Leaf> {
    try {
      return { leaf: expand() };
    } catch (open) {
      if (!(open instanceof Open)) throw open;
      if (++this.ways > MOST_WAYS)
        this.job.refuse(
          open.origin,
          `the clip could play in more than ${MOST_WAYS} ways, and the code needs a copy for each. Play it through the runtime`,
        );
      const before = this.known;
      const [yes, no] = [true, false].map((outcome) => {
        this.known = [...before, [open.test, outcome]];
        return this.explore(expand);
      });
      this.known = before;
      return { test: open.test, yes: yes!, no: no! };
    }
  }

  compareTexts(origin: Origin, text: Text, is: Condition["is"], value: string): boolean {
    if (typeof text === "string") return holds({ param: "text", is, value }, { text });
    return this.decide(origin, { subject: text, param: text.argument, is, value });
  }

  compareNumbers(origin: Origin, left: Amount, is: Condition["is"], right: Amount): boolean {
    const gap = subtract(left, right);
    if (isFixed(gap)) return holds({ param: "gap", is, value: 0 }, { gap: gap.constant });
    if ([...gap.terms.keys()].some(({ kind }) => kind !== "argument"))
      this.job.refuse(origin, "a random number decides what plays, and the code can only choose by a parameter");
    // "stars * 2 - 1 > 3" is "stars > 2", so that it can be compared with other tests of stars.
    const [factor = 1] = gap.terms.values();
    const subject = scale(subtract(gap, fixed(gap.constant)), 1 / factor);
    const param = formula(subject, (term) => JSON.stringify(term.kind === "argument" && term.name), String);
    return this.decide(origin, {
      subject,
      param,
      is: factor < 0 ? MIRRORED[is] : is,
      value: tidy(-gap.constant / factor),
    });
  }

  /** Tries a value in each range that the tests of this subject tell apart, to see if earlier outcomes settle this one. */
  private decide(origin: Origin, test: Test): boolean {
    const earlier = this.known.filter(([{ param }]) => param === test.param);
    const edges = [test, ...earlier.map(([each]) => each)].map(({ value }) => value);
    const samples =
      typeof test.value === "string"
        ? [...edges, `${edges.join("")}?`]
        : [-Infinity, Infinity, ...edges.flatMap((one) => edges.map((other) => (+one + +other) / 2))];
    const outcomes = new Set(
      samples
        .map((value) => ({ [test.param]: value }))
        .filter((params) => earlier.every(([each, outcome]) => holds(each, params) === outcome))
        .map((params) => holds(test, params)),
    );
    if (outcomes.size > 1) throw new Open(test, origin);
    return outcomes.has(true);
  }
}
