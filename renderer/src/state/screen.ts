import type { Screen } from "@actionline/core";
import { create } from "zustand";

/** The screen that the stage is previewed on. It is no part of the project, and undefined stands for the stage itself. */
export const useScreen = create<{ screen: Screen | undefined }>(() => ({ screen: undefined }));

export const currentScreen = (): Screen | undefined => useScreen.getState().screen;

export const showScreen = (screen: Screen | undefined): void => useScreen.setState({ screen });
