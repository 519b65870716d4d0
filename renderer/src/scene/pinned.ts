import type { FullPose, Project, SceneNode, Screen } from "@actionline/core";
import { findActor, kindOf, layoutFor, measure, newFigure } from "@actionline/core/scene";
import { restingPose } from "../preview/preview";
import type { Picture } from "./picture";

/** Gives each node's pose on a screen. A player has pinned those in `poses` already. */
export function posesOn(
  project: Project,
  poses: ReadonlyMap<string, FullPose> | undefined,
  pictures: ReadonlyMap<string, Picture>,
  screen: Screen | undefined,
): (node: SceneNode) => FullPose {
  const layout = layoutFor(project, screen);
  return (node) => {
    const [played, rest] = [poses?.get(node.id), restingPose(node)];
    if (!layout || !node.pin) return played ?? rest;
    const [x, y, ...growths] = layout.shiftOf(findActor(project.nodes, node.id)!);
    const pose: FullPose = played ?? { ...rest, x: rest.x + x, y: rest.y + y };
    for (const [axis, side] of (["width", "height"] as const).entries()) {
      if (!growths[axis] || (played && node[side] !== undefined)) continue;
      // No player knows the size of a node that takes it from its art.
      const figure = newFigure<Picture>(node, rest);
      measure(figure, pictures);
      const size = node[side] ?? (kindOf(node) === "text" ? 0 : figure[side]);
      if (size) pose[side] = size + growths[axis];
    }
    return pose;
  };
}
