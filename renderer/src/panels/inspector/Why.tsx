import { DEFAULT_POSE } from "@actionline/core/authoring";
import type { Influence } from "@actionline/core/lint";
import { type ReactElement, useEffect, useState } from "react";
import { idOf } from "../../edits/blocks/blocks";
import { find } from "../../edits/blocks/locate";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { detailOf, numberText, toneOf } from "../../layout/labels";
import { restingPose } from "../../preview/preview";
import { clock, onFrame, preview } from "../../state/clock";
import { currentDoc, selectBlocks } from "../../state/document";
import { revealBlock } from "../../state/navigation";
import { labelOf } from "./binding";
import { useExplanation } from "./use-explanation";

const ROLES: Record<Influence["role"], string> = {
  sets: "sets it",
  adds: "adds to it",
  overridden: "is overridden",
  left: "has ended",
};
const MOST_LISTED = 12;
const REFRESH_MS = 250;

/** Renders again soon after the time or the poses change: often enough to read, and off the frame's path. */
function useLaggingFrame(): void {
  const [, setCount] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = onFrame(() => {
      timer ??= setTimeout(() => {
        timer = undefined;
        setCount((count) => count + 1);
      }, REFRESH_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
}

const shown = (value: unknown): string =>
  typeof value === "number" ? numberText(value, 2) : value === null ? "none" : `${value}`;

/** Which blocks account for one property of a node at the playhead. */
export function Why({ node, suggested = "x" }: { node: string; suggested?: string | undefined }): ReactElement | null {
  const [property, setProperty] = useState(suggested);
  useLaggingFrame();
  const explanation = useExplanation(node, property, clock.time);
  const entry = nodeIndex(currentDoc().project.nodes).get(node);
  if (!entry) return null;
  const pose = preview.poses.get(node) ?? restingPose(entry.node);
  const influences = explanation?.answer?.slice(-MOST_LISTED);
  return (
    <div className="why">
      <h3 className="panel-title">Why is it here?</h3>
      <div className="why-value">
        <select aria-label="Property to explain" value={property} onChange={(event) => setProperty(event.target.value)}>
          {[...new Set([...Object.keys(DEFAULT_POSE), ...Object.keys(pose), property])].map((key) => (
            <option key={key} value={key}>
              {labelOf(key)}
            </option>
          ))}
        </select>
        <span>
          is <b data-testid="why-value">{shown(pose[property] ?? null)}</b> at the playhead
        </span>
      </div>
      <ul>
        {influences?.map(({ action, role }) => (
          <li key={idOf(action)} data-role={role}>
            <button
              type="button"
              data-tone={toneOf(action.type)}
              disabled={!find(currentDoc(), idOf(action))}
              onClick={() => {
                selectBlocks([idOf(action)]);
                revealBlock(idOf(action));
              }}
            >
              <span>
                {action.type} <span className="quiet">{detailOf(action)}</span>
              </span>
              <em>{ROLES[role]}</em>
            </button>
          </li>
        ))}
        {influences?.length === 0 && <li className="quiet">No block has changed it: this is the rest pose.</li>}
        {explanation?.refusal && <li className="quiet">Cannot be explained: {explanation.refusal}</li>}
        {!explanation && <li className="quiet why-pending">Working it out…</li>}
      </ul>
    </div>
  );
}
