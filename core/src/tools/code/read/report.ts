import type { Range } from "./syntax.js";

/** What became of some of the code. */
export interface Finding {
  /** From 1. */
  line: number;
  kind: "understood" | "guessed" | "skipped";
  message: string;
}

const KINDS: Finding["kind"][] = ["understood", "guessed", "skipped"];

export class Report {
  private readonly findings = new Map<string, Finding>();
  private readonly lineStarts: number[];

  /** `locate` gives the offset at which a finding is shown, and words to put before it. Without one it is dropped. */
  constructor(
    private readonly text: string,
    private readonly locate: (offset: number) => [offset: number, lead: string] | undefined,
  ) {
    this.lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index! + 1)];
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.lineStarts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** The start of some code, on one line. */
  excerpt({ from, to }: Range): string {
    const text = this.text
      .slice(from, Math.min(to, from + 400))
      .replace(/\s+/g, " ")
      .trim();
    return text.length > 60 ? `${text.slice(0, 59).replace(/\p{Cs}$/u, "")}…` : text;
  }

  add(kind: Finding["kind"], { from }: Pick<Range, "from">, message: string): void {
    const [offset, lead] = this.locate(from) ?? [];
    if (offset === undefined) return;
    const line = this.lineAt(offset);
    this.findings.set(`${line} ${message}`, { line, kind, message: lead + message });
  }

  sorted(): Finding[] {
    return [...this.findings.values()].sort((a, b) => a.line - b.line || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  }
}
