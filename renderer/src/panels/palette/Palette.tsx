import type { ActionType } from "@actionline/core";
import { ACTIONS, type ActionInfo } from "@actionline/core/authoring";
import { type ReactElement, useState } from "react";
import { addBlock } from "../../commands/add";
import { carryNew } from "../../gestures/carry";
import { followPress } from "../../gestures/drag";
import { toneOf } from "../../layout/labels";
import "./palette.css";

/** These come first, so that one of each kind is in sight without scrolling. */
const COMMON = (
  "Sequence Spawn Repeat DelayTime MoveBy MoveTo JumpBy BezierBy RotateBy RotateTo " +
  "ScaleTo ScaleBy FadeTo TintTo FadeIn FadeOut Animate CallFunc"
).split(" ") as ActionType[];

const ALL = [...new Set([...COMMON, ...ACTIONS.keys()])].map((type) => ACTIONS.get(type)!);

const headingOf = ({ type, group }: ActionInfo): string => (COMMON.includes(type) ? "Common" : group);

/** Longer names take a whole row. */
const LONGEST_HALF = 11;

function PaletteItem({ type, summary }: ActionInfo): ReactElement {
  return (
    <button
      type="button"
      className="palette-item"
      data-tone={toneOf(type)}
      data-wide={type.length > LONGEST_HALF || undefined}
      title={`${summary}. Drag it to the timeline, or click to add it at the playhead.`}
      onPointerDown={(event) =>
        event.button === 0 &&
        followPress(
          event,
          "grabbing",
          () => carryNew(type),
          () => addBlock(type),
        )
      }
      // A click that no pointer made: Enter, Space or a screen reader.
      onClick={(event) => event.detail === 0 && addBlock(type)}
    >
      {type}
    </button>
  );
}

export function Palette(): ReactElement {
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const byName = ALL.filter(({ type }) => type.toLowerCase().includes(wanted));
  const found = byName.length
    ? byName
    : ALL.filter(({ summary, group }) => `${summary} ${group}`.toLowerCase().includes(wanted));
  const groups = [...new Set(found.map(headingOf))];
  return (
    <section className="panel palette" aria-label="Blocks">
      <input
        type="search"
        aria-label="Search blocks"
        placeholder="Search blocks"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && wanted && found[0]) addBlock(found[0].type);
          if (event.key === "Enter" || event.key === "Escape") event.currentTarget.blur();
        }}
      />
      <div className="palette-list">
        {groups.map((group) => (
          <div key={group}>
            <h3>{group}</h3>
            <div className="palette-grid">
              {found
                .filter((info) => headingOf(info) === group)
                .map((info) => (
                  <PaletteItem key={info.type} {...info} />
                ))}
            </div>
          </div>
        ))}
        {!found.length && <p className="quiet">No block matches “{search.trim()}”.</p>}
      </div>
    </section>
  );
}
