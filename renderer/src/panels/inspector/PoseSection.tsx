import type { SceneNode } from "@actionline/core";
import { KINDS } from "@actionline/core/scene";
import { type ReactElement, type ReactNode, useRef } from "react";
import { isParam } from "../../edits/blocks/values";
import { clipOf, type Doc } from "../../edits/doc";
import { lookOf, withLook } from "../../edits/nodes/bound-look";
import { kindOf } from "../../edits/nodes/node-tree";
import { hasOnlyRestPose } from "../../edits/nodes/templates";
import { channelOfProperty } from "../../edits/poses/channels";
import { shownTime } from "../../gestures/lanes";
import { posingTime } from "../../gestures/pose";
import { loopsAround } from "../../preview/poses/loops";
import { MOMENT, poseBlocks, posesSize } from "../../preview/poses/marks";
import { offsetPhase } from "../../preview/poses/phase";
import { rigOf } from "../../preview/poses/transfer";
import { tryCommit, useDocument } from "../../state/document";
import { notify } from "../../state/notices";
import { useView } from "../../state/view";
import { TextField } from "../../ui/TextField";
import { BindableText } from "./BindableText";
import { type Binding, within } from "./binding";
import { FieldRows } from "./FieldRows";
import { useFrameNames } from "./lists";
import { parseIn } from "./NumberField";
import { fieldsNamed } from "./node-fields";
import { PoseSwitch } from "./PoseSwitch";
import { poseBinding, restBinding } from "./pose-binding";
import { Row } from "./Row";
import { usePlayhead } from "./use-playhead";
import "./pose.css";

const POSE = fieldsNamed("x y rotation scaleX scaleY skewX skewY opacity r g b flash saturation visible drawOrder");
const FLIPS = fieldsNamed("flipX flipY");
const SIZE = fieldsNamed("width height");

/** A parameter stands for the frame in the whole clip, so it is set as in Setup. */
function frameBinding(doc: Doc, node: SceneNode, pose: Binding | undefined): Binding {
  const look = lookOf(doc, node, "frame");
  const shown = pose && !isParam(look) ? within(pose, "frame") : undefined;
  const value = shown ? (shown.values[0] ?? undefined) : look;
  return {
    values: [value],
    edit(change) {
      const next = change(value) as typeof look;
      return shown && !isParam(next) ? shown.edit(() => next) : (old) => withLook(old, node.id, "frame", next);
    },
  };
}

interface RowsProps {
  doc: Doc;
  nodes: SceneNode[];
  /** Left out, the rows show the rest pose. */
  pose?: Binding;
  markOf?: (key: string) => ReactNode;
}

function PoseRows({ doc, nodes, pose, markOf }: RowsProps): ReactElement {
  const frames = useFrameNames();
  const only = nodes.length === 1 ? nodes[0] : undefined;
  const kind = only && kindOf(only);
  const fields = { ...POSE, ...(kind && kind !== "group" && FLIPS), ...(only && posesSize(doc, only) && SIZE) };
  return (
    <>
      {kind && KINDS[kind].isFramed && (
        <Row label="Frame" mark={markOf?.("frame")}>
          <BindableText label="Frame" binding={frameBinding(doc, only!, pose)} frames={frames} fallback="" />
        </Row>
      )}
      <FieldRows fields={fields} owner={pose ?? restBinding(nodes)} markOf={markOf} />
    </>
  );
}

function Phase({ doc, ids }: { doc: Doc; ids: string[] }): ReactNode {
  const rig = rigOf(doc, ids);
  const loops = (node: string): boolean =>
    clipOf(doc).loop
      ? poseBlocks(doc, node).some(({ box }) => box.end > MOMENT)
      : loopsAround(poseBlocks(doc, node)).length > 0;
  function offset(text: string): string | undefined {
    const seconds = parseIn("s", text);
    if (typeof seconds === "string") return seconds;
    const refusal = tryCommit("Offset the loop", (old) => offsetPhase(old, rig, seconds));
    if (!refusal)
      notify(`The loop now plays ${shownTime(Math.abs(seconds))} ${seconds < 0 ? "earlier" : "later"} than it did`);
    return refusal;
  }
  return (
    rig.some(loops) && (
      <Row label="Loop later by">
        <TextField label="Loop later by" value="" placeholder="a time to add, such as 3f" onEnter={offset} />
      </Row>
    )
  );
}

function AtPlayhead({ doc, nodes }: RowsProps): ReactElement {
  const time = usePlayhead();
  const isAltDown = useRef(false);
  const noteAlt = ({ altKey }: { altKey: boolean }): void => {
    isAltDown.current = altKey;
  };
  const ids = nodes.map(({ id }) => id);
  const markOf = (key: string): ReactNode => (
    <PoseSwitch doc={doc} nodes={ids} channel={channelOfProperty(key)!} time={time} />
  );
  return (
    // Playing stops for typing, which a changing value would overwrite.
    <div
      className="pose-rows"
      onKeyDownCapture={noteAlt}
      onKeyUpCapture={noteAlt}
      onPointerDownCapture={noteAlt}
      onFocusCapture={posingTime}
    >
      <Phase doc={doc} ids={ids} />
      <h3 className="panel-title">{time < MOMENT ? "Starting pose of this clip" : `Pose at ${shownTime(time)}`}</h3>
      <PoseRows doc={doc} nodes={nodes} pose={poseBinding(nodes, () => isAltDown.current)} markOf={markOf} />
      <p className="quiet inspector-note">
        {time < MOMENT ? "Setup edits the rest pose, which all clips share." : "Alt+Enter shifts later poses too."}
      </p>
    </div>
  );
}

/** In Animate, the nodes' values at the playhead. Otherwise, their rest pose. */
export function PoseSection({ nodes }: { nodes: SceneNode[] }): ReactElement {
  const doc = useDocument((state) => state.doc);
  const isAnimating = useView(({ mode }) => mode === "animate");
  if (isAnimating && !nodes.every(({ id }) => hasOnlyRestPose(doc.project, id)))
    return <AtPlayhead doc={doc} nodes={nodes} />;
  return (
    <>
      <h3 className="panel-title">Rest pose</h3>
      <PoseRows doc={doc} nodes={nodes} />
    </>
  );
}
