import { type PointerEvent, type ReactElement, useEffect, useRef, useState } from "react";
import { followPress, type Pointer } from "../../gestures/drag";
import { moveNode } from "../../gestures/pose";
import { secondsText } from "../../layout/labels";
import { revealNode } from "../../state/navigation";
import { usePlayback } from "../../state/playback";
import { selectNode, useSelection } from "../../state/selection";
import { useView } from "../../state/view";
import { StageCanvas } from "./canvas";
import { unapply } from "./matrix";
import "./stage.css";

function press(event: PointerEvent, canvas: StageCanvas): void {
  if (event.button !== 0) return;
  const item = canvas.pick(event.clientX, event.clientY);
  if (!item) return selectNode(undefined);
  const { id } = item.node;
  if (useSelection.getState().node !== id) selectNode(id);
  revealNode(id);
  const { clientX, clientY } = event;
  const offsetAt = (pointer: Pointer): [number, number] => {
    const space = canvas.scene.byId.get(id)?.parent?.matrix ?? canvas.view;
    const [dx, dy] = unapply({ ...space, e: 0, f: 0 }, pointer.clientX - clientX, pointer.clientY - clientY);
    const isAcross = Math.abs(dx) > Math.abs(dy);
    return [pointer.shift && !isAcross ? 0 : Math.round(dx) || 0, pointer.shift && isAcross ? 0 : Math.round(dy) || 0];
  };
  followPress(
    event,
    "move",
    () => moveNode(id, offsetAt),
    () => selectNode(id),
  );
}

function EventLog(): ReactElement {
  const log = usePlayback((playback) => playback.log);
  return (
    <div className="event-log" role="log" aria-label="Events" aria-live="off">
      {log.map(({ serial, event, target, time }) => (
        <p key={serial}>
          <b>{event}</b> {target} · {secondsText(Math.round(time * 100) / 100)}
        </p>
      ))}
    </div>
  );
}

export function Stage(): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const canvas = useRef<StageCanvas>(null);
  const [zoom, setZoom] = useState(1);
  const mode = useView((view) => view.mode);
  useEffect(() => {
    const made = new StageCanvas(container.current!, setZoom);
    canvas.current = made;
    return () => made.destroy();
  }, []);
  return (
    <section className="stage" aria-label="Stage">
      <div className="stage-canvas" ref={container} onPointerDown={(event) => press(event, canvas.current!)} />
      <EventLog />
      <p className="stage-status">
        {Math.round(zoom * 100)}%{mode === "setup" && " · rest pose"}
      </p>
    </section>
  );
}
