import type { Machine, Transition } from "@actionline/core";
import { DEFAULT_MIX } from "@actionline/core/authoring";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactElement, useId } from "react";
import type { Doc } from "../../edits/doc";
import { type Arrow, type ArrowKey, areAlternatives, arrowsOf } from "../../edits/machines/arrows";
import { clipOfState, findState, namesIn, type Part } from "../../edits/machines/machines";
import { paramsFor } from "../../edits/machines/references";
import { setTransitionSignal } from "../../edits/machines/signals";
import { freeSignal, markersFor, moveTransition, updateRoute } from "../../edits/machines/transitions";
import { commit } from "../../state/document";
import { commitPart, tryCommitPart } from "../../state/machines";
import { TextField } from "../../ui/TextField";
import { CommandButton } from "../common/CommandButton";
import type { Binding } from "./binding";
import { ConditionControl } from "./ConditionControl";
import { ChoiceControl } from "./controls";
import { asChoices, Select, SignalChoices } from "./machine-parts";
import { NumberField } from "./NumberField";
import { Row } from "./Row";

interface Props {
  doc: Doc;
  machine: Machine;
  arrow: Arrow;
  part: Part;
}

function whyNeverTaken({ doc, machine, arrow }: Props, alternatives: Arrow[]): string | undefined {
  const state = findState(machine, arrow.from);
  const clip = clipOfState(doc.project, state);
  if (arrow.signal === undefined && clip && (state!.loop ?? clip.loop))
    return `It is never taken: “${arrow.from}” loops, so its clip does not end. Give it a signal that waits for the end.`;
  if (alternatives.some(({ index, route }) => index < arrow.index && !route.if))
    return "It is never taken: an alternative without a condition is tried before it.";
  return undefined;
}

export function TransitionInspector(props: Props): ReactElement {
  const { doc, machine, arrow, part } = props;
  const { from, signal, index, route } = arrow;
  const signals = useId();
  const states = namesIn(machine.states);
  const alternatives = arrowsOf(machine).filter((other) => areAlternatives(other, arrow));
  const params = paramsFor(doc.project, machine);
  const warning = whyNeverTaken(props, alternatives);
  const field = (key: keyof Transition): Binding => ({
    values: [route[key]],
    edit: (change) => (old) => updateRoute(old, part, { [key]: change(route[key]) }),
  });
  const move = (label: string, changes: Partial<ArrowKey>): boolean =>
    commitPart(label, (old) => moveTransition(old, part, changes));
  const markers = markersFor(doc.project, machine, from).filter((name) => name !== "end");
  return (
    <>
      <h3 className="inspector-title">
        {from ?? "Any state"} → {route.to} <span className="quiet">transition</span>
      </h3>
      {warning && <p className="inspector-warning">{warning}</p>}
      <Row label="From">
        <Select
          label="From"
          value={from}
          choices={[[undefined, "any state"], ...asChoices(states)]}
          onChoose={(name) => move("Change From", { from: name })}
        />
      </Row>
      <Row label="To">
        <ChoiceControl label="To" binding={field("to")} choices={states} />
      </Row>
      {from !== undefined && (
        <Row label="When">
          <Select
            label="When"
            value={signal === undefined ? undefined : "signal"}
            choices={[
              ["signal", "a signal comes"],
              [undefined, "the clip ends"],
            ]}
            onChoose={(kind) => move("Change When", { signal: kind && freeSignal(machine, from, route.to) })}
          />
        </Row>
      )}
      {signal !== undefined && (
        <Row label="Signal">
          <TextField
            label="Signal"
            value={signal}
            list={signals}
            onEnter={(text) => tryCommitPart("Change Signal", (old) => setTransitionSignal(old, part, text.trim()))}
          />
          <SignalChoices id={signals} project={doc.project} />
        </Row>
      )}
      {(signal !== undefined || route.wait !== undefined) && (
        <Row label="Wait for">
          <Select
            label="Wait for"
            value={route.wait}
            choices={[
              [undefined, "nothing"],
              ["end", "the end of the clip or lap"],
              ...markers.map((name) => [name, `the marker ${name}`] as const),
            ]}
            onChoose={(wait) => commit("Change Wait for", (old) => updateRoute(old, part, { wait }))}
          />
        </Row>
      )}
      <Row label="Mix">
        <NumberField
          label="Mix"
          field={{ unit: "s", min: 0, optional: true, fallback: machine.mix ?? DEFAULT_MIX }}
          binding={field("mix")}
        />
        <span className="quiet note">{route.mix === undefined && "the machine’s"}</span>
      </Row>
      <Row label="Condition">
        {route.if || Object.keys(params).length ? (
          <ConditionControl label="Condition" binding={field("if")} params={params} optional />
        ) : (
          <span className="quiet note">Add a parameter under Params to test it here.</span>
        )}
      </Row>
      {alternatives.length > 1 && (
        <Row label="Tried">
          <span className="note spacer">
            {index + 1} of {alternatives.length}
          </span>
          <CommandButton id="transition-earlier" label="Try it earlier" className="button icon" disabled={!index}>
            <ArrowUp size={13} />
          </CommandButton>
          <CommandButton
            id="transition-later"
            label="Try it later"
            className="button icon"
            disabled={index === alternatives.length - 1}
          >
            <ArrowDown size={13} />
          </CommandButton>
        </Row>
      )}
    </>
  );
}
