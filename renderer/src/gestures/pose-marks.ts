import { type Doc, Refusal, tidyNumber } from "../edits/doc";
import { hasEdgeAt, isAt, MOMENT, marksOf, type PoseRef } from "../preview/poses/marks";
import { retimePoses } from "../preview/poses/retime";
import { currentDoc, draft, dropDraft } from "../state/document";
import { showFeedback } from "../state/feedback";
import { keepFolded, withRowsStill } from "../state/following";
import { notify } from "../state/notices";
import { goTo } from "../state/playback";
import { later, movePoses, selectedPoses } from "../state/poses";
import { selectPoses } from "../state/selection";
import { followPress, type Gesture, type Pointer, pointerOf } from "./drag";
import { edgeScroller, frameLength, lanePoint, shownTime, snapper } from "./lanes";

// Presses on the marks of poses: one node's, or a column of them.

function without(poses: readonly PoseRef[], others: readonly PoseRef[]): PoseRef[] {
  const byNode = Map.groupBy(others, ({ node }) => node);
  return poses.filter(({ node, time }) => !byNode.get(node)?.some((other) => isAt(other.time, time)));
}

const areSelected = (poses: PoseRef[]): boolean => !without(poses, selectedPoses()).length;

function withLaterPoses(doc: Doc, poses: PoseRef[]): PoseRef[] {
  return [...Map.groupBy(poses, ({ node }) => node)].flatMap(([node, own]) => {
    const first = Math.min(...own.map(({ time }) => time));
    return marksOf(doc, node).flatMap(({ time }) => (time > first - MOMENT ? { node, time } : []));
  });
}

/** As far as the poses can go towards `seconds`, in whole frames. */
function furthest(doc: Doc, poses: PoseRef[], seconds: number): number {
  const canGo = (distance: number): boolean => {
    try {
      return !!retimePoses(doc, poses, distance);
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  };
  if (canGo(seconds)) return seconds;
  const frame = frameLength() * Math.sign(seconds);
  let [low, high] = [0, Math.ceil(seconds / frame - MOMENT)];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (canGo(middle * frame)) low = middle;
    else high = middle;
  }
  return low * frame;
}

function dragPoses(held: PoseRef[], press: Pointer): Gesture {
  keepFolded();
  const [doc, from] = [currentDoc(), held[0]!.time];
  const chosen = areSelected(held) ? selectedPoses() : held;
  const grip = lanePoint(press).time - from;
  const snap = snapper({ ignore: (box) => hasEdgeAt(box, from), except: "playhead" });
  let [poses, seconds] = [chosen, 0];
  return {
    scroll: edgeScroller("across"),
    move(pointer) {
      const { time, guide } = snap(lanePoint(pointer).time - grip, pointer);
      poses = pointer.alt ? withLaterPoses(doc, chosen) : chosen;
      seconds = tidyNumber(furthest(doc, poses, time - from));
      draft((old) => retimePoses(old, poses, seconds));
      selectPoses(later(poses, seconds));
      const isStopped = !isAt(from + seconds, time);
      const note = isStopped
        ? "It cannot pass the next pose or block"
        : pointer.alt
          ? "Later poses follow"
          : "Alt shifts later poses too";
      const text = `${shownTime(from + seconds)}. ${note}`;
      showFeedback({ guide: isStopped ? undefined : guide, hint: { text, x: pointer.clientX, y: pointer.clientY } });
    },
    release() {
      // Undo brings back the selection as it is when the edit is made.
      selectPoses(poses);
      const refusal = movePoses(poses, seconds);
      if (refusal) notify(refusal, true);
    },
    cancel: () => selectPoses(chosen),
    end() {
      dropDraft();
      showFeedback();
    },
  };
}

type Press = Parameters<typeof pointerOf>[0] & { button: number };

/** A click selects the poses and goes to their time. With Ctrl or Shift it adds them to the selection, or takes them out. */
export function pressOnPoses(event: Press, poses: PoseRef[]): void {
  const press = pointerOf(event);
  if (event.button === 2 && !areSelected(poses)) withRowsStill(() => selectPoses(poses));
  if (event.button !== 0) return;
  const click = (): void => {
    const others = without(selectedPoses(), poses);
    if (press.free || press.shift) return selectPoses(areSelected(poses) ? others : [...others, ...poses]);
    selectPoses(poses);
    goTo(poses[0]!.time);
  };
  followPress(event, "ew-resize", () => dragPoses(poses, press), click);
}
