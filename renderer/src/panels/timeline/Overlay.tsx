import type { CSSProperties, ReactElement } from "react";
import { LEAF } from "../../layout/boxes";
import { toneOf } from "../../layout/labels";
import { type Scale, xOf } from "../../layout/scale";
import { type Area, useFeedback } from "../../state/feedback";

/** A ghost with no length still has to be seen. */
const POINT_WIDTH = 64;

/** What a gesture draws over the rows: ghosts, the snap guide and the selection box. */
export function Overlay({ scale }: { scale: Scale }): ReactElement {
  const { ghosts, refused, guide, marquee } = useFeedback();
  const styleOf = ({ start, end, top, height }: Area, least: number): CSSProperties => {
    const left = Math.max(xOf(scale, start), -8);
    return { left, top, height, width: end > start ? Math.min(xOf(scale, end), scale.width + 8) - left : least };
  };
  return (
    <div className="lanes-overlay" aria-hidden>
      {ghosts.map((ghost) => (
        <div
          key={ghost.key}
          className="ghost"
          data-tone={toneOf(ghost.type)}
          data-refused={refused || undefined}
          style={styleOf(ghost, POINT_WIDTH)}
        >
          {!refused && ghost.height >= LEAF && ghost.type}
        </div>
      ))}
      {guide !== undefined && <div className="guide" style={{ left: xOf(scale, guide) }} />}
      {marquee && <div className="marquee" style={styleOf(marquee, 0)} />}
    </div>
  );
}
