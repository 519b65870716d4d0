import type { Machine, State } from "@actionline/core";
import type { ReactElement } from "react";
import { type Doc, patched } from "../../edits/doc";
import { clipOfState, namesIn } from "../../edits/machines/machines";
import { renameState, setStateClip, updateState } from "../../edits/machines/states";
import { commit } from "../../state/document";
import { commitPart, tryCommitPart } from "../../state/machines";
import { TextField } from "../../ui/TextField";
import { CommandButton } from "../common/CommandButton";
import { type Binding, within } from "./binding";
import { Arguments } from "./ClipRows";
import { CheckControl } from "./controls";
import { asChoices, PartWarnings, Select, TransitionList } from "./machine-parts";
import { Row } from "./Row";

export function StateInspector({ doc, machine, state }: { doc: Doc; machine: Machine; state: State }): ReactElement {
  const part = { machine: machine.name, state: state.name };
  const clip = clipOfState(doc.project, state);
  const owner: Binding = {
    values: [state],
    edit: (change) => (old) => updateState(old, part, (each) => change(each) as State),
  };
  return (
    <>
      <h3 className="inspector-title">
        {state.name} <span className="quiet">state of {machine.name}</span>
      </h3>
      <PartWarnings part={part} />
      <Row label="Name">
        <TextField
          label="Name"
          value={state.name}
          onEnter={(text) => tryCommitPart("Rename state", (old) => renameState(old, part, text.trim()))}
        />
      </Row>
      <Row label="Clip">
        <Select
          label="Clip"
          value={state.clip}
          choices={[[undefined, "none: the rest pose"], ...asChoices(namesIn(doc.project.clips))]}
          onChoose={(name) => commitPart("Change Clip", (old) => setStateClip(old, part, name))}
        />
        {clip && <CommandButton id="state-clip">Edit</CommandButton>}
      </Row>
      {clip && (
        <>
          <Row label="Loop">
            <CheckControl label="Loop" binding={within(owner, "loop")} fallback={!!clip.loop} />
            <span className="quiet note">{state.loop === undefined && "as the clip does"}</span>
          </Row>
          <Row label="Plays from">
            <Select
              label="Plays from"
              value={state.from === "current" ? state.from : undefined}
              choices={[
                [undefined, "the rest pose"],
                ["current", "the pose of the moment"],
              ]}
              onChoose={(from) =>
                commit("Change Plays from", (old) => updateState(old, part, (each) => patched(each, { from })))
              }
            />
          </Row>
        </>
      )}
      <Row label="Start">
        {machine.start === state.name ? (
          <span className="quiet note">The machine starts here</span>
        ) : (
          <CommandButton id="state-start">Start here</CommandButton>
        )}
      </Row>
      <Row label="Final">
        <CheckControl label="Final" binding={within(owner, "final")} fallback={false} />
        <span className="quiet note">needs no way out</span>
      </Row>
      {clip?.params && <Arguments clip={clip} owner={owner} isFixed />}
      <TransitionList machine={machine} from={state.name} />
    </>
  );
}
