import type { NodeSignals, SceneNode } from "@actionline/core";
import { POINTER_EVENTS, signalsOf } from "@actionline/core/authoring";
import { type ReactElement, useId } from "react";
import { machinesOf } from "../../edits/machines/machines";
import { sentBy, withSignals } from "../../edits/machines/signals";
import { quotedList } from "../../edits/tell";
import { tryCommit, useDocument } from "../../state/document";
import { TextField } from "../../ui/TextField";
import { CommandButton } from "../common/CommandButton";
import { SignalChoices } from "./machine-parts";
import { Row } from "./Row";

const LABELS: Record<keyof NodeSignals, string> = {
  over: "Comes over",
  out: "Leaves",
  down: "Presses",
  up: "Lets go",
  click: "Clicks",
};

/** What the pointer sends to the machines when it does something to a node. */
export function SignalRows({ node }: { node: SceneNode }): ReactElement {
  const project = useDocument(({ committed }) => committed.project);
  const choices = useId();
  const taken = signalsOf(machinesOf(project));
  const unheard = [...new Set(sentBy(node))].filter((signal) => !taken.includes(signal));
  return (
    <>
      <h3 className="panel-title">Signals, when the pointer…</h3>
      {POINTER_EVENTS.map((event) => (
        <Row key={event} label={LABELS[event]}>
          <TextField
            label={`Signal on ${event}`}
            value={node.signals?.[event] ?? ""}
            placeholder="none"
            list={choices}
            onEnter={(text) =>
              tryCommit("Change signal", (doc) => withSignals(doc, node, { [event]: text.trim() || undefined }))
            }
          />
        </Row>
      ))}
      {unheard.length > 0 && <p className="inspector-warning">No machine takes {quotedList(unheard)} yet.</p>}
      <SignalChoices id={choices} project={project} />
      {!node.signals && (
        <div className="signal-buttons">
          <CommandButton id="machine-button">Make it a button</CommandButton>
          <CommandButton id="machine-intro">Intro → loop → outro</CommandButton>
        </div>
      )}
    </>
  );
}
