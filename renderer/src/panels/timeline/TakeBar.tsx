import { Circle, Ellipsis, Pause, Play, Repeat, SkipBack } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { TAKE_MENU } from "../../commands/takes";
import { frameRateOf } from "../../edits/doc";
import { takesOf } from "../../edits/takes";
import { onFrame } from "../../state/clock";
import { useDocument } from "../../state/document";
import { useSettings } from "../../state/settings";
import { useStatesView } from "../../state/states-view";
import { takeClock, takeEnd, useTakeRun } from "../../state/take-clock";
import { showTake } from "../../state/take-playback";
import { useTakes } from "../../state/takes";
import { CommandButton } from "../common/CommandButton";
import { MenuButton } from "../common/CommandMenu";
import { SoundAndSpeed } from "./Transport";
import { Warnings } from "./Warnings";

function Readout(): ReactElement {
  const seconds = useRef<HTMLElement>(null);
  const rest = useRef<HTMLSpanElement>(null);
  const frameRate = useDocument(({ doc }) => frameRateOf(doc));
  useEffect(
    () =>
      onFrame(() => {
        const { time } = takeClock;
        seconds.current!.textContent = `${time.toFixed(2)} s`;
        rest.current!.textContent = `of ${takeEnd().toFixed(2)} s, frame ${Math.floor(time * frameRate + 1e-3)}`;
      }),
    [frameRate],
  );
  return (
    <div className="readout take-readout" role="timer" aria-label="Playhead">
      <b ref={seconds} />
      <span className="quiet" ref={rest} />
    </div>
  );
}

function TakeChoice(): ReactElement {
  const takes = useDocument(({ committed }) => takesOf(committed.project));
  const kept = useTakes((state) => state.kept);
  const index = takes.findIndex(({ name }) => name === kept);
  return (
    <>
      <select
        className="take-choice"
        aria-label="Take"
        value={index}
        onChange={({ target }) => showTake(takes[Number(target.value)]?.name)}
      >
        <option value={-1}>Scratch take (not saved)</option>
        {takes.map(({ name }, place) => (
          <option key={name} value={place}>
            {name}
          </option>
        ))}
      </select>
      {index < 0 && <CommandButton id="take-keep">Keep…</CommandButton>}
      <MenuButton label="Take menu" entries={[...TAKE_MENU, "-", "export-preview"]}>
        <Ellipsis size={14} />
      </MenuButton>
    </>
  );
}

export function TakeBar(): ReactElement {
  const run = useTakeRun((state) => state.run);
  const hasStates = useStatesView((view) => view.open);
  const { loop, snap } = useSettings();
  return (
    <div className="transport">
      <CommandButton id="start" label="Go to the start" className="button icon">
        <SkipBack size={14} />
      </CommandButton>
      <CommandButton id="play" label={run === "paused" ? "Play" : "Pause"} className="button icon primary">
        {run === "paused" ? <Play size={14} fill="currentColor" /> : <Pause size={14} fill="currentColor" />}
      </CommandButton>
      <CommandButton id="loop" label="Loop the replay" className="button icon" pressed={loop}>
        <Repeat size={14} />
      </CommandButton>
      <SoundAndSpeed />
      <Readout />
      <CommandButton id="take-live" className="button take-live" pressed={run === "live"}>
        <Circle size={9} fill="currentColor" /> Live
      </CommandButton>
      <CommandButton id="take-new">New take</CommandButton>
      <TakeChoice />
      <span className="spacer" />
      <Warnings />
      <CommandButton id="export-preview">GIF or video…</CommandButton>
      <CommandButton id="states" className="button take-wide" pressed={hasStates}>
        States
      </CommandButton>
      <CommandButton id="snap" className="button take-wide" pressed={snap}>
        Snap
      </CommandButton>
      <CommandButton id="fit">Fit</CommandButton>
    </div>
  );
}
