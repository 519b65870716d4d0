import type { Action, Project } from "@actionline/core";
import { Fragment, type ReactElement, useState } from "react";
import { idOf } from "../../edits/blocks/blocks";
import { find } from "../../edits/blocks/locate";
import { detailOf, numberText, toneOf } from "../../layout/labels";
import type { Part, Role } from "../../preview/analysis/account";
import { lineageOf } from "../../preview/lineage";
import { currentDoc, selectBlocks } from "../../state/document";
import { revealBlock, revealNode } from "../../state/navigation";
import { selectNode } from "../../state/selection";
import { labelOf } from "./binding";
import { useExplanation } from "./use-explanation";

const ROLES: Record<Role, string> = {
  sets: "sets it",
  adds: "adds to it",
  overridden: "is overridden",
  left: "ended, still counts",
  holds: "holds it until it starts",
  stopped: "stopped by RemoveSelf",
  reverses: "plays backwards",
  muted: "is muted",
};
const LISTED_AT_FIRST = 30;

export const shownValue = (value: unknown): string =>
  typeof value === "number" ? numberText(value, 2) : value === null || value === undefined ? "none" : `${value}`;

function Cause({ block, role }: Part<Action>["causes"][number]): ReactElement {
  const id = idOf(block);
  const isHere = !!find(currentDoc(), id);
  return (
    <li data-role={role}>
      <button
        type="button"
        data-tone={toneOf(block.type)}
        disabled={!isHere}
        title={`${block.type} ${detailOf(block)}${isHere ? "" : ", inside a Clip block"}`}
        onClick={() => {
          selectBlocks([id]);
          revealBlock(id);
        }}
      >
        <span>
          {block.type} <span className="quiet">{isHere ? detailOf(block) : "in a sub-clip"}</span>
        </span>
        <em>{ROLES[role]}</em>
      </button>
    </li>
  );
}

function Causes({ causes }: Part<Action>): ReactElement {
  const [isWhole, setWhole] = useState(false);
  const listed = isWhole ? causes : causes.slice(0, LISTED_AT_FIRST);
  return (
    <>
      {listed.map((cause) => (
        <Cause key={idOf(cause.block)} {...cause} />
      ))}
      {listed.length < causes.length && (
        <li>
          <button type="button" className="link" onClick={() => setWhole(true)}>
            Show {causes.length - listed.length} more
          </button>
        </li>
      )}
    </>
  );
}

function Heading({ node, relation, values, causes }: Part<Action>): ReactElement {
  const goThere = (): void => {
    selectNode(node);
    revealNode(node);
  };
  const said = values.map(([property, value]) => `${labelOf(property)} ${shownValue(value)}`).join(", ");
  return (
    <li className="why-node quiet">
      {relation === "followed" ? "It follows " : "Inside "}
      <button type="button" className="link" onClick={goThere}>
        {node}
      </button>
      {said && `: ${said}`}
      {!causes.length && ", at rest"}
    </li>
  );
}

/** The blocks, of a node and of its ancestors, that account for one of its properties at a time. */
export function WhyList(props: { played: Project; node: string; property: string; time: number }): ReactElement {
  const { played, node, property, time } = props;
  const { answer, refusal } = useExplanation(played, node, property, time) ?? {};
  const hidden = property === "visible" && lineageOf(played, node).find(({ editor }) => editor?.hidden);
  const isStill = answer?.parts.every(({ causes }) => !causes.length);
  return (
    <ul aria-label="Reasons">
      {answer?.onStage !== undefined && (
        <li>
          On the stage, that comes to <b data-testid="why-on-stage">{shownValue(answer.onStage)}</b>
        </li>
      )}
      {hidden && <li>“{hidden.id}” is hidden in the editor. A game shows it.</li>}
      {isStill && <li className="quiet">No block has changed it: this is the rest pose.</li>}
      {answer?.parts.map((part) => (
        <Fragment key={part.node}>
          {part.relation !== "own" && <Heading {...part} />}
          <Causes {...part} />
        </Fragment>
      ))}
      {refusal && <li className="quiet">Cannot be explained: {refusal}</li>}
      {!answer && !refusal && <li className="quiet why-pending">Working it out…</li>}
    </ul>
  );
}
