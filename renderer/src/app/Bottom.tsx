import type { ReactElement } from "react";
import { TakePanel } from "../panels/timeline/TakePanel";
import { Timeline } from "../panels/timeline/Timeline";
import { useTrying } from "../state/view";

const TIMELINE = <Timeline />;

/** The timeline, or in Try the take. The timeline stays laid out meanwhile, and so keeps its size and its scrolling. */
export function Bottom(): ReactElement {
  const isTrying = useTrying();
  return (
    <div className="bottom">
      <div inert={isTrying}>{TIMELINE}</div>
      {isTrying && <TakePanel />}
    </div>
  );
}
