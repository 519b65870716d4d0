import type { Machine, Project } from "@actionline/core";
import { Plus } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { arrowsOf } from "../../edits/machines/arrows";
import type { Part } from "../../edits/machines/machines";
import { knownSignals } from "../../edits/machines/signals";
import { arrowText } from "../../layout/state-graph";
import { selectPart } from "../../state/selection";
import { useWarnings } from "../../state/warnings";
import { CommandButton } from "../common/CommandButton";
import "./machines.css";

export function PartWarnings({ part: { machine, state } }: { part: Part }): ReactNode {
  const problems = useWarnings((warnings) => warnings.problems);
  return problems
    .filter(({ part }) => part?.machine === machine && part.state === state)
    .map(({ message }) => (
      <p key={message} className="inspector-warning">
        {message}
      </p>
    ));
}

export function TransitionList({ machine, from }: { machine: Machine; from: string | undefined }): ReactElement {
  const arrows = arrowsOf(machine).filter((arrow) => arrow.from === from);
  return (
    <>
      <h3 className="panel-title">{from === undefined ? "From any state" : "Transitions"}</h3>
      {arrows.map((arrow) => (
        <button
          key={JSON.stringify([arrow.signal, arrow.index])}
          type="button"
          className="button flat transition-item"
          onClick={() => selectPart({ machine: machine.name, arrow })}
        >
          <span>{arrowText(arrow, arrows)}</span> <span className="quiet">→ {arrow.route.to}</span>
        </button>
      ))}
      <CommandButton id="transition-add">
        <Plus size={13} /> Transition
      </CommandButton>
    </>
  );
}

/** What a field for a signal offers while one types. */
export function SignalChoices({ id, project }: { id: string; project: Project }): ReactElement {
  return (
    <datalist id={id}>
      {knownSignals(project).map((signal) => (
        <option key={signal} value={signal} />
      ))}
    </datalist>
  );
}

interface SelectProps {
  label: string;
  value: string | undefined;
  /** Each choice's value and text. */
  choices: (readonly [string | undefined, string])[];
  onChoose: (value: string | undefined) => void;
}

/** For choices that are shown in other words than their values, or that change what is selected. */
export function Select({ label, value, choices, onChoose }: SelectProps): ReactElement {
  return (
    <select
      aria-label={label}
      value={choices.findIndex(([each]) => each === value)}
      onChange={({ target }) => onChoose(choices[Number(target.value)]![0])}
    >
      {choices.map(([each, text], index) => (
        <option key={JSON.stringify([each])} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
}

export const asChoices = (names: string[]): SelectProps["choices"] => names.map((name) => [name, name]);
