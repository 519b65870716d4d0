import type { ReactElement } from "react";
import { useSelection } from "../../state/selection";
import { CommandButton } from "./CommandButton";

/** The buttons that give the selected node a ready-made machine. */
export function ReadyMachines(): ReactElement {
  const hasNode = useSelection(({ node }) => node !== undefined);
  return (
    <>
      <CommandButton id="machine-button" disabled={!hasNode}>
        A button’s four states
      </CommandButton>
      <CommandButton id="machine-intro" disabled={!hasNode}>
        Intro → loop → outro
      </CommandButton>
    </>
  );
}
