import type { Machine } from "@actionline/core";
import { DEFAULT_MIX, signalsOf } from "@actionline/core/authoring";
import { ArrowDown, ArrowUp, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import type { Doc } from "../../edits/doc";
import { findState, machinesOf, namesIn, type Part, renameMachine, updateMachine } from "../../edits/machines/machines";
import { withPositions } from "../../edits/machines/positions";
import { deleteSignal, renameSignal } from "../../edits/machines/signals";
import { findArrow } from "../../edits/machines/transitions";
import { commit, tryCommit } from "../../state/document";
import { tryCommitPart } from "../../state/machines";
import { TextField } from "../../ui/TextField";
import { CommandButton } from "../common/CommandButton";
import { type Binding, within } from "./binding";
import { CheckControl, ChoiceControl } from "./controls";
import { PartWarnings, TransitionList } from "./machine-parts";
import { NumberField } from "./NumberField";
import { Row } from "./Row";
import { StateInspector } from "./StateInspector";
import { TransitionInspector } from "./TransitionInspector";

function Signals({ machine }: { machine: Machine }): ReactElement {
  const signals = signalsOf([machine]);
  return (
    <>
      <h3 className="panel-title">Signals</h3>
      {signals.map((signal) => (
        <div key={signal} className="signal-row">
          <TextField
            label={`Name of ${signal}`}
            value={signal}
            onEnter={(text) => tryCommit("Rename signal", (doc) => renameSignal(doc, signal, text.trim()))}
          />
          <button
            type="button"
            className="button flat icon"
            aria-label={`Delete ${signal}`}
            title="Delete, with every transition that takes it"
            onClick={() => commit("Delete signal", (doc) => deleteSignal(doc, signal))}
          >
            <Trash2 size={12} />
          </button>
        </div>
      ))}
      <p className="quiet inspector-note">
        {signals.length ? "A new name holds in every machine, node and take." : "No transition takes a signal yet."}
      </p>
    </>
  );
}

function MachineInspector({ doc, machine }: { doc: Doc; machine: Machine }): ReactElement {
  const { name } = machine;
  const machines = machinesOf(doc.project);
  const layer = machines.indexOf(machine) + 1;
  const owner: Binding = {
    values: [machine],
    edit: (change) => (old) => updateMachine(old, name, (each) => change(withPositions(each)) as Machine),
  };
  return (
    <>
      <h3 className="inspector-title">
        {name} <span className="quiet">machine</span>
      </h3>
      <PartWarnings part={{ machine: name }} />
      <Row label="Name">
        <TextField
          label="Name"
          value={name}
          onEnter={(text) => tryCommitPart("Rename machine", (old) => renameMachine(old, name, text.trim()))}
        />
      </Row>
      <Row label="Starts in">
        <ChoiceControl label="Starts in" binding={within(owner, "start")} choices={namesIn(machine.states)} />
      </Row>
      <Row label="Mix">
        <NumberField
          label="Mix"
          field={{ unit: "s", min: 0, optional: true, fallback: DEFAULT_MIX }}
          binding={within(owner, "mix")}
        />
      </Row>
      <Row label="Additive">
        <CheckControl label="Additive" binding={within(owner, "additive")} fallback={false} />
        <span className="quiet note">{machine.additive ? "adds to" : "overrides"} the layers below</span>
      </Row>
      <Row label="Layer">
        <span className="note spacer">
          {layer} of {machines.length}
        </span>
        <CommandButton id="machine-down" label="A layer down" className="button icon" disabled={layer === 1}>
          <ArrowDown size={13} />
        </CommandButton>
        <CommandButton id="machine-up" label="A layer up" className="button icon" disabled={layer === machines.length}>
          <ArrowUp size={13} />
        </CommandButton>
      </Row>
      <TransitionList machine={machine} from={undefined} />
      <Signals machine={machine} />
    </>
  );
}

export function PartInspector({ doc, machine, part }: { doc: Doc; machine: Machine; part: Part }): ReactElement {
  const arrow = part.arrow && findArrow(machine, part.arrow);
  const state = findState(machine, part.state);
  if (arrow) return <TransitionInspector doc={doc} machine={machine} arrow={arrow} part={part} />;
  if (state) return <StateInspector key={machine.states.indexOf(state)} doc={doc} machine={machine} state={state} />;
  return <MachineInspector key={machine.name} doc={doc} machine={machine} />;
}
