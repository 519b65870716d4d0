import { type ReactNode, useMemo } from "react";
import { LEAF, type TrackLayout, WAVE } from "../../layout/boxes";
import { type Scale, timeAt, xOf } from "../../layout/scale";
import { useArt } from "../../state/art";
import { Waveform } from "../../ui/Waveform";

const PIXELS_A_BAR = 2;

/** The waveforms of a track's Sound pins. A sound takes no time in the graph, and no Speed or ease bends it. */
export function Sounds({ layout, scale }: { layout: TrackLayout; scale: Scale }): ReactNode {
  const sounds = useArt((art) => art.sounds);
  const pins = useMemo(() => layout.boxes.filter(({ action }) => action.type === "Sound"), [layout]);
  return pins.map(({ id, action, start, top, off, never }) => {
    const sound = action.type === "Sound" && sounds.get(action.asset);
    if (!sound || never) return null;
    const from = Math.max(0, timeAt(scale, 0) - start);
    const to = Math.min(sound.duration, timeAt(scale, scale.width) - start);
    const width = (to - from) * scale.zoom;
    return (
      width >= PIXELS_A_BAR && (
        <div
          key={id}
          className="sound"
          data-testid="waveform"
          data-block={id}
          data-tone={off ? "flow" : "events"}
          style={{ left: xOf(scale, start + from), top: top + LEAF - 2, width, height: WAVE + 2 }}
        >
          <Waveform sound={sound} bars={Math.round(width / PIXELS_A_BAR)} from={from} to={to} />
        </div>
      )
    );
  });
}
