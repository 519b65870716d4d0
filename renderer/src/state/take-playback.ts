import { tidyNumber } from "../edits/doc";
import { addMark, type Input, LONGEST_TAKE, lengthOf, paramsAt, startingWith } from "../edits/takes";
import { announceFrame } from "./clock";
import { currentDoc } from "./document";
import { notify } from "./notices";
import { clearLog, LONGEST_FRAME, report, usePlayback } from "./playback";
import { useSettings } from "./settings";
import { longestSound, playSounds, silence } from "./speaker";
import { lightStates } from "./states-view";
import { currentTakePlayer, isLive, setTakeRange, takeClock, takeEnd, takeRange, useTakeRun } from "./take-clock";
import { fitTake, isTakeTimeInSight, revealTakeTime } from "./take-view";
import {
  amendScratch,
  chooseTake,
  commitMark,
  commitScratch,
  commitTake,
  currentTake,
  EMPTY_TAKE,
  keptTake,
  useTakes,
} from "./takes";

// Records and replays a take. Live is a replay too, of a take that grows, so it shows just what scrubbing will.

let request = 0;
/** The recording under way has its undo step. */
let hasStep = false;
/** Events before this time have been fired. */
let firedUntil = 0;

/** Shows the playhead's time, after it or the take or the project has changed. */
export function showTakeFrame(): void {
  const player = currentTakePlayer();
  player.seek(takeClock.time);
  lightStates(new Map(player.layers().flatMap(({ name, state }) => (state === undefined ? [] : [[name, state]]))));
  if (player.failure !== useTakeRun.getState().failure) useTakeRun.setState({ failure: player.failure });
  announceFrame();
}

/** Inputs fall on whole milliseconds. None is earlier than the frame that shows, so the next frame fires its events. */
const nextInputTime = (): number => Math.ceil(takeClock.time * 1000 - 1e-7) / 1000 + 0;

function playUntil(time: number): void {
  const events = currentTakePlayer().events(firedUntil, time);
  const wasInSight = isTakeTimeInSight(takeClock.time);
  firedUntil = takeClock.time = time;
  playSounds(events, time, usePlayback.getState().speed);
  showTakeFrame();
  if (events.length) report(events);
  // Whoever has scrolled away is left there.
  if (wasInSight) revealTakeTime(time, isLive());
}

/** Gets ready to play from the playhead, with the sounds that are under way there. */
function cue(): void {
  const { time } = takeClock;
  silence();
  firedUntil = time;
  if (time && longestSound())
    playSounds(currentTakePlayer().events(time - longestSound(), time), time, usePlayback.getState().speed);
}

function advance(seconds: number): void {
  const [from, end] = isLive() ? [0, LONGEST_TAKE] : takeRange();
  const wanted = takeClock.time + seconds;
  playUntil(Math.max(takeClock.time, Math.min(wanted, end)));
  if (useTakeRun.getState().failure) return pauseTake();
  if (wanted < end) return;
  if (isLive()) notify(`A take lasts at most ${LONGEST_TAKE / 60} minutes. Start a new one to go on`);
  if (isLive() || !useSettings.getState().loop) return halt();
  takeClock.time = firedUntil = from;
  // At the take's own end its last sounds ring out.
  if (from || end < takeEnd()) cue();
  revealTakeTime(from);
}

function start(run: "live" | "replaying"): void {
  cancelAnimationFrame(request);
  useTakeRun.setState({ run });
  clearLog();
  revealTakeTime(takeClock.time, run === "live");
  cue();
  let before: number | undefined;
  const tick = (now: number): void => {
    request = requestAnimationFrame(tick);
    const seconds = Math.min((now - (before ?? now)) / 1000, LONGEST_FRAME);
    before = now;
    advance(seconds * usePlayback.getState().speed);
  };
  request = requestAnimationFrame(tick);
}

function halt(): void {
  cancelAnimationFrame(request);
  if (useTakeRun.getState().run === "paused") return;
  const wasLive = isLive();
  if (wasLive) {
    const duration = Math.min(nextInputTime(), LONGEST_TAKE);
    takeClock.time = duration;
    amendScratch((take) => ({ ...take, duration }));
  }
  useTakeRun.setState({ run: "paused" });
  if (wasLive) showTakeFrame();
}

export function pauseTake(): void {
  silence();
  halt();
}

/** Pauses and shows a time of the take. */
export function seekTake(time: number): void {
  pauseTake();
  takeClock.time = Math.min(Math.max(0, time), takeEnd());
  showTakeFrame();
}

/** Records on from the take's end. A kept take stays as it is, and the scratch take goes on from a copy. */
export function goLive(): void {
  if (isLive()) return;
  const kept = keptTake();
  seekTake(Infinity);
  hasStep = !!kept;
  if (kept) {
    commitScratch("Record", { ...kept, name: "" });
    notify(`Recording goes on in a copy. “${kept.name}” stays as it is`);
  }
  start("live");
}

const isAtEnd = (): boolean => takeClock.time >= takeEnd() - 1e-6;

/** At the end of the scratch take it goes on recording, unless a range is set, and otherwise it replays. */
export function playTake(): void {
  const [from, to] = takeRange();
  if (isAtEnd() && !keptTake() && !from && to === takeEnd()) return goLive();
  if (takeClock.time < from || takeClock.time >= to - 1e-6) takeClock.time = from;
  start("replaying");
}

function rewind(): void {
  setTakeRange(undefined, undefined);
  seekTake(0);
  fitTake();
}

/** Starts over, with the parameters as they are now. */
export function newTake(): void {
  const { project } = currentDoc();
  pauseTake();
  const take = startingWith(project, EMPTY_TAKE, paramsAt(project, currentTake(), takeClock.time));
  if (useTakes.getState().scratch.inputs.length) commitScratch("New take", take);
  else {
    chooseTake(undefined);
    amendScratch(() => take);
  }
  rewind();
  goLive();
}

export function showTake(name: string | undefined): void {
  pauseTake();
  chooseTake(name);
  rewind();
}

/** Records an input. Before the take's end it becomes a mark at the playhead, and the later marks stay. */
export function giveInput(input: Input): void {
  if (!isLive() && isAtEnd()) goLive();
  if (isLive()) {
    const take = addMark(currentTake(), { time: nextInputTime(), ...input });
    if (hasStep) amendScratch(() => take);
    else commitScratch("Record", take);
    hasStep = true;
    return;
  }
  const isPaused = useTakeRun.getState().run === "paused";
  const refusal = commitMark({ time: isPaused ? tidyNumber(takeClock.time) : nextInputTime(), ...input });
  if (refusal) notify(refusal, true);
}

/** At the take's very start it sets what the take begins with, which the machines' first clips get too. */
export function setParam(name: string, value: number | string): void {
  const [{ project }, take] = [currentDoc(), currentTake()];
  if (takeClock.time || isLive()) return giveInput({ set: name, value });
  const values = { ...paramsAt(project, take, -1), [name]: value };
  const refusal = commitTake(
    "Change a starting parameter",
    startingWith(project, { ...take, duration: lengthOf(take) }, values),
  );
  if (refusal) notify(refusal, true);
}
