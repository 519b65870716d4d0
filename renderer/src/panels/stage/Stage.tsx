import { Crosshair, Grid3x3, Layers2, Scan } from "lucide-react";
import { type PointerEvent, type ReactElement, useEffect, useRef } from "react";
import { STAGE_MENU } from "../../commands/registry";
import { SCREEN_MENU } from "../../commands/screens";
import { isDragging } from "../../gestures/drag";
import { handleAt, pressOnStage } from "../../gestures/stage";
import { LIVE_STAGE } from "../../gestures/take";
import { secondsText } from "../../layout/labels";
import { currentAim, panStage, stagePoint, useCamera, zoomStage } from "../../state/camera";
import { useDocument } from "../../state/document";
import { hasSignalsAt, isStageListening } from "../../state/live-pointer";
import { usePlayback } from "../../state/playback";
import { useScreen } from "../../state/screen";
import { useSettings } from "../../state/settings";
import { soundOf } from "../../state/speaker";
import { useTakeRun } from "../../state/take-clock";
import { useTrying, useView } from "../../state/view";
import { CommandButton } from "../common/CommandButton";
import { WithContextMenu } from "../common/CommandMenu";
import { showStage } from "./canvas";
import { ScreenFrame, ScreenMenu } from "./ScreenFrame";
import { StageLanguage } from "./StageLanguage";
import "./stage.css";

function onWheel(event: WheelEvent): void {
  event.preventDefault();
  const pixels = event.deltaMode ? 20 : 1;
  const [across, down] = [event.deltaX * pixels, event.deltaY * pixels];
  if (event.ctrlKey || event.metaKey) zoomStage(Math.exp(-down * 0.003), stagePoint(event));
  else if (event.shiftKey) panStage(-(across || down), 0);
  else panStage(-across, -down);
}

function showCursor(event: PointerEvent<HTMLElement>): void {
  if (isDragging()) return;
  const handle = handleAt(event);
  event.currentTarget.style.cursor = useView.getState().anchoring ? "crosshair" : handle ? "grab" : "";
  event.currentTarget.title = handle?.kind === "particle" ? handle.name : "";
}

const LIVE_HANDLERS = {
  ...LIVE_STAGE,
  onPointerDown: (event: PointerEvent<HTMLElement>) =>
    (event.button === 1 ? pressOnStage : LIVE_STAGE.onPointerDown)(event),
  onPointerMove(event: PointerEvent<HTMLElement>): void {
    const { x, y } = stagePoint(event);
    event.currentTarget.style.cursor = hasSignalsAt([x, y]) ? "pointer" : "";
    LIVE_STAGE.onPointerMove(event);
  },
};

const EDITING_HANDLERS = { onPointerDown: pressOnStage, onPointerMove: showCursor };

const TRY_MENU = ["take-live", "take-new", "-", "stage-fit", "stage-actual", { label: "Screen", entries: SCREEN_MENU }];

/** Says what the pointer does in Try. */
function TryStatus(): ReactElement {
  const run = useTakeRun((state) => state.run);
  useDocument(({ doc }) => doc.project);
  if (run === "live") {
    return (
      <p className="stage-status" data-live>
        {isStageListening() ? "Live: point and click" : "Live. No node has pointer signals, so use the list"}
      </p>
    );
  }
  return (
    <p className="stage-status">
      {run === "paused" ? "Paused" : "Replaying"}: a click selects
      <CommandButton id="take-live" className="button primary">
        Go live
      </CommandButton>
    </p>
  );
}

function EventLog(): ReactElement {
  const log = usePlayback((playback) => playback.log);
  return (
    <div className="event-log" role="log" aria-label="Events" aria-live="off">
      {log.map(({ serial, event, target, time, data }) => (
        <p key={serial}>
          <b>{event}</b> {soundOf({ event, data })?.asset ?? target} · {secondsText(Math.round(time * 100) / 100)}
        </p>
      ))}
    </div>
  );
}

function Tools(): ReactElement {
  const { grid, onion } = useSettings();
  const anchoring = useView((view) => view.anchoring);
  useCamera();
  useScreen();
  useDocument(({ doc }) => doc.project.stage);
  return (
    <div className="stage-tools">
      {!useTrying() && (
        <>
          <CommandButton id="anchor" label="Drag to place the anchor" className="button icon" pressed={anchoring}>
            <Crosshair size={14} />
          </CommandButton>
          <CommandButton id="onion" label="Onion skin" className="button icon" pressed={onion}>
            <Layers2 size={14} />
          </CommandButton>
        </>
      )}
      <ScreenMenu />
      <StageLanguage />
      <CommandButton id="grid" label="Grid" className="button icon" pressed={grid}>
        <Grid3x3 size={14} />
      </CommandButton>
      <CommandButton id="stage-fit" label="Fit the stage" className="button icon">
        <Scan size={14} />
      </CommandButton>
      <span className="stage-zoom">{Math.round(currentAim().zoom * 100)}%</span>
    </div>
  );
}

export function Stage(): ReactElement {
  const isSetup = useView((view) => view.mode === "setup");
  const isTrying = useTrying();
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = container.current!;
    const stop = showStage(element);
    element.addEventListener("wheel", onWheel, { passive: false });
    return () => {
      stop();
      element.removeEventListener("wheel", onWheel);
    };
  }, []);
  return (
    <section className="stage" aria-label="Stage">
      <WithContextMenu entries={() => (isTrying ? TRY_MENU : STAGE_MENU)}>
        <div className="stage-canvas" ref={container} {...(isTrying ? LIVE_HANDLERS : EDITING_HANDLERS)} />
      </WithContextMenu>
      <ScreenFrame />
      {isSetup ? <p className="stage-mode">Setup: editing the rest pose</p> : <EventLog />}
      {isTrying && <TryStatus />}
      <Tools />
    </section>
  );
}
