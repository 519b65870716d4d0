import type { Machine, Project } from "@actionline/core";
import { DEFAULT_LAYER, type LayerOptions, signalsOf } from "@actionline/core/authoring";
import { ListEnd, Play } from "lucide-react";
import { type ReactElement, type ReactNode, useState, useSyncExternalStore } from "react";
import { patched } from "../../edits/doc";
import { machinesOf } from "../../edits/machines/machines";
import { paramsAt } from "../../edits/takes";
import { onFrame } from "../../state/clock";
import { useDocument } from "../../state/document";
import { useSelection } from "../../state/selection";
import { useLitStates } from "../../state/states-view";
import { takeClock } from "../../state/take-clock";
import { giveInput, setParam } from "../../state/take-playback";
import { shownTake, useShownTake } from "../../state/takes";
import { ReadyMachines } from "../common/ReadyMachines";
import { LayerRows, ParamField } from "./input-fields";
import { Row } from "./Row";
import "./inputs.css";

function NoMachine(): ReactElement {
  const node = useSelection((selection) => selection.node);
  return (
    <div className="inputs-empty">
      <p>
        This project has no machine, so no signals. Play clips below to see one interrupt another, or{" "}
        {node === undefined ? "click a node on the stage and give it one" : `give “${node}” one`}:
      </p>
      <ReadyMachines />
    </div>
  );
}

function Signals({ machines }: { machines: readonly Machine[] }): ReactElement {
  const { lit } = useLitStates();
  const signals = signalsOf(machines);
  const taken = signalsOf(
    machines.map((machine) => ({
      ...machine,
      states: machine.states.filter(({ name }) => name === lit.get(machine.name)),
    })),
  );
  return (
    <>
      <h3>Signals</h3>
      {!signals.length && <p className="quiet">No transition waits for a signal yet. Draw one in the States view.</p>}
      <div className="inputs-signals">
        {signals.map((send) => (
          <button
            key={send}
            type="button"
            className="button"
            data-taken={taken.includes(send) || undefined}
            aria-label={`Send ${send}`}
            title={taken.includes(send) ? `Send ${send}` : `Send ${send}. No state that is lit takes it`}
            onClick={() => giveInput({ send })}
          >
            <span>{send}</span>
          </button>
        ))}
      </div>
    </>
  );
}

/** It changes only as the playhead passes a mark that sets a parameter, so other frames render nothing. */
const lastSetTime = (): number =>
  shownTake().inputs.reduce(
    (last, mark) => ("set" in mark && mark.time <= takeClock.time ? Math.max(last, mark.time) : last),
    -1,
  );

function Parameters({ project }: { project: Project }): ReactNode {
  const values = Object.entries(paramsAt(project, useShownTake(), useSyncExternalStore(onFrame, lastSetTime)));
  return (
    values.length > 0 && (
      <>
        <h3>Parameters</h3>
        {values.map(([name, value]) => (
          <Row key={name} label={name}>
            <ParamField label={`Parameter ${name}`} value={value} onEnter={(typed) => void setParam(name, typed)} />
          </Row>
        ))}
        <p className="quiet">A clip takes them as it starts. “New take” starts over with these.</p>
      </>
    )
  );
}

function Clips({ project }: { project: Project }): ReactElement {
  const [options, setOptions] = useState<LayerOptions>({});
  const clear = options.layer ?? DEFAULT_LAYER;
  return (
    <>
      {project.clips.map(({ name }) => (
        <div key={name} className="inputs-clip">
          <button
            type="button"
            className="button"
            aria-label={`Play ${name}`}
            title={`Play ${name} now`}
            onClick={() => giveInput({ play: name, ...options })}
          >
            <Play size={10} fill="currentColor" /> <span>{name}</span>
          </button>
          <button
            type="button"
            className="button icon"
            aria-label={`Queue ${name}`}
            title={`Queue ${name}, for when the layer’s clip or lap ends`}
            onClick={() => giveInput({ queue: name, ...options })}
          >
            <ListEnd size={14} />
          </button>
        </div>
      ))}
      <LayerRows options={options} onChange={(changes) => void setOptions(patched(options, changes))} />
      <button type="button" className="button" onClick={() => giveInput(patched({ clear }, { mix: options.mix }))}>
        Clear the layer
      </button>
    </>
  );
}

/** All that a game can tell an animator, in place of the shelf. */
export function Inputs(): ReactElement {
  const project = useDocument(({ committed }) => committed.project);
  const machines = machinesOf(project);
  return (
    <section className="panel inputs" aria-label="Inputs">
      <h2 className="panel-title">Inputs</h2>
      <div className="inputs-content">
        {machines.length ? <Signals machines={machines} /> : <NoMachine />}
        <Parameters project={project} />
        <details open={!machines.length}>
          <summary>Clips</summary>
          <Clips project={project} />
        </details>
      </div>
    </section>
  );
}
