import type { Action, Clip } from "@actionline/core";
import type { ReactElement } from "react";
import { idOf } from "../../edits/blocks/blocks";
import { locate } from "../../edits/blocks/locate";
import { updateBlocks } from "../../edits/blocks/replace";
import { castOf, hostOf, OWN_NODE, reaimed, retargeted, targetOf, withTarget } from "../../edits/clips/aiming";
import { namesFrame } from "../../edits/clips/params";
import { playableClips } from "../../edits/create";
import { type Doc, patched } from "../../edits/doc";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { CommandButton } from "../common/CommandButton";
import { BindableText } from "./BindableText";
import { type Binding, within } from "./binding";
import { ChoiceControl } from "./controls";
import { useFrameNames } from "./lists";
import { NumberField, stepFor } from "./NumberField";
import { Row } from "./Row";

interface Props {
  doc: Doc;
  block: Action<"Clip">;
  owner: Binding;
}

/** One of the block's `params`. A parameter may have any name, even one that every object seems to have. */
function argument(owner: Binding, name: string): Binding {
  const { values, edit } = within(owner, "params");
  const read = (params: unknown): unknown => new Map(Object.entries(params ?? {})).get(name);
  return {
    values: values.map(read),
    edit: (change) =>
      edit((old) => {
        const params = patched((old ?? {}) as object, { [name]: change(read(old)) });
        return Object.keys(params).length ? params : undefined;
      }),
  };
}

/** `isFixed`: no other parameter can stand in for a value. */
export function Arguments({ clip, owner, isFixed }: { clip: Clip; owner: Binding; isFixed?: boolean }): ReactElement {
  const frames = useFrameNames();
  const params = Object.entries(clip.params ?? {});
  return (
    <>
      <h3 className="panel-title">Parameters</h3>
      {params.map(([name, fallback]) => (
        <Row key={name} label={name}>
          {typeof fallback === "number" ? (
            <NumberField
              label={name}
              field={{ optional: true, fallback }}
              step={stepFor(fallback)}
              binding={argument(owner, name)}
            />
          ) : (
            <BindableText
              label={name}
              binding={argument(owner, name)}
              frames={namesFrame(clip, name) ? frames : undefined}
              fallback={fallback}
              isFixed={isFixed}
            />
          )}
        </Row>
      ))}
      {!params.length && (
        <p className="quiet inspector-note">Bind a field inside the clip, and each use can set it here.</p>
      )}
    </>
  );
}

function Targets({ doc, block }: Props): ReactElement {
  const nodes = [...nodeIndex(doc.project.nodes).keys()];
  const isEach = hostOf(locate(doc, idOf(block))) === OWN_NODE;
  const bindingOf = (id: string): Binding => ({
    values: [targetOf(block, id)],
    edit: (change) => (old) =>
      retargeted(old, idOf(block), withTarget(old.project, block, id, `${change(undefined) ?? OWN_NODE}`)),
  });
  return (
    <>
      <h3 className="panel-title">Plays on</h3>
      {castOf(doc.project, block.clip).map((id) => (
        <Row key={id} label={id}>
          <ChoiceControl
            label={`Play ${id} on`}
            binding={bindingOf(id)}
            choices={nodes}
            none={isEach ? "each child" : "this block’s node"}
          />
        </Row>
      ))}
    </>
  );
}

export function ClipChoice({ doc, block }: Props): ReactElement {
  const ids = [idOf(block)];
  const binding: Binding = {
    values: [block.clip],
    edit: (change) => (old) =>
      reaimed(
        updateBlocks(old, ids, () =>
          patched(block, { clip: change(block.clip), params: undefined, targets: undefined }),
        ),
        ids,
      ),
  };
  return (
    <Row label="Clip">
      <ChoiceControl label="Clip" binding={binding} choices={playableClips(doc)} />
      <CommandButton id="enter-clip">Edit</CommandButton>
      <CommandButton id="inline-clip">Inline</CommandButton>
    </Row>
  );
}

/** What one use of a clip sets for itself. */
export function ClipUse(props: Props): ReactElement {
  const { doc, block, owner } = props;
  return (
    <>
      <Arguments clip={doc.project.clips.find(({ name }) => name === block.clip)!} owner={owner} />
      <Targets {...props} />
    </>
  );
}
