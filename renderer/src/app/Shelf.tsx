import { Tabs } from "radix-ui";
import type { ReactElement } from "react";
import { Assets } from "../panels/assets/Assets";
import { Inputs } from "../panels/inspector/Inputs";
import { Params } from "../panels/inspector/Params";
import { Palette } from "../panels/palette/Palette";
import { showShelf, useTrying, useView } from "../state/view";

/** The left panel: what can be dragged in, and the clip's parameters. In Try, the inputs. */
export function Shelf(): ReactElement {
  const shelf = useView((view) => view.shelf);
  if (useTrying()) return <Inputs />;
  return (
    <Tabs.Root className="panel" value={shelf} onValueChange={(value) => showShelf(value as typeof shelf)}>
      <h2 className="visually-hidden">Library</h2>
      <Tabs.List className="shelf-tabs" aria-label="Left panel">
        <Tabs.Trigger className="panel-title" value="blocks">
          Blocks
        </Tabs.Trigger>
        <Tabs.Trigger className="panel-title" value="assets">
          Assets
        </Tabs.Trigger>
        <Tabs.Trigger className="panel-title" value="params">
          Params
        </Tabs.Trigger>
      </Tabs.List>
      <Tabs.Content className="shelf-content" value="blocks" tabIndex={-1}>
        <Palette />
      </Tabs.Content>
      <Tabs.Content className="shelf-content" value="assets" tabIndex={-1}>
        <Assets />
      </Tabs.Content>
      <Tabs.Content className="shelf-content" value="params" tabIndex={-1}>
        <Params />
      </Tabs.Content>
    </Tabs.Root>
  );
}
