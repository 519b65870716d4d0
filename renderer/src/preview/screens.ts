import type { Project, Screen } from "@actionline/core";
import { findActor, fitOf, Layout } from "@actionline/core/scene";
import { stageOf } from "../edits/create";

export type Frame = [left: number, bottom: number, right: number, top: number];

/** The screens that the stage offers, with the notches and bars of common devices. */
export const SCREENS: { id: string; label: string; screen: Screen }[] = [
  {
    id: "phone-portrait",
    label: "Phone, portrait",
    screen: { width: 390, height: 844, safeArea: { top: 47, bottom: 34 } },
  },
  {
    id: "phone-landscape",
    label: "Phone, landscape",
    screen: { width: 844, height: 390, safeArea: { left: 47, right: 47, bottom: 21 } },
  },
  {
    id: "tablet-portrait",
    label: "Tablet, portrait",
    screen: { width: 768, height: 1024, safeArea: { top: 24, bottom: 20 } },
  },
  {
    id: "tablet-landscape",
    label: "Tablet, landscape",
    screen: { width: 1024, height: 768, safeArea: { top: 24, bottom: 20 } },
  },
  { id: "wide-portrait", label: "Wide, portrait", screen: { width: 1080, height: 2520 } },
  { id: "wide-landscape", label: "Wide, landscape", screen: { width: 2520, height: 1080 } },
];

export function screenText(screen: Screen): string {
  const label = SCREENS.find((each) => each.screen === screen)?.label ?? "Custom";
  return `${label}: ${screen.width} × ${screen.height}`;
}

/** What a screen shows, and its safe area, in the stage's pixels. */
export function framesOf(project: Project, screen: Screen | undefined): { whole: Frame; safe: Frame } {
  const {
    edges: [[left, right], [bottom, top]],
    insets: [across, up],
  } = fitOf(stageOf(project), screen);
  return {
    whole: [left, bottom, right, top],
    safe: [left + across[0], bottom + up[0], right - across[1], top - up[1]],
  };
}

export function frameSize(project: Project, screen: Screen | undefined): [width: number, height: number] {
  const [left, bottom, right, top] = framesOf(project, screen).whole;
  return [right - left, top - bottom];
}

/** What a node's pin adds to its x, y, width and height. */
export const pinShift = (
  project: Project,
  screen: Screen | undefined,
  id: string,
): readonly [number, number, number, number] => new Layout(project, screen).shiftOf(findActor(project.nodes, id)!);
