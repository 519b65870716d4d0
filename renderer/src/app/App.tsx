import { type ReactElement, type ReactNode, useEffect } from "react";
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import { messageOf } from "../edits/message";
import { Inspector } from "../panels/inspector/Inspector";
import { Timeline } from "../panels/timeline/Timeline";
import { useDocument } from "../state/document";
import { showOverlay, useNotices } from "../state/notices";
import { Centre } from "./Centre";
import { FileNotice } from "./FileNotice";
import { Notices } from "./Notices";
import { Shelf } from "./Shelf";
import { showFirstProject } from "./start";
import { TopBar } from "./TopBar";

function Broken({ error, resetErrorBoundary }: FallbackProps): ReactElement {
  return (
    <div className="panel broken" role="alert">
      <p>This panel failed, but the project is whole: {messageOf(error)}</p>
      <button type="button" className="button" onClick={resetErrorBoundary}>
        Try again
      </button>
    </div>
  );
}

/** Keeps a failure inside one panel, which gets another go when the document changes. */
function Guarded({ children }: { children: ReactNode }): ReactElement {
  const doc = useDocument(({ committed }) => committed);
  return (
    <ErrorBoundary FallbackComponent={Broken} resetKeys={[doc]}>
      {children}
    </ErrorBoundary>
  );
}

/** Questions about saving are asked in these dialogs, so a new one gives them another go. */
function GuardedNotices(): ReactElement {
  const question = useNotices((notices) => notices.question);
  return (
    <ErrorBoundary FallbackComponent={Broken} onError={() => showOverlay(undefined)} resetKeys={[question]}>
      <Notices />
    </ErrorBoundary>
  );
}

export function App(): ReactElement {
  const rows = useDefaultLayout({ id: "actionline.rows", storage: localStorage });
  const columns = useDefaultLayout({ id: "actionline.columns", storage: localStorage });
  // A frame later the panels have their sizes, which fitting the timeline needs.
  useEffect(() => void requestAnimationFrame(() => void showFirstProject()), []);
  return (
    <>
      <Guarded>
        <TopBar />
        <FileNotice />
      </Guarded>
      <main>
        <Group orientation="vertical" defaultLayout={rows.defaultLayout} onLayoutChanged={rows.onLayoutChanged}>
          <Panel id="upper" defaultSize="53%" minSize={180}>
            <Group defaultLayout={columns.defaultLayout} onLayoutChanged={columns.onLayoutChanged}>
              <Panel
                id="palette"
                defaultSize={220}
                minSize={214}
                maxSize={480}
                groupResizeBehavior="preserve-pixel-size"
              >
                <Guarded>
                  <Shelf />
                </Guarded>
              </Panel>
              <Separator className="splitter" aria-label="Palette width" />
              <Panel id="stage" minSize={200}>
                <Guarded>
                  <Centre />
                </Guarded>
              </Panel>
              <Separator className="splitter" aria-label="Inspector width" />
              <Panel
                id="inspector"
                defaultSize={296}
                minSize={280}
                maxSize={520}
                groupResizeBehavior="preserve-pixel-size"
              >
                <Guarded>
                  <Inspector />
                </Guarded>
              </Panel>
            </Group>
          </Panel>
          <Separator className="splitter" aria-label="Timeline height" />
          <Panel id="timeline" minSize={160}>
            <Guarded>
              <Timeline />
            </Guarded>
          </Panel>
        </Group>
      </main>
      <GuardedNotices />
    </>
  );
}
