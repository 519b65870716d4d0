import { type RefObject, useEffect, useRef } from "react";
import { type PanelImperativeHandle, usePanelRef } from "react-resizable-panels";
import { useTrying } from "../state/view";

/** Pixels: the ruler, three layers and the events. */
const TAKE_HEIGHT = 270;

/** A take needs less height than a timeline, and the stage and the states need more. Each keeps its own. */
export function useTakeHeight(): RefObject<PanelImperativeHandle | null> {
  const panel = usePanelRef();
  const isTrying = useTrying();
  const takeHeight = useRef(TAKE_HEIGHT);
  useEffect(() => {
    const handle = panel.current;
    if (!isTrying || !handle) return;
    const { asPercentage, inPixels } = handle.getSize();
    handle.resize(Math.min(takeHeight.current, inPixels));
    return () => {
      takeHeight.current = handle.getSize().inPixels;
      handle.resize(`${asPercentage}%`);
    };
  }, [isTrying, panel]);
  return panel;
}
