import { unapplyOffset } from "../edits/nodes/matrix";
import { pointMover } from "../preview/path-points";
import { type Bounds, boundsAround, nodeAt, nodesWithin } from "../scene/bounds";
import type { Handle } from "../scene/handles";
import { isInside, isLocked, spaceOf } from "../scene/scene";
import { currentAim, panStage, stagePoint } from "../state/camera";
import { currentDoc } from "../state/document";
import { showFeedback } from "../state/feedback";
import { currentScene, selectedNodes } from "../state/scene";
import { pickNodes, restoreSelection, selectNode, useSelection } from "../state/selection";
import { useSettings } from "../state/settings";
import { currentHandles } from "../state/stage-guides";
import { toggled, useView } from "../state/view";
import { drafting } from "./drafting";
import { followPress, type Gesture, type Pointer, pointerOf } from "./drag";
import { moveNodes, placeAnchor, rotateNode, scaleNode } from "./pose";
import { resizePanel, resizes } from "./resize-panel";

// Decides which gesture a press on the stage starts.

const HANDLE_REACH = 7;
const LEVEL_REACH = 5;

export function handleAt(pointer: { clientX: number; clientY: number }): Handle | undefined {
  const { x, y } = stagePoint(pointer);
  return currentHandles().findLast(({ at }) => Math.hypot(at[0] - x, at[1] - y) * currentAim().zoom <= HANDLE_REACH);
}

function dragPathHandle(handle: Extract<Handle, { block: unknown }>, press: Pointer): Gesture {
  const { timing, action } = handle.block;
  const move = pointMover(currentDoc(), handle.block, handle.key);
  const space = spaceOf(currentScene().byId.get(timing.node)!);
  const from = stagePoint(press);
  return drafting(`Shape ${action.type}`, (pointer) => {
    const to = stagePoint(pointer);
    const snaps = handle.key === "end" && useSettings.getState().snap && !pointer.free;
    const [dx = 0, dy = 0] = unapplyOffset(space, to.x - from.x, to.y - from.y).map((value, axis) => {
      // An end that is dragged nearly along one axis stays on it.
      const isSlight =
        Math.abs(value) * Math.hypot(...(axis ? [space.c, space.d] : [space.a, space.b])) * currentAim().zoom <
        LEVEL_REACH;
      return snaps && isSlight ? 0 : Math.round(value) || 0;
    });
    return { edit: (doc) => move(doc, dx, dy) };
  });
}

function dragParticleHandle({ name, at, dragTo }: Extract<Handle, { kind: "particle" }>, press: Pointer): Gesture {
  const from = stagePoint(press);
  return drafting(`Change ${name}`, (pointer) => {
    const to = stagePoint(pointer);
    const { edit, text } = dragTo([at[0] + to.x - from.x, at[1] + to.y - from.y]);
    return { edit, text: () => `${name}: ${text}` };
  });
}

function boxSelect(press: Pointer): Gesture {
  const before = useSelection.getState();
  const from = stagePoint(press);
  return {
    move(pointer) {
      const to = stagePoint(pointer);
      const box: Bounds = boundsAround([
        [from.x, from.y],
        [to.x, to.y],
      ]);
      pickNodes([
        ...(press.shift || press.free ? before.nodes : []),
        ...nodesWithin(currentScene(), box).map(({ node }) => node.id),
      ]);
      showFeedback({ stageBox: box });
    },
    cancel: () => restoreSelection(before),
    end: () => showFeedback(),
  };
}

function pan(press: Pointer): Gesture {
  let last = press;
  return {
    move(pointer) {
      panStage(pointer.clientX - last.clientX, pointer.clientY - last.clientY);
      last = pointer;
    },
  };
}

type Press = Parameters<typeof pointerOf>[0] & { button: number };

export function pressOnStage(event: Press): void {
  const press = pointerOf(event);
  if (event.button === 1) return followPress(event, "grabbing", () => pan(press));
  const { x, y } = stagePoint(press);
  const hit = nodeAt(currentScene(), x, y);
  const selected = selectedNodes();
  const [only] = selected;
  // A selected node keeps the press for anything inside it, so that a group can be dragged.
  const holder = selected.find((item) => isInside(hit, item));
  // The menu's Cut and Copy would otherwise take a selected block in place of its node.
  if (event.button !== 0) return holder ? pickNodes(selected.map(({ node }) => node.id)) : selectNode(hit?.node.id);

  const pick = (): void => {
    const adds = press.shift || press.free;
    if (!hit) return adds ? undefined : selectNode(undefined);
    pickNodes(adds ? toggled(new Set(selected.map(({ node }) => node.id)), hit.node.id) : [hit.node.id]);
  };
  const handle = handleAt(press);
  const { anchoring, mode } = useView.getState();
  // In Animate, Alt takes later poses along.
  if (only && selected.length === 1 && !isLocked(only) && (anchoring || (press.alt && mode === "setup"))) {
    return followPress(event, "crosshair", () => placeAnchor(only), pick);
  }
  if (handle?.kind === "rotate") return followPress(event, "grabbing", () => rotateNode(only!, press));
  if (handle?.kind === "scale") {
    const begin = resizes(only!, press) ? resizePanel : scaleNode;
    return followPress(event, "grabbing", () => begin(only!, handle.side, press));
  }
  if (handle?.kind === "particle") return followPress(event, "grabbing", () => dragParticleHandle(handle, press));
  if (handle) return followPress(event, "grabbing", () => dragPathHandle(handle, press));
  if (!hit) return followPress(event, "default", () => boxSelect(press), pick);
  const move = (): Gesture => {
    if (!holder) selectNode(hit.node.id);
    return moveNodes(press);
  };
  followPress(event, "move", move, pick);
}
