import type { Finding } from "@actionline/core/read-code";
import { Check, CircleHelp, CircleSlash } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";

const KINDS = [
  ["understood", Check],
  ["guessed", CircleHelp],
  ["skipped", CircleSlash],
] as const;

const ICONS = Object.fromEntries(KINDS);

/** A longer text shows only the lines that something was said of. */
const MOST_PLAIN_LINES = 150;
const MOST_FINDINGS = 3000;
const MOST_COLUMNS = 2000;

/** The code, with what became of each line under it. */
export function Listing({ text, findings }: { text: string; findings: Finding[] }): ReactElement {
  const [hidden, setHidden] = useState<Finding["kind"][]>([]);
  const lines = useMemo(() => text.trimEnd().split(/\r\n?|\n/), [text]);
  const shown = findings.filter(({ kind }) => !hidden.includes(kind));
  const byLine = new Map<number, Finding[]>();
  if (lines.length <= MOST_PLAIN_LINES && !hidden.length) for (const index of lines.keys()) byLine.set(index + 1, []);
  for (const finding of shown.slice(0, MOST_FINDINGS)) {
    if (!byLine.get(finding.line)?.push(finding)) byLine.set(finding.line, [finding]);
  }
  return (
    <div className="code-listing">
      <div className="code-counts">
        {KINDS.map(([kind, Icon]) => (
          <button
            key={kind}
            type="button"
            className="button"
            data-finding={kind}
            aria-pressed={!hidden.includes(kind)}
            onClick={() =>
              setHidden(hidden.includes(kind) ? hidden.filter((each) => each !== kind) : [...hidden, kind])
            }
          >
            <Icon size={13} aria-hidden />
            {findings.filter((finding) => finding.kind === kind).length} {kind}
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys have to reach it */}
      <ol className="code-pane" aria-label="Lines" tabIndex={0}>
        {[...byLine].map(([line, said]) => (
          <li key={line}>
            <span className="code-number">{line}</span>
            <code>{lines[line - 1]?.slice(0, MOST_COLUMNS)}</code>
            {said.map(({ kind, message }) => {
              const Icon = ICONS[kind]!;
              return (
                <p key={message} data-finding={kind}>
                  <Icon size={13} role="img" aria-label={kind} aria-hidden={false} />
                  {message}
                </p>
              );
            })}
          </li>
        ))}
        {shown.length > MOST_FINDINGS && (
          <li>
            <p>{shown.length - MOST_FINDINGS} more. The command `actionline import` lists them all.</p>
          </li>
        )}
      </ol>
    </div>
  );
}
