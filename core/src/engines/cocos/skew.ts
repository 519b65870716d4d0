import type { Node, UISkew } from "cc";
import { newPose } from "../../scene/figure.js";
import { compose, identity } from "../../scene/matrix.js";
import { knownMemory, warnOnce } from "../driver.js";
import { classNamed } from "./components.js";
import { setAxes } from "./matrix.js";

type Axis = "x" | "y";

/** Where there is no UISkew. */
const skews = new WeakMap<Node, Record<Axis, number>>();

const skewClass = (): (new () => UISkew) | undefined => classNamed<UISkew>("cc.UISkew");

export function skewOf(node: Node, axis: Axis): number {
  const kind = skewClass();
  return (kind ? node.getComponent(kind) : skews.get(node))?.[axis] ?? 0;
}

export function setSkew(node: Node, axis: Axis, degrees: number): void {
  if (degrees === skewOf(node, axis)) return;
  const kind = skewClass();
  const skew = kind ? (node.getComponent(kind) ?? node.addComponent(kind)) : (skews.get(node) ?? { x: 0, y: 0 });
  skew[axis] = degrees;
  if (kind) return;
  if (skew.x || skew.y) skews.set(node, skew);
  else skews.delete(node);
  if (!knownMemory(node)?.built)
    warnOnce("this build of Creator has no UISkew, so the game's own nodes are drawn without skew");
}

/**
 * Shows the skew of a built node that has no UISkew. What it returns gives the node its plain angle and scale back,
 * so that the game and the clips never see the change.
 */
export function lean(node: Node): (() => void) | undefined {
  const skew = skews.get(node);
  if (!skew) return undefined;
  const [angles, scale] = [node.eulerAngles.clone(), node.scale.clone()];
  const matrix = identity();
  const pose = { rotation: -angles.z, scaleX: scale.x, scaleY: scale.y, skewX: skew.x, skewY: skew.y };
  compose(matrix, identity(), { ...newPose({ id: "" }), ...pose });
  setAxes(node, matrix);
  return () => {
    // The setter does nothing if it is given the angles that were last read, so they are read again first.
    if (!node.eulerAngles.equals(angles)) node.setRotationFromEuler(angles);
    node.setScale(scale);
  };
}
