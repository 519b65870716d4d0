import { ChevronLeft, Pause, Play, Repeat, SkipBack, Volume2, VolumeX } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useRef } from "react";
import { outerClip } from "../../commands/reuse";
import { clipOf, frameRateOf } from "../../edits/doc";
import { secondsText } from "../../layout/labels";
import { useArt } from "../../state/art";
import { clock, onFrame } from "../../state/clock";
import { useDocument } from "../../state/document";
import { setSpeed, usePlayback } from "../../state/playback";
import { useRows } from "../../state/rows";
import { useSettings } from "../../state/settings";
import { useValueGraph } from "../../state/value-graph";
import { useView } from "../../state/view";
import { CommandButton } from "../common/CommandButton";
import { ClipTabs, LoopSwitch } from "./Clips";
import { Warnings } from "./Warnings";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

function TimeReadout(): ReactElement {
  const seconds = useRef<HTMLElement>(null);
  const frames = useRef<HTMLSpanElement>(null);
  const frameRate = useDocument(({ doc }) => frameRateOf(doc));
  const { duration } = useRows();
  useEffect(
    () =>
      onFrame(() => {
        seconds.current!.textContent = `${clock.time.toFixed(2)} s`;
        frames.current!.textContent = `frame ${Math.floor(clock.time * frameRate + 1e-3)}`;
      }),
    [frameRate],
  );
  return (
    <div className="readout" role="timer" aria-label="Playhead">
      <b ref={seconds} />
      <span className="quiet">of {secondsText(duration)}</span>
      <span className="quiet" ref={frames} />
    </div>
  );
}

/** Shows inside a clip that was opened from a Clip block. */
function WayOut(): ReactNode {
  useView(({ trail }) => trail);
  useDocument(({ committed }) => committed);
  const outer = outerClip();
  return (
    outer !== undefined && (
      <CommandButton id="leave-clip" className="button primary">
        <ChevronLeft size={14} /> Back to {outer}
      </CommandButton>
    )
  );
}

export function SoundAndSpeed(): ReactElement {
  const speed = usePlayback((playback) => playback.speed);
  const sound = useSettings((settings) => settings.sound);
  const hasSounds = useArt(({ sounds }) => sounds.size > 0);
  return (
    <>
      {hasSounds && (
        <CommandButton id="sound" label="Play sounds" className="button icon" pressed={sound}>
          {sound ? <Volume2 size={14} /> : <VolumeX size={14} />}
        </CommandButton>
      )}
      <select
        aria-label="Preview speed"
        title="Preview speed"
        value={speed}
        onChange={(event) => setSpeed(Number(event.target.value))}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
    </>
  );
}

export function Transport(): ReactElement {
  const playing = usePlayback((playback) => playback.playing);
  const { loop, snap, ruler } = useSettings();
  const clipLoops = useDocument(({ committed }) => !!clipOf(committed).loop);
  const isGraphOpen = useValueGraph((graph) => graph.open);
  return (
    <div className="transport">
      <CommandButton id="start" label="Go to the start" className="button icon">
        <SkipBack size={14} />
      </CommandButton>
      <CommandButton id="play" label={playing ? "Pause" : "Play"} className="button icon primary">
        {playing ? <Pause size={14} fill="currentColor" /> : <Play size={14} fill="currentColor" />}
      </CommandButton>
      <CommandButton
        id="loop"
        label={clipLoops ? "The clip loops, so the preview does" : "Loop the preview"}
        className="button icon"
        pressed={loop || clipLoops}
        disabled={clipLoops}
      >
        <Repeat size={14} />
      </CommandButton>
      <SoundAndSpeed />
      <TimeReadout />
      <WayOut />
      <ClipTabs />
      <LoopSwitch />
      <span className="spacer" />
      <Warnings />
      <CommandButton id="value-graph" pressed={isGraphOpen}>
        Graph
      </CommandButton>
      <CommandButton id="frames" className="button ruler-unit" pressed={ruler === "frames"}>
        Frames
      </CommandButton>
      <CommandButton id="snap" pressed={snap}>
        Snap
      </CommandButton>
      <CommandButton id="fit">Fit</CommandButton>
    </div>
  );
}
