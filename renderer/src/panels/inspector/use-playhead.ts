import { useEffect, useState } from "react";
import { clock, onFrame } from "../../state/clock";
import { usePlayback } from "../../state/playback";

/** Milliseconds. Rendering fields on every frame would take most of a frame's time. */
const WHILE_MOVING = 120;

/** The playhead's time: at once after a jump, and several times a second while it plays or is dragged. */
export function usePlayhead(): number {
  const [, setTime] = useState(clock.time);
  useEffect(() => {
    let timer: number | undefined;
    const show = (): void => {
      timer = undefined;
      setTime(clock.time);
    };
    const stop = onFrame(() => {
      const { playing, scrubbing } = usePlayback.getState();
      if (playing || scrubbing) timer ??= window.setTimeout(show, WHILE_MOVING);
      else setTime(clock.time);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  return clock.time;
}
