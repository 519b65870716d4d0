import type { LayerStatus } from "@actionline/core";
import type { Contribution } from "@actionline/core/authoring";
import { Fragment, type ReactElement } from "react";
import { detailOf, secondsText, toneOf } from "../../layout/labels";
import { bandName } from "../../layout/take-lanes";
import { type LayerCause, layerCauses } from "../../preview/layer-causes";
import { selectBlocks, switchClip } from "../../state/document";
import { selectNode } from "../../state/selection";
import { currentTakePlayer } from "../../state/take-clock";
import { shownValue } from "./WhyList";

const ROLES: Record<LayerCause["role"], string> = {
  sets: "sets it",
  adds: "adds to it",
  overridden: "is overridden",
  releases: "is letting it go",
};
const MOST_BLOCKS = 6;

const rounded = (time: number): string => secondsText(Math.round(time * 100) / 100);

function mixText({ fromState, fromClip, elapsed, length, weight }: NonNullable<LayerStatus["mix"]>, gap = 0): string {
  const from = fromState ?? fromClip ?? "what lies below";
  const amount = Math.abs(gap) >= 0.005 ? `, which adds ${shownValue(gap)}` : "";
  return `Mix from ${from}, at ${rounded(elapsed)} of ${secondsText(length)}: ${Math.round(weight * 100)}% of the gap is left${amount}`;
}

function roleText(role: LayerCause["role"], { below, result }: Partial<Contribution> = {}): string {
  if (role === "sets" && result !== undefined) return `sets ${shownValue(result)}`;
  return role === "adds" && typeof below === "number" && typeof result === "number"
    ? `adds ${shownValue(result - below)}`
    : ROLES[role];
}

function Layer({ layer, role, contribution, clipIndex, blocks }: LayerCause): ReactElement {
  const { name, clip, time, mix } = layer;
  // Later ones have had no say yet.
  const begun = blocks.filter(({ start }) => start <= time + 1e-9);
  return (
    <>
      <li className="why-layer" data-layer-role={role}>
        <span title={clip && `The clip “${clip}” is at ${rounded(time)}`}>
          Layer <b>{name}</b>: {bandName(layer) ?? "empty"}
        </span>
        <em>{roleText(role, contribution)}</em>
      </li>
      {mix && <li className="why-mix">{mixText(mix, contribution?.gap)}</li>}
      {(begun.length ? begun.slice(-MOST_BLOCKS) : blocks.slice(0, 1)).map(({ id, action, start, end }) => (
        <li key={id} data-role="left">
          <button
            type="button"
            data-tone={toneOf(action.type)}
            title={`Edit this ${action.type} of “${clip}”`}
            onClick={() => {
              switchClip(clipIndex);
              selectBlocks([id]);
            }}
          >
            <span>
              {action.type} <span className="quiet">{detailOf(action)}</span>
            </span>
            <em>{start > time + 1e-9 ? "not begun" : end > time ? "running" : "ended"}</em>
          </button>
        </li>
      ))}
    </>
  );
}

/** The layers, and their mixes and blocks, that account for a property at the take's playhead. */
export function WhyLayers({ node, property }: { node: string; property: string }): ReactElement {
  const parts = layerCauses(currentTakePlayer(), node, property);
  return (
    <ul aria-label="Reasons">
      {parts.map(({ node: id, causes }) => (
        <Fragment key={id}>
          {id !== node && (
            <li className="why-node quiet">
              Inside{" "}
              <button type="button" className="link" onClick={() => selectNode(id)}>
                {id}
              </button>
            </li>
          )}
          {!causes.length && <li className="quiet">No layer drives it: this is the rest pose.</li>}
          {causes.map((cause) => (
            <Layer key={cause.layer.name} {...cause} />
          ))}
        </Fragment>
      ))}
    </ul>
  );
}
