import type { Action, SceneNode } from "@actionline/core";
import type { ReactElement, ReactNode } from "react";
import { fieldsOf, idOf } from "../../edits/blocks/blocks";
import { linksNear } from "../../edits/blocks/links";
import { find } from "../../edits/blocks/locate";
import { rangesIn } from "../../edits/blocks/values";
import { clipOf, type Doc, patched } from "../../edits/doc";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { emitsOf, templatesAround } from "../../edits/nodes/templates";
import { type Box, birthsOf } from "../../layout/boxes";
import { selectBlocks, switchClip } from "../../state/document";
import { revealBlock, revealNode } from "../../state/navigation";
import { selectNode } from "../../state/selection";
import { type Binding, within } from "./binding";
import { CheckControl, ChoiceControl } from "./controls";
import { NumberField } from "./NumberField";
import { Row } from "./Row";

type Emit = Action<"Emit">;

/** A stream needs a spacing, so a burst that becomes one gets that which keeps about as many alive. */
function endlessBinding({ values, edit }: Binding, box: Box): Binding {
  const { count, each } = birthsOf(box);
  const life = Math.min(box.timing.parts[0]!.length * box.speed, box.timing.length * box.speed, 10) || 1;
  const toggled = (old: Emit): Emit =>
    old.count === undefined
      ? { ...old, count: Math.max(1, Math.round(life / (each * box.speed || life))) }
      : patched(old, {
          count: undefined,
          each: old.each || Math.max(0.001, Number((life / (count || 1)).toPrecision(2))),
        });
  return {
    values: values.map((action) => (action as Emit).count === undefined),
    edit: () => edit((old) => toggled(old as Emit)),
  };
}

export function EmitRows({ doc, box, owner }: { doc: Doc; box: Box; owner: Binding }): ReactElement {
  const { template, count, space } = box.action as Emit;
  const fields = fieldsOf(box.action);
  function showTemplate(): void {
    selectNode(template);
    revealNode(template);
  }
  return (
    <>
      <div data-node={template}>
        <Row label="Template">
          <ChoiceControl
            label="Template"
            binding={within(owner, "template")}
            choices={[...nodeIndex(doc.project.nodes).keys()]}
          />
          <button type="button" className="button" aria-label="Edit the template" onClick={showTemplate}>
            Edit
          </button>
        </Row>
        <p className="quiet inspector-note">Only its copies are drawn. To use art, drop an image or a frame here.</p>
      </div>
      <Row label="Count">
        {count !== undefined && (
          <NumberField label="Count" field={{ ...fields.count, optional: false }} binding={within(owner, "count")} />
        )}
        <span className="beside">
          <CheckControl label="Endless" binding={endlessBinding(owner, box)} fallback={false} />
          Endless
        </span>
      </Row>
      <Row label="Each">
        <NumberField label="Each" field={fields.each!} step={0.001} binding={within(owner, "each")} />
      </Row>
      <Row label="Space">
        <ChoiceControl
          label="Space"
          binding={within(owner, "space")}
          choices={fields.space!.choices!}
          fallback="world"
        />
      </Row>
      <p className="quiet inspector-note">
        {space === "node"
          ? `Copies move, turn and fade with “${box.timing.node}”.`
          : `Copies stay behind when “${box.timing.node}” moves.`}
      </p>
    </>
  );
}

function BlockLink({ action, text, onClick }: { action: Action; text?: string; onClick?: () => void }): ReactElement {
  function show(): void {
    onClick?.();
    selectBlocks([idOf(action)]);
    revealBlock(idOf(action));
  }
  return (
    <button type="button" className="link" onClick={show}>
      {text ?? action.type}
    </button>
  );
}

const withCommas = (items: ReactElement[]): ReactNode[] =>
  items.flatMap((item, index) => (index ? [", ", item] : item));

/** For each link in a block's ranges, the other blocks that have it. */
export function LinkNotes({ doc, box }: { doc: Doc; box: Box }): ReactNode {
  const own = new Set(rangesIn(box.action).flatMap(({ link }) => link ?? []));
  return [...own].map((link) => {
    const others = linksNear(find(doc, box.id)!)
      .get(link)!
      .filter((action) => idOf(action) !== box.id);
    const isAlone = rangesIn(box.action).filter((range) => range.link === link).length < 2;
    return (
      <p key={link} className="quiet inspector-note">
        {others.length
          ? `“${link}” shares its random draw with `
          : isAlone
            ? `No other range has the link “${link}” yet`
            : `“${link}” gives these ranges one random draw`}
        {withCommas(others.map((action) => <BlockLink key={idOf(action)} action={action} />))}.
      </p>
    );
  });
}

/** Says why a node is not seen, and leads back to the Emits that copy it. */
export function TemplateNote({ doc, node }: { doc: Doc; node: SceneNode }): ReactNode {
  const [template] = templatesAround(doc.project, node.id);
  if (template === undefined) return null;
  const emits = emitsOf(doc.project, template).filter(({ home, played }) => home === played);
  const links = emits
    .slice(0, 6)
    .map(({ action, node: emitter, home }) => (
      <BlockLink
        key={`${idOf(action)} ${emitter}`}
        action={action}
        text={`Emit on ${emitter}${home === clipOf(doc) ? "" : ` in ${home.name}`}`}
        onClick={() => switchClip(doc.project.clips.indexOf(home))}
      />
    ));
  return (
    <p className="quiet inspector-note" data-node={node.id}>
      {template === node.id ? "A template" : `Part of the template “${template}”`}: only its copies are drawn, and they
      look as set here. To use art, drop an image or a frame on it. {withCommas(links)}
    </p>
  );
}
