import { type ReactElement, useEffect } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import { Inspector } from "../panels/inspector/Inspector";
import { isTrying } from "../state/view";
import { Bottom } from "./Bottom";
import { Centre } from "./Centre";
import { ExportNotice } from "./ExportNotice";
import { FileNotice } from "./FileNotice";
import { Guarded } from "./Guarded";
import { Notices } from "./Notices";
import { Shelf } from "./Shelf";
import { showFirstProject } from "./start";
import { TopBar } from "./TopBar";
import { useTakeHeight } from "./use-take-height";

export function App(): ReactElement {
  const rows = useDefaultLayout({ id: "actionline.rows", storage: localStorage });
  const columns = useDefaultLayout({ id: "actionline.columns", storage: localStorage });
  const bottom = useTakeHeight();
  const keepRows: typeof rows.onLayoutChanged = (...change) => void (isTrying() || rows.onLayoutChanged(...change));
  // A frame later the panels have their sizes, which fitting the timeline needs.
  useEffect(() => void requestAnimationFrame(() => void showFirstProject()), []);
  return (
    <>
      <Guarded>
        <TopBar />
        <FileNotice />
        <ExportNotice />
      </Guarded>
      <main>
        <Group orientation="vertical" defaultLayout={rows.defaultLayout} onLayoutChanged={keepRows}>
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
          <Panel id="timeline" minSize={160} panelRef={bottom}>
            <Guarded>
              <Bottom />
            </Guarded>
          </Panel>
        </Group>
      </main>
      <Guarded>
        <Notices />
      </Guarded>
    </>
  );
}
