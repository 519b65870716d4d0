import type { AnimationFrame } from "@actionline/core";
import { ChevronDown, GripVertical } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, type ReactElement, useRef } from "react";
import { isParam } from "../../edits/blocks/values";
import { paramsOf } from "../../edits/clips/params";
import { drafting } from "../../gestures/drafting";
import { followPress, type Gesture } from "../../gestures/drag";
import { useArt } from "../../state/art";
import { commit, currentDoc, type Edit } from "../../state/document";
import { Thumbnail } from "../common/Thumbnail";
import { BindMenu } from "./BindMenu";
import { type Binding, within } from "./binding";
import { ChoiceControl } from "./controls";
import { indexesOf, ListButton, useFrameNames, without } from "./lists";
import { NumberField } from "./NumberField";
import { Row } from "./Row";
import "./frames.css";

type Held = Extract<AnimationFrame, { frame: unknown }>;

/** A frame seen in its long form. It is written back as a bare name unless it is held longer. */
function asHeld({ values, edit }: Binding): Binding {
  const long = (entry: unknown): Held =>
    (typeof entry === "object" && "frame" in entry! ? entry : { frame: entry }) as Held;
  const short = (held: Held): unknown => (Object.keys(held).length <= 2 && (held.units ?? 1) === 1 ? held.frame : held);
  return { values: values.map(long), edit: (change) => edit((old) => short(change(long(old)) as Held)) };
}

const reordered = ({ edit }: Binding, from: number, to: number): Edit =>
  edit((old) => (old as unknown[]).toSpliced(from, 1).toSpliced(to, 0, (old as unknown[])[from]));

const SCROLL_STEP = 8;

function dragRow(list: HTMLElement, frames: Binding, from: number): Gesture {
  const scroller = list.closest(".inspector-content")!;
  // Measured once and from the list's top, since rows of unlike heights change places under the pointer.
  const { top } = list.getBoundingClientRect();
  const bottoms = [...list.children].map((row) => row.getBoundingClientRect().bottom - top);
  return drafting(
    "Reorder frames",
    ({ clientY }) => {
      const y = clientY - list.getBoundingClientRect().top;
      const to = Math.min(bottoms.findLastIndex((bottom) => bottom < y) + 1, bottoms.length - 1);
      return { edit: reordered(frames, from, to), text: () => `Frame ${to + 1} of ${bottoms.length}` };
    },
    ({ clientY }) => {
      const [before, box] = [scroller.scrollTop, scroller.getBoundingClientRect()];
      scroller.scrollTop += clientY < box.top ? -SCROLL_STEP : clientY > box.bottom ? SCROLL_STEP : 0;
      return scroller.scrollTop !== before;
    },
  );
}

function FrameRow({ frames, index, names }: { frames: Binding; index: number; names: string[] }): ReactElement {
  const row = useRef<HTMLDivElement>(null);
  const label = `Frame ${index + 1}`;
  const entry = asHeld(within(frames, index));
  const frame = within(entry, "frame");
  const [value] = frame.values;
  const name = `${isParam(value) ? paramsOf(currentDoc())[value.param] : value}`;
  const picture = useArt(({ pictures }) => pictures.get(name));

  function onArrow(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const neighbour = row.current!.parentElement!.children[index + step];
    if (neighbour && commit("Reorder frames", reordered(frames, index, index + step)))
      neighbour.querySelector("button")!.focus();
  }

  function press(event: PointerEvent): void {
    if (!event.button) followPress(event, "grabbing", () => dragRow(row.current!.parentElement!, frames, index));
  }

  return (
    <div className="frame-row" ref={row}>
      <button
        type="button"
        className="frame-grip"
        aria-label={`Move frame ${index + 1}`}
        title={`${label}. Drag to reorder, or press ↑ and ↓`}
        onPointerDown={press}
        onKeyDown={onArrow}
      >
        <GripVertical size={12} />
        <Thumbnail picture={picture} size={28} />
      </button>
      {isParam(value) ? (
        <output className="frame-name bound" aria-label={label}>
          {value.param}
        </output>
      ) : (
        // A select would cut a long name short, so it lies unseen over text that wraps.
        <div className="frame-name">
          <span aria-hidden>{name}</span>
          <ChevronDown size={12} />
          <ChoiceControl label={label} binding={frame} choices={names} />
        </div>
      )}
      <BindMenu label={label} binding={frame} fixed={name} />
      <span className="narrow" title="How many frame durations it stays">
        <NumberField
          label={`${label} units`}
          mark="×"
          step={0.25}
          field={{ min: 0, optional: true, fallback: 1 }}
          binding={within(entry, "units")}
        />
      </span>
      <ListButton label={`Remove frame ${index + 1}`} binding={frames} change={without(index)} />
    </div>
  );
}

export function FramesControl({ binding }: { binding: Binding }): ReactElement {
  const names = useFrameNames();
  const next = (frames: AnimationFrame[]): AnimationFrame[] => [
    ...frames,
    names[(names.indexOf(frames.at(-1) as string) + 1) % names.length]!,
  ];
  return (
    <>
      <div>
        {indexesOf(binding).map((index) => (
          <FrameRow key={index} frames={binding} index={index} names={names} />
        ))}
      </div>
      <Row label={indexesOf(binding).length ? "" : "Frames"}>
        {names.length ? (
          <ListButton adds label="Add a frame" binding={binding} change={next} />
        ) : (
          <p className="quiet note">Drop images on the window to have frames to choose from.</p>
        )}
      </Row>
    </>
  );
}
