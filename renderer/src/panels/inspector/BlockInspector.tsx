import type { Action } from "@actionline/core";
import { ACTIONS, type Field } from "@actionline/core/authoring";
import { Fragment, type ReactElement } from "react";
import { type BlockId, fieldsOf, hasItems, idOf, infoOf, isContainer } from "../../edits/blocks/blocks";
import { linksNear, withScaleEven } from "../../edits/blocks/links";
import { ancestorsOf, emitsAround, find } from "../../edits/blocks/locate";
import { updateBlocks } from "../../edits/blocks/replace";
import { nodeAt } from "../../edits/blocks/timing";
import { hostOf, OWN_NODE, textUnitAt } from "../../edits/clips/aiming";
import { reachOf } from "../../edits/clips/reach";
import { clipOf, type Doc } from "../../edits/doc";
import { textUnitOf } from "../../edits/texts/text-options";
import type { Box } from "../../layout/boxes";
import { secondsText, subjectText, toneOf } from "../../layout/labels";
import { canStretch, moveToTime, stretchableLength, stretchBy } from "../../layout/retime";
import { boxOf } from "../../layout/rows";
import { selectBlocks } from "../../state/document";
import { useWarnings } from "../../state/warnings";
import { InAction, InStagger, Links } from "./BindMenu";
import { type Binding, within } from "./binding";
import { BranchRows, CountRow } from "./ChoiceRows";
import { ClipChoice, ClipUse } from "./ClipRows";
import { CheckControl, TextControl } from "./controls";
import { EaseSection } from "./EaseSection";
import { EmitRows, LinkNotes } from "./EmitRows";
import { FieldRows } from "./FieldRows";
import { NumberField } from "./NumberField";
import { Row } from "./Row";
import { Source } from "./Source";

const MODE_LABELS = { by: "By", to: "To", from: "From" };

/** The fields that mean the same in all of the actions. */
function sharedFields(actions: Action[]): Record<string, Field> {
  const [first, ...others] = [...new Set(actions.map(fieldsOf))];
  const isShared = ([key, { kind, unit }]: [string, Field]): boolean =>
    others.every((fields) => fields[key]?.kind === kind && fields[key].unit === unit);
  return Object.fromEntries(Object.entries(first!).filter(isShared));
}

/** When the block starts and, for one without a duration field, how long it lasts. */
function TimeRows({ box }: { box: Box }): ReactElement {
  const length = stretchableLength(box) * box.speed;
  const start: Binding = {
    values: [box.start],
    edit: (change) => (doc) => moveToTime(doc, [box], change(box.start) as number),
  };
  const stretch: Binding = {
    values: [length],
    edit: (change) => (doc) => stretchBy(doc, box, (change(length) as number) / length),
  };
  const lengthLabel = box.end < Infinity ? "Length" : "Lap length";
  return (
    <>
      {!box.never && box.shape !== "wait" && (
        <Row label="Start">
          <NumberField label="Start" field={{ unit: "s", min: 0 }} binding={start} />
        </Row>
      )}
      {box.end < Infinity && Math.abs(box.end - box.start - length) > 1e-3 && box.timing.laps > 0 && (
        <p className="quiet inspector-note">
          Around it time is sped or eased, so its {secondsText(length)} take {secondsText(box.end - box.start)} on the
          ruler.
        </p>
      )}
      {!fieldsOf(box.action).duration && canStretch(box) && (
        <Row label={lengthLabel}>
          <NumberField label={lengthLabel} field={{ unit: "s", positive: true }} binding={stretch} />
        </Row>
      )}
    </>
  );
}

function subjectOf(doc: Doc, { action, timing, id }: Box): string {
  const spot = find(doc, id)!;
  const [taken, left] = [timing.parts.length, timing.skipped.length];
  const units = textUnitOf(action) ?? "children";
  if (action.type === "Stagger")
    return left
      ? `${taken} of the ${taken + left} ${units} of ${subjectText(timing)}`
      : `the ${units} of ${subjectText(timing)} (${taken})`;
  return hostOf(spot) === OWN_NODE
    ? `each ${textUnitAt(spot)?.slice(0, -1) ?? "child"} of ${nodeAt(spot)}`
    : `${emitsAround(spot).length ? "each copy of " : ""}${timing.node}`;
}

/** A Stagger or an Emit is around the block, or may be around a Clip block that plays this clip. */
function mayBeStaggered(doc: Doc, id: BlockId): boolean {
  const spot = find(doc, id);
  if (spot && ancestorsOf(spot).some(({ action }) => hasItems(action))) return true;
  const { name } = clipOf(doc);
  return doc.project.clips.some(({ tracks }) => tracks.some(({ action }) => reachOf(action).clips.includes(name)));
}

function Heading({ doc, box }: { doc: Doc; box: Box }): ReactElement {
  const { action, id } = box;
  const problems = useWarnings((warnings) => warnings.problems).filter(({ block }) => block === id);
  const ancestors = ancestorsOf(find(doc, id)!).reverse();
  return (
    <>
      <h3 className="inspector-title" data-tone={toneOf(action.type)} title={ACTIONS.get(action.type)!.summary}>
        {action.type} <span className="quiet">on {subjectOf(doc, box)}</span>
      </h3>
      <p className="inspector-path quiet">
        {ancestors.map((spot) => (
          <Fragment key={idOf(spot.action)}>
            <button
              type="button"
              className="link"
              aria-label={`Select the ${spot.action.type} around it`}
              onClick={() => selectBlocks([idOf(spot.action)])}
            >
              {spot.action.type}
            </button>
            {" › "}
          </Fragment>
        ))}
        {ancestors.length ? action.type : ACTIONS.get(action.type)!.summary}
      </p>
      {problems.map(({ message }) => (
        <p key={message} className="inspector-warning">
          {message}
        </p>
      ))}
    </>
  );
}

export function BlockInspector({ doc, ids }: { doc: Doc; ids: BlockId[] }): ReactElement | null {
  const actions = ids.flatMap((id) => find(doc, id)?.action ?? []);
  const [first] = actions;
  if (!first) return null;
  const box = actions.length === 1 ? boxOf(doc, idOf(first)) : undefined;
  const links = [...linksNear(find(doc, idOf(first))!).keys()];
  const owner: Binding = {
    values: actions,
    edit: (change) => (old) =>
      updateBlocks(old, ids, (action) => withScaleEven(action, change(action) as Action, links)),
  };
  const isEmit = box && first.type === "Emit";
  const use = box && first.type === "Clip" && { doc, block: first, owner };
  const types = [...new Set(actions.map(({ type }) => type))];
  const { mode, instant } = infoOf(first);
  const takesEase = (action: Action): boolean =>
    action.type !== "DelayTime" &&
    action.type !== "RepeatForever" &&
    (isContainer(action) || action.type === "Clip" || Object.values(fieldsOf(action)).some(({ unit }) => unit === "s"));
  const { count, ...fields } = sharedFields(actions);
  return (
    <InStagger value={ids.every((id) => mayBeStaggered(doc, id))}>
      {box ? (
        <Heading doc={doc} box={box} />
      ) : (
        <>
          <h3 className="inspector-title">{actions.length} blocks</h3>
          <p className="inspector-path quiet">{types.join(", ")}</p>
        </>
      )}
      {box && <TimeRows box={box} />}
      {use && <ClipChoice {...use} />}
      <InAction value>
        <Links value={links}>
          {isEmit && <EmitRows doc={doc} box={box} owner={owner} />}
          <FieldRows
            fields={isEmit ? {} : fields}
            owner={owner}
            axes={types.length === 1 && mode && !instant ? MODE_LABELS[mode] : "X, Y"}
          />
          {count && !isEmit && <CountRow field={count} owner={owner} box={box} />}
          {box && <LinkNotes doc={doc} box={box} />}
          {box && first.type === "If" && <BranchRows doc={doc} box={box} />}
          {actions.every(takesEase) && box?.end !== Infinity && <EaseSection binding={within(owner, "ease")} />}
        </Links>
      </InAction>
      <Row label="Name">
        <TextControl label="Name" binding={within(owner, "name")} optional />
        <span className="beside">
          <CheckControl label="Disabled" binding={within(owner, "disabled")} fallback={false} />
          Disabled
        </span>
      </Row>
      <InAction value>{use && <ClipUse {...use} />}</InAction>
      {box && <Source action={first} owner={owner} />}
    </InStagger>
  );
}
