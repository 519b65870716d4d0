import type { ReactElement } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { Stage } from "../panels/stage/Stage";
import { States } from "../panels/states/States";
import { Welcome } from "../panels/welcome/Welcome";
import { useStatesView } from "../state/states-view";
import { Guarded } from "./Guarded";

/** The stage and the States view, with the welcome screen over both. */
export function Centre(): ReactElement {
  const hasStates = useStatesView((view) => view.open);
  return (
    <div className="stage">
      <Group>
        <Panel id="picture" minSize="20%">
          <Stage />
        </Panel>
        {hasStates && (
          <>
            <Separator className="splitter" aria-label="States width" />
            <Panel id="states" defaultSize="54%" minSize="25%">
              <Guarded>
                <States />
              </Guarded>
            </Panel>
          </>
        )}
      </Group>
      <Welcome />
    </div>
  );
}
