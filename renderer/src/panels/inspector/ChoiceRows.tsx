import type { Action } from "@actionline/core";
import type { Field } from "@actionline/core/authoring";
import type { ReactElement } from "react";
import type { IfBlock } from "../../edits/blocks/conditions";
import { paramsOf, setParam } from "../../edits/clips/params";
import type { Doc } from "../../edits/doc";
import { textUnitOf } from "../../edits/texts/text-options";
import type { Box } from "../../layout/boxes";
import { CommandButton } from "../common/CommandButton";
import { InAction } from "./BindMenu";
import { type Binding, within } from "./binding";
import { TextControl } from "./controls";
import { NumberField } from "./NumberField";
import { Row } from "./Row";

// The rows of the blocks that choose what plays.

/** An If's else, and the parameter that decides, so that both branches can be seen without leaving the inspector. */
export function BranchRows({ doc, box }: { doc: Doc; box: Box }): ReactElement {
  const block = box.action as IfBlock;
  const { param } = block.if;
  const value = paramsOf(doc)[param]!;
  const binding: Binding = {
    values: [value],
    edit: (change) => (old) => setParam(old, param, change(paramsOf(old)[param]) as typeof value),
  };
  const taken = box.timing.parts[0]?.action;
  const label = `${param} in the preview`;
  return (
    <InAction value={false}>
      <Row label="Else">
        <CommandButton id="toggle-else" label={block.else ? "Remove the else" : "Add an else"}>
          {block.else ? "Remove the else" : "Add an else"}
        </CommandButton>
      </Row>
      <Row label={param}>
        {typeof value === "number" ? (
          <NumberField label={label} field={{}} step={1} binding={binding} />
        ) : (
          <TextControl label={label} binding={binding} />
        )}
      </Row>
      <p className="quiet inspector-note">
        With this default,{" "}
        {taken === block.child ? "the first branch plays" : taken ? "the else plays" : "nothing plays"}. A game can pass
        another.
      </p>
    </InAction>
  );
}

/** Left empty, a Stagger takes as many children as a game's object has. `box` is that of a single selected one. */
export function CountRow({ field, owner, box }: { field: Field; owner: Binding; box: Box | undefined }): ReactElement {
  const children = box ? box.timing.parts.length + box.timing.skipped.length : 1;
  const hasEmit = owner.values.some((action) => (action as Action).type === "Emit");
  return (
    <Row label="Count">
      <NumberField
        label="Count"
        field={field}
        binding={within(owner, "count")}
        unset={{ text: hasEmit ? "no limit" : `all ${textUnitOf(box?.action) ?? "children"}`, value: children }}
      />
    </Row>
  );
}
