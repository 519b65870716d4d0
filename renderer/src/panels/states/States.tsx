import { Plus, X } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { lazy, type ReactElement, Suspense } from "react";
import { NEW_MACHINE_MENU } from "../../commands/machines";
import { machinesOf } from "../../edits/machines/machines";
import { useDocument } from "../../state/document";
import { useFile } from "../../state/file";
import { shownMachine } from "../../state/machines";
import { selectPart, useSelection } from "../../state/selection";
import { useLitStates, useStatesView } from "../../state/states-view";
import { CommandButton } from "../common/CommandButton";
import { MenuItems } from "../common/CommandMenu";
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
      <CommandButton id="machine-button" disabled={node === undefined}>
        A button’s four states
      </CommandButton>
      <CommandButton id="machine-intro" disabled={node === undefined}>
        Intro → loop → outro
      </CommandButton>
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
        <DropdownMenu.Root modal={false}>
          <DropdownMenu.Trigger className="button flat icon" aria-label="Add a machine" title="Add a machine">
            <Plus size={14} />
          </DropdownMenu.Trigger>
          <DropdownMenu.Portal>
            <DropdownMenu.Content className="menu" align="start" collisionPadding={8}>
              <MenuItems kit="dropdown" entries={NEW_MACHINE_MENU} />
            </DropdownMenu.Content>
          </DropdownMenu.Portal>
        </DropdownMenu.Root>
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
