import type { Ease } from "@actionline/core";
import type { ReactElement } from "react";
import { type Doc, tidyNumber } from "../../edits/doc";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { shownTime } from "../../gestures/lanes";
import { easedBlocksOf, easePoses } from "../../preview/poses/ease";
import { distinctTimes, type PoseRef } from "../../preview/poses/marks";
import { movePoses } from "../../state/poses";
import { TextField } from "../../ui/TextField";
import type { Binding } from "./binding";
import { EaseSection } from "./EaseSection";
import { parseIn } from "./NumberField";
import { PoseSection } from "./PoseSection";
import { Row } from "./Row";

/** The marks that are selected on the timeline: when they are, and how the nodes get there. */
export function PosesInspector({ doc, poses }: { doc: Doc; poses: PoseRef[] }): ReactElement {
  const [first] = distinctTimes(poses.map(({ time }) => time)) as [number];
  const nodes = [...new Set(poses.map(({ node }) => node))].map((id) => nodeIndex(doc.project.nodes).get(id)!.node);
  const eased = easedBlocksOf(doc, poses);
  const ease: Binding = {
    values: eased.map(({ action }) => action.ease),
    edit: (change) => (old) => easePoses(old, poses, (each) => change(each) as Ease | undefined),
  };
  function retime(text: string): string | undefined {
    const time = parseIn("s", text);
    return typeof time === "string" ? time : movePoses(poses, tidyNumber(time - first));
  }
  return (
    <>
      <h3 className="inspector-title">
        {nodes.length > 1 ? `${nodes.length} nodes` : nodes[0]!.id}{" "}
        <span className="quiet">{poses.length > 1 ? `${poses.length} poses` : "pose"}</span>
      </h3>
      <Row label="Time">
        <TextField label="Time" value={shownTime(first)} onEnter={retime} />
      </Row>
      {eased.length > 0 && <EaseSection binding={ease} />}
      <PoseSection nodes={nodes} />
    </>
  );
}
