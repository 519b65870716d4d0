import type { Action, ActionType } from "@actionline/core";
import { ACTIONS, type ActionInfo } from "@actionline/core/authoring";
import { Tooltip } from "radix-ui";
import { type ReactElement, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { addAtPlayhead, addBlock } from "../../commands/add";
import { addPreset } from "../../commands/presets";
import { withId } from "../../edits/blocks/blocks";
import { PRESETS, type Preset } from "../../edits/blocks/presets";
import { playableClips } from "../../edits/create";
import { carryBlock, carryNew } from "../../gestures/carry";
import type { Gesture } from "../../gestures/drag";
import { toneOf } from "../../layout/labels";
import { useDocument } from "../../state/document";
import { useOwnPresets } from "../../state/presets";
import { carrier } from "../common/carrier";
import { PresetItem } from "./PresetItem";
import "./palette.css";

interface Entry {
  heading: string;
  name: string;
  /** More words that the search finds it by. */
  about: string;
  add: () => void;
  view: ReactElement;
}

/** These come first, so that one of each kind is in sight without scrolling. */
const COMMON = (
  "Sequence Spawn Repeat DelayTime MoveBy MoveTo JumpBy BezierBy RotateBy RotateTo " +
  "ScaleTo ScaleBy FadeTo TintTo FadeIn FadeOut Animate CallFunc"
).split(" ") as ActionType[];

/** Longer names take a whole row. */
const isWide = (name: string): boolean => name.length > 11;

function blockEntry(
  heading: string,
  name: string,
  { type, summary, group }: ActionInfo,
  carry: () => Gesture,
  add: () => void,
): Entry {
  const view = (
    <button
      key={name}
      type="button"
      className="palette-item"
      aria-label={name === type ? undefined : `The clip ${name}`}
      data-tone={toneOf(type)}
      data-wide={isWide(name) || undefined}
      title={`${summary}. Drag it to the timeline, or click to add it at the playhead.`}
      {...carrier(carry, add)}
    >
      {name}
    </button>
  );
  return { heading, name, about: `${summary} ${group}`, add, view };
}

function actionEntry(info: ActionInfo): Entry {
  const { type, group } = info;
  return blockEntry(
    COMMON.includes(type) ? "Common" : group,
    type,
    info,
    () => carryNew(type),
    () => addBlock(type),
  );
}

function clipEntry(clip: string): Entry {
  const make = (): Action => withId({ type: "Clip", clip });
  return blockEntry(
    "Clips",
    clip,
    ACTIONS.get("Clip")!,
    () => carryBlock(clip, make),
    () => addAtPlayhead(clip, make),
  );
}

const presetEntry = (heading: string, preset: Preset, isOwn = false): Entry => ({
  heading,
  name: preset.name,
  about: heading,
  add: () => addPreset(preset),
  view: <PresetItem key={preset.name} preset={preset} isOwn={isOwn} isWide={isOwn || isWide(preset.name)} />,
});

const BLOCKS = [...new Set([...COMMON, ...ACTIONS.keys()])].map((type) => actionEntry(ACTIONS.get(type)!));
const READY = PRESETS.flatMap(([heading, presets]) => presets.map((preset) => presetEntry(heading, preset)));

export function Palette(): ReactElement {
  const [search, setSearch] = useState("");
  const clips = useDocument(useShallow(({ committed }) => playableClips(committed))).map(clipEntry);
  const own = useOwnPresets(({ presets }) => presets).map((preset) => presetEntry("My presets", preset, true));
  const wanted = search.trim().toLowerCase();
  // Enter adds the first match, which for an action's name has to be that action.
  const lead = wanted ? BLOCKS.length : COMMON.length;
  const all = [...BLOCKS.slice(0, lead), ...clips, ...own, ...READY, ...BLOCKS.slice(lead)];
  const byName = all.filter(({ name }) => name.toLowerCase().includes(wanted));
  const found = byName.length ? byName : all.filter(({ about }) => about.toLowerCase().includes(wanted));
  return (
    <section className="panel palette" aria-label="Blocks">
      <input
        type="search"
        aria-label="Search blocks"
        placeholder="Search blocks and presets"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && wanted) found[0]?.add();
          if (event.key === "Enter" || event.key === "Escape") event.currentTarget.blur();
        }}
      />
      <div className="palette-list">
        <Tooltip.Provider delayDuration={120} disableHoverableContent>
          {[...new Set(found.map(({ heading }) => heading))].map((heading) => (
            <div key={heading}>
              <h3>{heading}</h3>
              <div className="palette-grid">{found.map((entry) => entry.heading === heading && entry.view)}</div>
            </div>
          ))}
        </Tooltip.Provider>
        {!found.length && <p className="quiet">No block matches “{search.trim()}”.</p>}
      </div>
    </section>
  );
}
