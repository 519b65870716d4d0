import type { AnimatorEvent, Switch } from "@actionline/core";
import type { CSSProperties, ReactElement } from "react";
import { editClipOf, selectMixOf, selectStateOf } from "../../commands/switches";
import { secondsText } from "../../layout/labels";
import { type Scale, xOf } from "../../layout/scale";
import { bandName, bandsOf, type LayerBand } from "../../layout/take-lanes";
import { soundOf } from "../../state/speaker";

const TONES = ["move", "scale", "rotate", "colour", "sprite", "clip"];
const LEAST_NAMED = 24;
const LEAST_EVENT_GAP = 4;

function mixText(change: Switch): string {
  const from = change.fromState ?? change.fromClip ?? "nothing";
  return `Mix from ${from} to ${bandName(change) ?? "nothing"}, ${secondsText(change.mix)}`;
}

function Band({ band, tone }: { band: LayerBand; tone: string | undefined }): ReactElement {
  const { change, left, width, mixWidth, count } = band;
  const name = bandName(change);
  // A band that began long ago may be too far to the left for the browser to lay out.
  const cut = Math.max(0, -left);
  const style = { left: left + cut, width: width - cut };
  if (count > 1) return <div className="take-band crowded" style={style} title={`${count} switches. Zoom in`} />;
  const mixShown = Math.min(mixWidth, width) - cut;
  return (
    <div className="take-band" data-tone={tone} data-empty={name === undefined || undefined} style={style}>
      {name !== undefined && (
        <button
          type="button"
          tabIndex={-1}
          aria-label={`${name} from ${secondsText(change.time)}`}
          title={`${name} from ${secondsText(change.time)}${change.clip === undefined ? "" : `. Double-click to edit the clip “${change.clip}”`}`}
          onClick={() => selectStateOf(change)}
          onDoubleClick={() => editClipOf(change)}
        >
          {style.width >= LEAST_NAMED && name}
        </button>
      )}
      {mixShown >= 1 && (
        <button
          type="button"
          className="take-mix"
          tabIndex={-1}
          aria-label={mixText(change)}
          title={mixText(change) + (mixWidth > width + 0.5 ? ", interrupted" : "")}
          style={{ width: mixShown, "--whole": `${mixWidth}px`, "--cut": `${-cut}px` } as CSSProperties}
          onClick={() => selectMixOf(change)}
        />
      )}
    </div>
  );
}

interface LayerProps {
  name: string;
  /** All of this layer's, up to the right of the view. */
  switches: Switch[];
  scale: Scale;
}

export function TakeLayer({ name, switches, scale }: LayerProps): ReactElement {
  const names = [...new Set(switches.map(bandName))];
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for the controls of a form
    <div className="take-row" role="group" aria-label={`Layer ${name}`}>
      <span className="take-label" title={name}>
        {name}
      </span>
      <div className="take-lane">
        {bandsOf(switches, scale).map((band) => (
          <Band key={band.index} band={band} tone={TONES[names.indexOf(bandName(band.change)) % TONES.length]} />
        ))}
      </div>
    </div>
  );
}

export function TakeEvents({ events, scale }: { events: AnimatorEvent[]; scale: Scale }): ReactElement {
  const pins: { x: number; event: AnimatorEvent }[] = [];
  for (const event of events) {
    const x = xOf(scale, event.time);
    if (x - (pins.at(-1)?.x ?? -Infinity) >= LEAST_EVENT_GAP) pins.push({ x, event });
  }
  return (
    <div className="take-row events">
      <span className="take-label quiet">Events</span>
      <div className="take-lane">
        {pins.map(({ x, event }, index) => {
          const name = soundOf(event)?.asset ?? event.event;
          const room = (pins[index + 1]?.x ?? scale.width) - x;
          return (
            <span
              key={event.time}
              className="take-event"
              title={`${name} at ${secondsText(event.time)}, from “${event.clip}”`}
              style={{ left: x, maxWidth: room }}
            >
              {room >= LEAST_NAMED && name}
            </span>
          );
        })}
      </div>
    </div>
  );
}
