import { Plus, X } from "lucide-react";
import { lazy, type ReactElement, Suspense } from "react";
import { NEW_MACHINE_MENU } from "../../commands/machines";
import { machinesOf } from "../../edits/machines/machines";
import { useDocument } from "../../state/document";
import { useFile } from "../../state/file";
import { shownMachine } from "../../state/machines";
import { selectPart, useSelection } from "../../state/selection";
import { useLitStates, useStatesView } from "../../state/states-view";
import { CommandButton } from "../common/CommandButton";
import { MenuButton } from "../common/CommandMenu";
import { ReadyMachines } from "../common/ReadyMachines";
import "./states.css";

const Graph = lazy(async () => ({ default: (await import("./Graph")).Graph }));

function MachineTabs({ shown }: { shown: string | undefined }): ReactElement {
  const machines = useDocument(({ doc }) => machinesOf(doc.project));
  const { lit } = useLitStates();
  return (
    <nav className="machine-tabs" aria-label="Machines">
      {machines.map(({ name }) => (
        <button
          key={name}
          type="button"
          className="button flat"
          title={`${name}: show this machine and its settings`}
          aria-current={name === shown}
          onClick={() => selectPart({ machine: name })}
        >
          <span>{name}</span>
          {lit.has(name) && <span className="machine-now">{lit.get(name)}</span>}
        </button>
      ))}
    </nav>
  );
}

function NoMachines(): ReactElement {
  const node = useSelection((selection) => selection.node);
  return (
    <div className="states-empty">
      <p>A machine plays one clip after another, as the pointer or the game sends it signals.</p>
      <ReadyMachines />
      <p className="quiet">{node === undefined ? "Select a node for these two." : `These two are for “${node}”.`}</p>
      <CommandButton id="machine-add">Start from the current clip</CommandButton>
    </div>
  );
}

export function States(): ReactElement {
  const wanted = useStatesView((view) => view.machine);
  const machine = useDocument(({ doc }) => shownMachine(doc.project, wanted));
  const serial = useFile((file) => file.serial);
  return (
    <section className="panel states" aria-label="States">
      <div className="states-bar">
        <h2 className="panel-title">States</h2>
        <MachineTabs shown={machine?.name} />
        <MenuButton label="Add a machine" entries={NEW_MACHINE_MENU}>
          <Plus size={14} />
        </MenuButton>
        <span className="spacer" />
        <CommandButton id="states" label="Close the States view" className="button flat icon">
          <X size={14} />
        </CommandButton>
      </div>
      {machine ? (
        <Suspense>
          <Graph key={`${serial} ${machine.name}`} machine={machine} />
        </Suspense>
      ) : (
        <NoMachines />
      )}
    </section>
  );
}
