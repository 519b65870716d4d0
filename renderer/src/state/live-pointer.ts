import type { Project } from "@actionline/core";
import { PointerSignals, type StagePoint } from "@actionline/core/scene";
import { onFrame } from "./clock";
import { useDocument } from "./document";
import { currentScene } from "./scene";
import { isLive, useTakeRun } from "./take-clock";
import { giveInput } from "./take-playback";
import { currentTake } from "./takes";
import { useView } from "./view";

// While a take is live, the pointer sends the nodes' signals as it does in a built scene.

/** Where each pointer is. Undefined is off the stage. */
const pointers = new Map<number, StagePoint | undefined>();
/** Those that were released, or that left, while the stage was not listening. */
const lost = new Set<number>();
let current: { signals: PointerSignals; project: Project } | undefined;

function signals(): PointerSignals {
  const { project } = useDocument.getState().doc;
  if (current?.project === project) return current.signals;
  const made =
    current?.signals ??
    new PointerSignals(
      project,
      (id) => {
        const item = currentScene().byId.get(id);
        return item?.node.editor?.hidden ? undefined : item;
      },
      (send) => giveInput({ send }),
    );
  made.use(project);
  current = { signals: made, project };
  return made;
}

export const isStageListening = (): boolean => isLive() && signals().isNeeded;

export const hasSignalsAt = (at: StagePoint): boolean => isStageListening() && signals().nodeAt(at) !== undefined;

export const movePointer = (id: number, at: StagePoint | undefined): void => void pointers.set(id, at);

export function pressPointer(id: number, at: StagePoint | undefined): void {
  pointers.set(id, at);
  signals().down(id, at);
}

export function releasePointer(id: number, at: StagePoint | undefined): void {
  pointers.set(id, at);
  if (isLive()) signals().up(id, at);
  else lost.add(id);
}

export function removePointer(id: number): void {
  pointers.delete(id);
  if (isLive()) signals().remove(id);
  else lost.add(id);
}

export function followLivePointer(): void {
  let heard = currentTake().inputs;
  useTakeRun.subscribe(({ run }, before) => {
    if (run === before.run) return;
    if (before.run === "live") heard = currentTake().inputs;
    if (run !== "live") return;
    // What the pointer was over, or held, counts only in the take that heard of it.
    if (currentTake().inputs !== heard || !heard.length) current = undefined;
    for (const id of lost) signals().remove(id);
    lost.clear();
  });
  useView.subscribe(({ mode }, before) => {
    // The stage stops telling where they are.
    if (mode !== before.mode) for (const id of [...pointers.keys()]) removePointer(id);
  });
  // Nodes move under a pointer that is still. An input shows a frame itself, so this waits for the frame to end.
  let isDue = false;
  onFrame(() => {
    if (isDue || !isLive() || !pointers.size) return;
    isDue = true;
    queueMicrotask(() => {
      if (isStageListening()) for (const [id, at] of pointers) signals().move(id, at);
      isDue = false;
    });
  });
}
