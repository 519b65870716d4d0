import { Redo2, Undo2 } from "lucide-react";
import { Menubar } from "radix-ui";
import { type ReactElement, useEffect } from "react";
import { keysText } from "../commands/keys";
import { MENU_BAR } from "../commands/registry";
import { setMode } from "../commands/time";
import { host } from "../host/current";
import { CommandButton } from "../panels/common/CommandButton";
import { MenuItems } from "../panels/common/CommandMenu";
import { useDocument } from "../state/document";
import { useFile, useUnsaved } from "../state/file";
import { useView } from "../state/view";

/** After a command, the keys belong to the editor again rather than to the menu bar. */
function leaveMenu(event: Event): void {
  event.preventDefault();
  if (document.activeElement?.closest('[role="menubar"]')) (document.activeElement as HTMLElement).blur();
}

function Menus(): ReactElement {
  return (
    <Menubar.Root className="menu-bar">
      {Object.entries(MENU_BAR).map(([name, entries]) => (
        <Menubar.Menu key={name}>
          <Menubar.Trigger className="button flat">{name}</Menubar.Trigger>
          <Menubar.Portal>
            <Menubar.Content className="menu" sideOffset={2} collisionPadding={8} onCloseAutoFocus={leaveMenu}>
              <MenuItems kit="bar" entries={entries} />
            </Menubar.Content>
          </Menubar.Portal>
        </Menubar.Menu>
      ))}
    </Menubar.Root>
  );
}

function Title(): ReactElement {
  const { title, key } = useFile();
  const unsaved = useUnsaved();
  useEffect(() => {
    document.title = `${unsaved ? "• " : ""}${title} – Actionline`;
    host.showUnsaved(unsaved);
  }, [title, unsaved]);
  return (
    <h1 className="project-title">
      {title} <span className="quiet">{unsaved ? "unsaved" : key !== undefined && "saved"}</span>
    </h1>
  );
}

function History(): ReactElement {
  const last = useDocument(({ past }) => past.at(-1)?.label);
  const next = useDocument(({ future }) => future.at(-1)?.label);
  return (
    <>
      <CommandButton id="undo" label={last ? `Undo: ${last}` : "Undo"} className="button flat icon" disabled={!last}>
        <Undo2 size={15} />
      </CommandButton>
      <CommandButton id="redo" label={next ? `Redo: ${next}` : "Redo"} className="button flat icon" disabled={!next}>
        <Redo2 size={15} />
      </CommandButton>
    </>
  );
}

export function TopBar(): ReactElement {
  const mode = useView((view) => view.mode);
  return (
    <header className="top-bar">
      <div>
        <img src="icon.png" alt="Actionline" width={20} height={20} />
        <Menus />
        <Title />
      </div>
      <div>
        <button
          type="button"
          className="button mode"
          title="Show and edit the rest pose"
          aria-pressed={mode === "setup"}
          onClick={() => setMode("setup")}
        >
          Setup
        </button>
        <button
          type="button"
          className="button mode"
          title="Show the playhead's pose, and edit blocks"
          aria-pressed={mode === "animate"}
          onClick={() => setMode("animate")}
        >
          Animate
        </button>
      </div>
      <div>
        <History />
        <CommandButton id="search">
          Search <span className="quiet">{keysText("Ctrl+K")}</span>
        </CommandButton>
        <CommandButton id="export" className="button primary">
          Export JSON
        </CommandButton>
      </div>
    </header>
  );
}
