import type { ActionType } from "@actionline/core";
import { create } from "zustand";
import type { Bounds } from "../scene/bounds";

/** Across in seconds, down in pixels from the top of the rows. */
export interface Area {
  start: number;
  end: number;
  top: number;
  height: number;
}

/** What a gesture shows while it is under way. */
export interface Feedback {
  ghosts: (Area & { key: number; type: ActionType })[];
  /** What releasing will do, or why it will not. It follows the pointer. */
  hint: { text: string; x: number; y: number } | undefined;
  refused: boolean;
  /** The time that the drag has snapped to. */
  guide: number | undefined;
  marquee: Area | undefined;
  /** The selected blocks are being carried elsewhere. */
  lifted: boolean;
  /** Where a dragged node would go among the rows. */
  treeMark: Pick<Area, "top" | "height"> | undefined;
  stageBox: Bounds | undefined;
  /** The x and the y that a drag on the stage has snapped to. */
  stageGuides: (number | undefined)[] | undefined;
}

const NO_FEEDBACK: Feedback = {
  ghosts: [],
  hint: undefined,
  refused: false,
  guide: undefined,
  marquee: undefined,
  lifted: false,
  treeMark: undefined,
  stageBox: undefined,
  stageGuides: undefined,
};

export const useFeedback = create<Feedback>(() => NO_FEEDBACK);

export const showFeedback = (feedback: Partial<Feedback> = {}): void =>
  useFeedback.setState({ ...NO_FEEDBACK, ...feedback });
