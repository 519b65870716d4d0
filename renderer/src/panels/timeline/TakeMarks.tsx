import type { TimedInput } from "@actionline/core";
import { type CSSProperties, type PointerEvent, type ReactElement, useEffect, useRef } from "react";
import { goToMark } from "../../commands/takes";
import { followPress, pointerOf } from "../../gestures/drag";
import { moveMark } from "../../gestures/take";
import { secondsText } from "../../layout/labels";
import { type Flag, markText } from "../../layout/take-lanes";
import { selectMark } from "../../state/takes";

const kindOf = (mark: TimedInput): string => ("send" in mark ? "events" : "set" in mark ? "scale" : "clip");

function press(event: PointerEvent, mark: TimedInput): void {
  event.stopPropagation();
  selectMark(mark);
  const pointer = pointerOf(event);
  const begin = () => moveMark(mark, pointer);
  if (event.button === 0) followPress(event, "ew-resize", begin, () => goToMark(mark));
}

interface Props {
  flags: Flag[];
  selected: TimedInput | undefined;
  skipped: ReadonlyMap<TimedInput, string>;
}

/** One of them takes the Tab key, and ↑ and ↓ go on from there. */
export function TakeMarks({ flags, selected, skipped }: Props): ReactElement {
  const group = useRef<HTMLDivElement>(null);
  const stop = flags.find(({ mark }) => mark === selected) ?? flags.find(({ x }) => x >= 0);
  useEffect(() => {
    if (selected && group.current!.contains(document.activeElement))
      group.current!.querySelector<HTMLElement>('[aria-pressed="true"]')?.focus({ preventScroll: true });
  }, [selected]);
  return (
    <div className="take-marks" ref={group}>
      {flags.map((flag) => {
        const { mark, index, x, line, width } = flag;
        const reason = skipped.get(mark);
        const name = `${markText(mark)} at ${secondsText(mark.time)}${reason ? `, skipped: ${reason}` : ""}`;
        return (
          <button
            key={index}
            type="button"
            className="take-mark"
            data-tone={kindOf(mark)}
            data-skipped={reason && ""}
            data-crowded={line === undefined || undefined}
            title={name}
            aria-label={`Mark ${name}`}
            aria-pressed={mark === selected}
            tabIndex={flag === stop ? 0 : -1}
            style={{ left: x, "--line": line ?? 0, "--width": `${width}px` } as CSSProperties}
            onPointerDown={(event) => press(event, mark)}
            onClick={({ detail }) => detail || goToMark(mark)}
          >
            <span>{markText(mark)}</span>
          </button>
        );
      })}
    </div>
  );
}
