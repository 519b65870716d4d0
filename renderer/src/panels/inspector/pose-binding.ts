import type { SceneNode } from "@actionline/core";
import { NODE_FIELDS } from "@actionline/core/authoring";
import { roundedFinely } from "../../edits/blocks/values";
import type { Doc } from "../../edits/doc";
import { editNode } from "../../edits/nodes/rest-pose";
import type { Values } from "../../edits/poses/channels";
import { posingTime } from "../../gestures/pose";
import { type Pose, setPoses } from "../../preview/poses/set-pose";
import { restValues, valuesAt } from "../../preview/poses/values";
import { withOwnSize } from "../../preview/posing";
import { filePose, shownShift } from "../../state/file-pose";
import { currentScene } from "../../state/scene";
import type { Binding } from "./binding";

/** The nodes as they are saved: their rest pose, and their look. */
export function restBinding(nodes: SceneNode[]): Binding {
  return {
    values: nodes,
    edit: (change) => (doc) =>
      nodes.reduce((result, { id }) => editNode(result, id, (old) => change(old) as SceneNode), doc),
  };
}

function changedValues(doc: Doc, node: string, old: Values, now: Partial<Values>): Values {
  // A switch that is given its default is removed, and so is a number that is cleared.
  const unset = (key: string): Values[string] =>
    typeof old[key] === "boolean" ? !!NODE_FIELDS[key]?.fallback : (restValues(doc, node)[key] ?? old[key]!);
  const keys = Object.keys({ ...old, ...now }).filter((key) => now[key] !== old[key]);
  return Object.fromEntries(keys.map((key) => [key, now[key] ?? (key === "frame" ? null : unset(key))]));
}

/** The nodes as the stage shows them. A change makes a pose at the playhead. */
export function poseBinding(nodes: SceneNode[], shiftsLater: () => boolean): Binding {
  const tidy = (values: object): Values =>
    Object.fromEntries(
      Object.entries(values).map(([key, value]) => [key, typeof value === "number" ? roundedFinely(value) : value]),
    );
  return {
    values: nodes.map((node) => tidy({ ...node, ...filePose(node.id) })),
    edit: (change) => (doc) => {
      const time = posingTime() ?? 0;
      let sized = doc;
      const poses = nodes.map(({ id: node }): Pose => {
        const [shown, [, , wider, taller]] = [currentScene().byId.get(node)!, shownShift(node)];
        const [width, height] = [shown.width - wider, shown.height - taller];
        const old = tidy({ width, height, ...valuesAt(doc, node, time) });
        const values = changedValues(doc, node, old, change(old) as Values);
        if ("width" in values) sized = withOwnSize(sized, node, "width", width);
        if ("height" in values) sized = withOwnSize(sized, node, "height", height);
        return { node, time, values };
      });
      return setPoses(sized, poses, { shiftLater: shiftsLater() });
    },
  };
}
