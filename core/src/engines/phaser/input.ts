import type { GameObjects, Input as Inputs, Scene } from "phaser";
import type { Position } from "../driver.js";
import type { Input } from "../scene-pointer.js";
import type { Part } from "./driver.js";

export function inputOf(scene: Scene): Input<Part> {
  const { game } = scene.sys;
  const { canvas } = game;
  /** Phaser's hit tests read no more of a pointer than its place. */
  function pointerAt({ x, y }: Position): Inputs.Pointer {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { x: ((x - left) * canvas.width) / width, y: ((y - top) * canvas.height) / height } as Inputs.Pointer;
  }
  return {
    canvas,
    toLocal(part, point) {
      if (!scene.input?.isActive()) return undefined;
      const container = part as Part & GameObjects.Container;
      let top: GameObjects.Container = container;
      while (top.parentContainer) top = top.parentContainer;
      const pointer = pointerAt(point);
      const camera = scene.sys.cameras.getCamerasBelowPointer(pointer).find((each) => top.willRender(each));
      if (!camera || !top.displayList) return undefined;
      const { x, y } = camera.getWorldPoint(pointer.x, pointer.y);
      return container
        .getWorldTransformMatrix()
        .applyInverse(
          x + camera.scrollX * (top.scrollFactorX - 1),
          y + camera.scrollY * (top.scrollFactorY - 1),
        ) as Position;
    },
    interactiveAt: (point) =>
      game.scene
        .getScenes(true)
        .flatMap(({ input }) => (input?.isActive() ? (input.hitTestPointer(pointerAt(point)) as Part[]) : [])),
    stageOf: (object) => game.scene.getIndex(object.scene),
  };
}
