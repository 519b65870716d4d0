import { Dices, Plus, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { deleteParam, namesFrame, paramsOf, renameParam, setParam, usesOfParams } from "../../edits/clips/params";
import { clipOf, type Doc, seedOf } from "../../edits/doc";
import { commit, tryCommit, useDocument } from "../../state/document";
import { TextField } from "../../ui/TextField";
import { CommandButton } from "../common/CommandButton";
import type { Binding } from "./binding";
import { ChoiceControl, TextControl } from "./controls";
import { useFrameNames } from "./lists";
import { NumberField, stepFor } from "./NumberField";
import "./params.css";

function Param({ doc, name, uses }: { doc: Doc; name: string; uses: number }): ReactElement {
  const frames = useFrameNames();
  const value = paramsOf(doc)[name]!;
  // Chosen once, or a drag would change pace as it passes 1.
  const [step] = useState(stepFor(Number(value)));
  const binding: Binding = {
    values: [value],
    edit: (change) => (old) => setParam(old, name, change(paramsOf(old)[name]) as typeof value),
  };
  return (
    <li data-unused={!uses || undefined}>
      <TextField
        label={`Name of ${name}`}
        value={name}
        title={`${name}: ${uses ? `bound to ${uses === 1 ? "1 field" : `${uses} fields`}` : "not bound to any field yet"}`}
        onEnter={(text) => tryCommit("Rename parameter", (old) => renameParam(old, name, text.trim()))}
      />
      {typeof value === "number" ? (
        <NumberField label={name} field={{}} step={step} binding={binding} />
      ) : namesFrame(clipOf(doc), name) ? (
        <ChoiceControl label={name} binding={binding} choices={frames} />
      ) : (
        <TextControl label={name} binding={binding} multiline />
      )}
      <button
        type="button"
        className="button flat icon"
        aria-label={`Delete ${name}`}
        title="Delete. Its fields keep the value"
        onClick={() => commit("Delete parameter", (old) => deleteParam(old, name))}
      >
        <Trash2 size={12} />
      </button>
    </li>
  );
}

/** The clip's parameters and the preview's seed: what a game passes to a player. */
export function Params(): ReactElement {
  const doc = useDocument((state) => state.doc);
  const names = Object.keys(paramsOf(doc));
  const uses = names.length ? usesOfParams(doc) : [];
  return (
    <section className="panel params" aria-label="Parameters">
      <p className="quiet">
        {names.length
          ? `A game can set these when it plays “${clipOf(doc).name}”. Drag a value to try another.`
          : "A parameter is a value that the game gives, such as where to fly to. Bind a field with the link button beside it in the inspector."}
      </p>
      <ul>
        {names.map((name) => (
          <Param
            key={`${doc.clipIndex} ${name}`}
            doc={doc}
            name={name}
            uses={uses.filter((each) => each === name).length}
          />
        ))}
      </ul>
      <div className="params-bar">
        <CommandButton id="param-number" label="Add a number parameter">
          <Plus size={13} /> Number
        </CommandButton>
        <CommandButton id="param-text" label="Add a text parameter">
          <Plus size={13} /> Text
        </CommandButton>
      </div>
      <div className="params-bar params-seed">
        <span className="quiet">Random seed {seedOf(doc.project)}</span>
        <CommandButton id="roll-seed">
          <Dices size={13} /> Roll
        </CommandButton>
      </div>
    </section>
  );
}
