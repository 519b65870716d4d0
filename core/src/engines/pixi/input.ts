import { type Application, type Container, Point } from "pixi.js";
import type { Position } from "../driver.js";
import type { Input } from "../scene-pointer.js";

export function inputOf({ stage, renderer }: Pick<Application, "stage" | "renderer">): Input<Container> {
  // A game may leave PixiJS's event system out of its bundle.
  const events = renderer.events as typeof renderer.events | undefined;
  const canvas = (events?.domElement ?? renderer.canvas) as HTMLCanvasElement;
  function onScreen({ x, y }: Position): Point {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return new Point(((x - left) * renderer.screen.width) / width, ((y - top) * renderer.screen.height) / height);
  }
  return {
    canvas,
    toLocal(container, point) {
      for (let each: Container | null = container; each; each = each.parent) {
        if (each.eventMode === "none" || each.interactiveChildren === false) break;
        if (each === stage) return container.toLocal(onScreen(point));
      }
      return undefined;
    },
    interactiveAt(point) {
      const { x, y } = onScreen(point);
      const hit = events?.rootBoundary.rootTarget && events.rootBoundary.hitTest(x, y);
      return hit ? [hit] : [];
    },
  };
}
