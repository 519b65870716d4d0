import { type CSSProperties, memo, type ReactElement } from "react";
import { BARS_HEIGHT, type Bar, type FoldedLine } from "../../layout/folded-line";
import { toneOf } from "../../layout/labels";
import { canStretch } from "../../layout/retime";
import { LINE } from "../../layout/rows";
import { type Scale, xOf } from "../../layout/scale";
import { LeafLabel } from "./BlockLabel";
import { itemProps } from "./BlockView";
import { firstLeaf, LEAST_LAP_WIDTH } from "./Laps";
import { BLEED, LEAST_GAP, RowGroup, type RowState } from "./TrackView";

const PIN_WIDTH = 5;

function edgesOf(scale: Scale, { start, end }: Pick<Bar, "start" | "end">): { left: number; width: number } {
  const left = Math.max(xOf(scale, start), -BLEED);
  if (start === end) return { left: left - PIN_WIDTH / 2, width: PIN_WIDTH };
  return { left, width: Math.max(2, Math.min(xOf(scale, end), scale.width + BLEED) - left) };
}

/** The bars in sight. Of those too close together to tell apart, one stands for the rest. */
export function barsInSight({ bars }: FoldedLine, scale: Scale): Bar[] {
  const lastLeft = new Map<number, number>();
  return bars.filter(({ start, end, top }) => {
    const [left, right] = [xOf(scale, start), xOf(scale, end)];
    if (left > scale.width + BLEED || right < 0) return false;
    if (right - left >= LEAST_GAP) return true;
    const isCrowded = Math.abs(left - (lastLeft.get(top) ?? -Infinity)) < LEAST_GAP;
    if (!isCrowded) lastLeft.set(top, left);
    return !isCrowded;
  });
}

/** Later laps or runs, as one faint band. Laps of equal length are divided. */
function Echo({ bar, scale }: { bar: Bar; scale: Scale }): ReactElement {
  const { box, top, height, start, end } = bar;
  const edges = edgesOf(scale, bar);
  const { period, laps } = box.timing;
  const lap = Math.abs(box.inside(period) - box.inside(0)) * scale.zoom;
  const isEven = laps === Infinity || Math.abs(lap * (laps - 1) - (end - start) * scale.zoom) < 1;
  const dividers = laps > 1 &&
    isEven &&
    lap >= LEAST_LAP_WIDTH && { "--lap": `${lap}px`, "--phase": `${(xOf(scale, start) - edges.left) % lap}px` };
  return (
    <div
      className="echo"
      data-tone={box.off ? "flow" : toneOf((firstLeaf(box) ?? box).action.type)}
      style={{ ...edges, top, height, ...dividers } as CSSProperties}
    />
  );
}

/** A node's blocks on one line, over a rail that stands for them all. */
export const FoldedView = memo(function FoldedView({
  node,
  line,
  ...row
}: RowState & { node: string; line: FoldedLine }): ReactElement {
  const { scale, selected, implied, active, flagged } = row;
  const bars = barsInSight(line, scale);
  const isChosen = (box: Bar["box"] | undefined): boolean => !!box && (selected.has(box.id) || isChosen(box.parent));
  const isFlagged = (box: Bar["box"] | undefined): boolean => !!box && (flagged.has(box.id) || isFlagged(box.parent));
  return (
    <RowGroup row={row} node={node} className="track folded" height={LINE}>
      {xOf(scale, line.end) >= 0 && (
        <div
          className="rail"
          data-whole
          title={`Drag to move all of ${node}’s blocks`}
          style={edgesOf(scale, line)}
          aria-hidden
        >
          {line.end > line.start && line.end < Infinity && (
            <span className="rail-end" data-handle="right" title={`Drag to stretch all of ${node}’s blocks`} />
          )}
        </div>
      )}
      {bars.map((bar) => {
        const { box, height } = bar;
        if (bar.isEcho) return <Echo key={box.id} bar={bar} scale={scale} />;
        const edges = edgesOf(scale, bar);
        const state = {
          selected: selected.has(box.id),
          implied: implied.has(box.id) || isChosen(box.parent),
          active: box.id === active,
          warned: isFlagged(box),
        };
        const inset = Math.max(0, -edges.left);
        return (
          <div
            key={box.id}
            {...itemProps(box, state)}
            className={`block ${bar.end > bar.start ? "leaf" : "tick-mark"}`}
            style={{ ...edges, top: bar.top, height, "--inset": `${inset}px` } as CSSProperties}
          >
            {height === BARS_HEIGHT && bar.end > bar.start && (
              <LeafLabel action={box.action} width={edges.width - inset} free={0} />
            )}
            {canStretch(box) &&
              edges.width >= 18 &&
              (["left", "right"] as const).map((edge) => (
                <span key={edge} className="block-handle" data-handle={edge} style={{ [edge]: 0, width: 5, height }} />
              ))}
          </div>
        );
      })}
    </RowGroup>
  );
});
