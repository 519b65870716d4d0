import { type ReactElement, useMemo } from "react";
import { POSE_MENU } from "../../commands/poses";
import { secondsText } from "../../layout/labels";
import type { Row } from "../../layout/rows";
import { type Scale, xOf } from "../../layout/scale";
import { isAt, type Mark, marksOf } from "../../preview/poses/marks";
import { useDocument } from "../../state/document";
import { useSelection } from "../../state/selection";
import { WithContextMenu } from "../common/CommandMenu";
import { drawnOf, PoseMark } from "./PoseMark";

function labelOf({ node, time, arrives, channels }: Mark): string {
  const what = channels.map(({ name }) => name).join(", ");
  if (!time) return arrives ? `Starting pose of ${node}: ${what}` : `Pose of ${node} at 0.00 s: at rest`;
  return `Pose of ${node} at ${secondsText(time)}: ${what}${arrives ? "" : ", held"}`;
}

/** The poses of the nodes in sight, above their blocks. */
export function PoseMarks({ rows, scale }: { rows: Row[]; scale: Scale }): ReactElement {
  const doc = useDocument((state) => state.doc);
  const poses = useSelection((selection) => selection.poses);
  const selected = useMemo(() => Map.groupBy(poses, ({ node }) => node), [poses]);
  const marksIn = ({ node: { id: node }, top, poseY }: Row): ReactElement[] =>
    drawnOf(marksOf(doc, node), ({ time }) => time, scale).map((mark, index) => (
      <PoseMark
        // biome-ignore lint/suspicious/noArrayIndexKey: a mark stays the same element while it is dragged
        key={`${index} ${node}`}
        label={labelOf(mark)}
        poses={() => [{ node, time: mark.time }]}
        left={xOf(scale, mark.time)}
        top={top + poseY}
        isHold={!mark.arrives}
        isSelected={!!selected.get(node)?.some(({ time }) => isAt(time, mark.time))}
      />
    ));
  const marks = rows.filter(({ leads }) => leads).flatMap(marksIn);
  return (
    <WithContextMenu entries={() => POSE_MENU}>
      <div className="pose-marks" role="listbox" aria-label="Poses" aria-multiselectable hidden={!marks.length}>
        {marks}
      </div>
    </WithContextMenu>
  );
}
