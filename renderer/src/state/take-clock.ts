import { create } from "zustand";
import { lengthOf } from "../edits/takes";
import { TakePlayer } from "../preview/take-player";
import { useDocument } from "./document";
import { currentScreen } from "./screen";
import { shownTake } from "./takes";

// A take has a playhead of its own, so the clip's stays where it was. Both are followed through `onFrame`.

export const takeClock = { time: 0 };

interface TakeRun {
  /** While it is `live`, the playhead is at the take's end and inputs are recorded. */
  run: "live" | "replaying" | "paused";
  /** Why the runtime cannot play the take. */
  failure: string | undefined;
  /** The part that is replayed and exported. An end that is left out is the take's. */
  from: number | undefined;
  to: number | undefined;
}

export const useTakeRun = create<TakeRun>(() => ({
  run: "paused",
  failure: undefined,
  from: undefined,
  to: undefined,
}));

export const isLive = (): boolean => useTakeRun.getState().run === "live";

/** The take's own `duration` catches up only when recording stops. */
export const takeEnd = (): number => (isLive() ? takeClock.time : lengthOf(shownTake()));

export function takeRange(): [from: number, to: number] {
  const { from = 0, to = Infinity } = useTakeRun.getState();
  const end = Math.min(to, takeEnd());
  // An edit may have ended the take before the range starts.
  return [from < end ? from : 0, end];
}

export const setTakeRange = (from: number | undefined, to: number | undefined): void =>
  useTakeRun.setState({ from, to });

let player: TakePlayer | undefined;

/** For the project and the take as they show, drafts included. */
export function currentTakePlayer(): TakePlayer {
  const [{ project }, take] = [useDocument.getState().doc, shownTake()];
  if (player?.project !== project || player.screen !== currentScreen() || !player.follow(take)) {
    player = new TakePlayer(project, take, currentScreen());
    player.seek(takeClock.time);
  }
  return player;
}
