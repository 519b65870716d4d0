import { game, Node, renderer, UITransform, Vec2, Vec3 } from "cc";
import { unapply } from "../../scene/matrix.js";
import type { Position } from "../driver.js";
import type { Input } from "../scene-pointer.js";

/** The last of the cameras that draw a node on the screen. */
export function cameraOf({ scene, layer }: Node): renderer.scene.Camera | undefined {
  let found: renderer.scene.Camera | undefined;
  for (const camera of scene?.renderScene?.cameras ?? [])
    if (camera.visibility & layer && camera.window?.swapchain && camera.priority >= (found?.priority ?? -Infinity))
      found = camera;
  return found;
}

/** How many of the canvas's pixels a unit of the world covers, where a node is drawn. */
export function pixelsAt(node: Node): number {
  const camera = cameraOf(node);
  const isFlat = camera?.projectionType === renderer.scene.CameraProjection.ORTHO;
  return isFlat ? camera.height / (2 * camera.orthoHeight) : 1;
}

/** How many units of the world one of a node's own covers. */
export const scaleOf = ({ worldMatrix: { m00, m01, m04, m05 } }: Node): number =>
  Math.sqrt(Math.max(m00 * m00 + m01 * m01, m04 * m04 + m05 * m05));

/** In the canvas's pixels, from its bottom left corner. */
function onScreen({ x, y }: Position): Vec2 {
  const canvas = game.canvas!;
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const [across, down] = [(x - left) / width, (y - top) / height];
  // On a phone that is held the other way than the game asks, Creator turns the canvas clockwise.
  const isTurned = (width - height) * (canvas.clientWidth - canvas.clientHeight) < 0;
  return new Vec2((isTurned ? down : across) * canvas.width, (isTurned ? across : 1 - down) * canvas.height);
}

function listenersAt(node: Node, point: Vec2, found: Node[]): Node[] {
  if (!node.active) return found;
  const { TOUCH_START, TOUCH_END, MOUSE_DOWN, MOUSE_UP } = Node.EventType;
  const listens = [TOUCH_START, TOUCH_END, MOUSE_DOWN, MOUSE_UP].some((type) => node.hasEventListener(type));
  if (listens && node.getComponent(UITransform)?.hitTest(point)) found.push(node);
  for (const child of node.children) listenersAt(child, point, found);
  return found;
}

/** Creator's own events would need a listener on the root, which would swallow the touches of all behind it. */
export const inputOf = (root: Node): Input<Node> => ({
  canvas: game.canvas!,
  toLocal(container, point) {
    const camera = container.activeInHierarchy ? cameraOf(container) : undefined;
    if (!camera) return undefined;
    const screen = onScreen(point);
    const world = camera.screenToWorld(new Vec3(), new Vec3(screen.x, screen.y, 0));
    const { m00: a, m01: b, m04: c, m05: d, m12: e, m13: f } = container.worldMatrix;
    const [x, y] = unapply({ a, b, c, d, e, f }, world.x, world.y);
    return { x, y };
  },
  interactiveAt: (point) => (root.scene ? listenersAt(root.scene, onScreen(point), []) : []),
});
