import { create } from "zustand";

interface StatesView {
  open: boolean;
  /** The name of the machine that it shows. If there is none of that name, it shows the first. */
  machine: string | undefined;
}

export const useStatesView = create<StatesView>(() => ({ open: false, machine: undefined }));

export const showStatesView = (open: boolean): void => useStatesView.setState({ open });

export const showMachine = (machine: string): void => useStatesView.setState({ open: true, machine });

/** The state that each machine is in, by the machine's name. It is empty unless the stage is live. */
export const useLitStates = create<{ lit: ReadonlyMap<string, string> }>(() => ({ lit: new Map() }));

/** May be called on every frame: listeners hear only of a change. */
export function lightStates(lit: ReadonlyMap<string, string>): void {
  const old = useLitStates.getState().lit;
  if (old.size !== lit.size || [...lit].some(([machine, state]) => old.get(machine) !== state))
    useLitStates.setState({ lit: new Map(lit) });
}
