import type { Switch } from "@actionline/core";
import { arrowsOf } from "../edits/machines/arrows";
import { findMachine } from "../edits/machines/machines";
import { currentDoc } from "../state/document";
import { selectPart } from "../state/selection";
import { currentTake, selectMark } from "../state/takes";
import { enterMode } from "../state/view";
import { showClip } from "./clips";

// From a band of a take to what made it, so that the inspector can change that.

/** The mark that played, queued or cleared. A queued one may lie well before its switch. */
function selectCall({ cause, clip, layer, time }: Switch): void {
  const named = cause === "clear" ? layer : clip;
  selectMark(currentTake().inputs.findLast((mark) => mark.time <= time + 1e-9 && Reflect.get(mark, cause) === named));
}

const isCall = ({ cause }: Switch): boolean => cause === "play" || cause === "queue" || cause === "clear";

export function selectStateOf(change: Switch): void {
  if (isCall(change)) selectCall(change);
  else selectPart({ machine: change.layer, state: change.state });
}

export function selectMixOf(change: Switch): void {
  const machine = findMachine(currentDoc().project, change.layer);
  if (!machine || isCall(change)) return selectCall(change);
  // A state's own transitions are listed before those from any state, as they are tried.
  const taken = arrowsOf(machine).find(
    ({ from, signal, route }) =>
      (from ?? change.fromState) === change.fromState && signal === change.signal && route.to === change.state,
  );
  const arrow = taken && { from: taken.from, signal: taken.signal, index: taken.index };
  selectPart({ machine: machine.name, arrow });
}

export function editClipOf({ clip }: Switch): void {
  const index = currentDoc().project.clips.findIndex(({ name }) => name === clip);
  if (index < 0) return;
  enterMode("animate");
  showClip(index);
}
