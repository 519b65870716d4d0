import type { StateCreator } from "zustand";

/** For a store whose listeners must all be told: otherwise one that throws hides the change from those after it. */
export const isolated =
  <State>(initial: () => State): StateCreator<State> =>
  (_set, _get, store) => {
    const { subscribe } = store;
    store.subscribe = (listener) =>
      subscribe((state, before) => {
        try {
          listener(state, before);
        } catch (error) {
          reportError(error);
        }
      });
    return initial();
  };
