import { type ReactElement, useMemo } from "react";
import { POSE_MENU } from "../../commands/poses";
import { secondsText } from "../../layout/labels";
import { type Scale, xOf } from "../../layout/scale";
import { columnsOf, distinctTimes, isAt, posesAt } from "../../preview/poses/marks";
import { useDocument } from "../../state/document";
import { useSelection } from "../../state/selection";
import { WithContextMenu } from "../common/CommandMenu";
import { drawnOf, PoseMark } from "./PoseMark";

/** A mark for each time at which any node has a pose, which stands for them all. */
export function PoseColumns({ scale }: { scale: Scale }): ReactElement {
  const doc = useDocument((state) => state.doc);
  const poses = useSelection((selection) => selection.poses);
  const columns = useMemo(() => columnsOf(doc), [doc]);
  const whole = useMemo(
    () =>
      distinctTimes(poses.map(({ time }) => time)).filter(
        (time) => poses.filter((pose) => isAt(pose.time, time)).length >= posesAt(doc, time).length,
      ),
    [doc, poses],
  );
  const drawn = drawnOf(columns, (time) => time, scale);
  return (
    <WithContextMenu entries={() => POSE_MENU}>
      <div
        className="pose-marks"
        role="listbox"
        aria-label="Poses of all nodes"
        aria-multiselectable
        hidden={!drawn.length}
      >
        {drawn.map((time, index) => (
          <PoseMark
            // biome-ignore lint/suspicious/noArrayIndexKey: a mark stays the same element while it is dragged
            key={index}
            label={`All poses at ${secondsText(time)}`}
            poses={() => posesAt(doc, time)}
            left={xOf(scale, time)}
            isSelected={whole.some((each) => isAt(each, time))}
          />
        ))}
      </div>
    </WithContextMenu>
  );
}
