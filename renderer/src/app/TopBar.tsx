import { ChevronRight, Redo2, Undo2 } from "lucide-react";
import { Menubar } from "radix-ui";
import { type ReactElement, useSyncExternalStore } from "react";
import type { MenuEntry } from "../commands/command";
import { RECENT_MENU } from "../commands/files";
import { keysText } from "../commands/keys";
import { MENU_BAR } from "../commands/registry";
import { setMode } from "../commands/time";
import { openRecent } from "../files/opening";
import { host } from "../host/current";
import { CommandButton } from "../panels/common/CommandButton";
import { MenuItems } from "../panels/common/CommandMenu";
import { useDocument } from "../state/document";
import { hasUnsavedWork, onWorkChanged, useFile } from "../state/file";
import { useRecent } from "../state/recent";
import { nextScratchStep, useTakes } from "../state/takes";
import { enterTry } from "../state/try-mode";
import { useTrying, useView } from "../state/view";

/** After a command, the keys belong to the editor again rather than to the menu bar. */
function leaveMenu(event: Event): void {
  event.preventDefault();
  if (document.activeElement?.closest('[role="menubar"]')) (document.activeElement as HTMLElement).blur();
}

function RecentMenu(): ReactElement {
  const { files } = useRecent();
  return (
    <Menubar.Sub>
      <Menubar.SubTrigger className="menu-item" disabled={!files.length}>
        {RECENT_MENU.label}
        <ChevronRight size={14} className="menu-keys" />
      </Menubar.SubTrigger>
      <Menubar.Portal>
        <Menubar.SubContent className="menu" collisionPadding={8}>
          {files.map((file) => (
            <Menubar.Item key={file.id} className="menu-item" onSelect={() => void openRecent(file)}>
              {file.name}
            </Menubar.Item>
          ))}
          <MenuItems kit="bar" entries={["-", ...RECENT_MENU.entries]} />
        </Menubar.SubContent>
      </Menubar.Portal>
    </Menubar.Sub>
  );
}

function Items({ entries }: { entries: MenuEntry[] }): ReactElement {
  const recent = entries.indexOf(RECENT_MENU);
  if (recent < 0) return <MenuItems kit="bar" entries={entries} />;
  return (
    <>
      <MenuItems kit="bar" entries={entries.slice(0, recent)} />
      <RecentMenu />
      <MenuItems kit="bar" entries={entries.slice(recent + 1)} />
    </>
  );
}

function Menus(): ReactElement {
  return (
    <Menubar.Root className="menu-bar">
      {Object.entries(MENU_BAR).map(([name, entries]) => (
        <Menubar.Menu key={name}>
          <Menubar.Trigger className="button flat">{name}</Menubar.Trigger>
          <Menubar.Portal>
            <Menubar.Content className="menu" sideOffset={2} collisionPadding={8} onCloseAutoFocus={leaveMenu}>
              <Items entries={entries} />
            </Menubar.Content>
          </Menubar.Portal>
        </Menubar.Menu>
      ))}
    </Menubar.Root>
  );
}

function Title(): ReactElement {
  const { title, place } = useFile();
  const unsaved = useSyncExternalStore(onWorkChanged, hasUnsavedWork);
  return (
    <h1 className="project-title">
      <span>{title}</span> <span className="quiet">{unsaved ? "unsaved" : place?.key !== undefined && "saved"}</span>
    </h1>
  );
}

function useStepLabel(from: "past" | "future"): string | undefined {
  const steps = useDocument((state) => state[from]);
  useTakes((state) => state[from]);
  return ((useTrying() && nextScratchStep(from)) || steps.at(-1))?.label;
}

function History(): ReactElement {
  const [last, next] = [useStepLabel("past"), useStepLabel("future")];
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
        {!host.native && <Menus />}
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
        <button
          type="button"
          className="button mode"
          title={`Point at the stage, send signals and scrub back through them (${keysText("Shift+T")})`}
          aria-pressed={mode === "try"}
          onClick={enterTry}
        >
          Try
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
