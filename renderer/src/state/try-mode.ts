import type { Project } from "@actionline/core";
import { machinesOf } from "../edits/machines/machines";
import { takesOf } from "../edits/takes";
import { currentDoc, useDocument } from "./document";
import { useFile } from "./file";
import { followLivePointer } from "./live-pointer";
import { clearLog, pause } from "./playback";
import { useScreen } from "./screen";
import { useSelection } from "./selection";
import { lightStates, showStatesView, useStatesView } from "./states-view";
import { isLive, takeClock, takeEnd } from "./take-clock";
import { goLive, newTake, pauseTake, showTake, showTakeFrame } from "./take-playback";
import { currentTake, keepTakesCurrent, keptTake, resetTakes, selectMark, useTakes } from "./takes";
import { enterMode, isTrying, useView } from "./view";

let wasLive = false;
let hasOpenedStates = false;

/** It comes back to the take as it was left, so that an edit made in Animate can be judged at the same moment. */
export function enterTry(): void {
  if (isTrying()) return;
  pause();
  clearLog();
  enterMode("try");
  hasOpenedStates = !useStatesView.getState().open && machinesOf(currentDoc().project).length > 0;
  if (hasOpenedStates) showStatesView(true);
  if (!keptTake() && !currentTake().inputs.length) newTake();
  else if (wasLive) goLive();
  else refresh();
}

/** Whatever shows a time of the clip leaves Try, so this follows the mode and not a command. */
function leave(): void {
  wasLive = isLive();
  pauseTake();
  selectMark(undefined);
  clearLog();
  lightStates(new Map());
  if (hasOpenedStates && !useSelection.getState().part) showStatesView(false);
}

function refresh(): void {
  if (!isTrying()) return;
  takeClock.time = Math.min(takeClock.time, takeEnd());
  showTakeFrame();
}

/** Keeping a take, or undoing an edit of one, shows that take, so that nothing changes unseen. */
function showChangedTake(before: Project, after: Project): void {
  if (!isTrying() || after.clips !== before.clips || after.machines !== before.machines) return;
  const [changed, other] = takesOf(after).filter((take) => !takesOf(before).includes(take));
  if (changed && !other && changed !== keptTake()) showTake(changed.name);
}

export function wireTryMode(): void {
  keepTakesCurrent();
  useView.subscribe(({ mode }, before) => before.mode === "try" && mode !== "try" && leave());
  followLivePointer();
  useDocument.subscribe(({ committed }, before) => showChangedTake(before.committed.project, committed.project));
  useFile.subscribe(({ serial }, before) => serial !== before.serial && resetTakes());
  // While it is live, the next frame comes soon enough, and takes in all the inputs before it.
  useDocument.subscribe(({ doc }, before) => doc !== before.doc && !isLive() && refresh());
  useScreen.subscribe(() => !isLive() && refresh());
  useTakes.subscribe(() => !isLive() && refresh());
}
