import { create } from "zustand";
import { persist } from "zustand/middleware";

/** Kept between runs, and not part of any project. */
interface Settings {
  snap: boolean;
  loop: boolean;
  grid: boolean;
  onion: boolean;
  /** A screen that is previewed shows its safe area, and the stage within it. */
  screenGuides: boolean;
  sound: boolean;
  /** The welcome screen shows at the start. */
  welcome: boolean;
  /** “Why is it here?” shows its list. */
  why: boolean;
  ruler: "seconds" | "frames";
}

export const useSettings = create<Settings>()(
  persist(
    (): Settings => ({
      snap: true,
      loop: true,
      grid: false,
      onion: false,
      screenGuides: true,
      sound: true,
      welcome: true,
      why: true,
      ruler: "seconds",
    }),
    {
      name: "actionline.settings",
    },
  ),
);

export const toggleSetting = (key: Exclude<keyof Settings, "ruler">): void =>
  void useSettings.setState((settings) => ({ [key]: !settings[key] }));

export const toggleRulerUnit = (): void =>
  void useSettings.setState(({ ruler }) => ({ ruler: ruler === "frames" ? "seconds" : "frames" }));
