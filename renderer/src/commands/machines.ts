import { showStatesView, useStatesView } from "../state/states-view";
import type { Command } from "./command";

export const MACHINE_COMMANDS: Command[] = [
  {
    id: "states",
    label: "States view",
    about: "machines transitions graph",
    keys: ["Shift+S"],
    checked: () => useStatesView.getState().open,
    run: () => showStatesView(!useStatesView.getState().open),
  },
];
