import type { Json } from "../../model/action.js";
import type { Params, Project, Stage } from "../../model/project.js";
import type { Screen } from "../../model/screen.js";

export interface ActionEvent {
  event: string;
  /** The object that the CallFunc runs on. */
  target: object;
  /** When it was due, in seconds since its action started. */
  time: number;
  data: Json | undefined;
}

export interface RunOptions {
  /** For `stopByTag` and `count`. */
  tag?: string | number;
  speed?: number;
  onEvent?: (event: ActionEvent) => void;
  /** Called when the action ends by itself, not when it is stopped. */
  onComplete?: () => void;
  /** The objects that Targeted, Follow and Clip actions name. */
  targets?: Record<string, object>;
  params?: Params;
  seed?: number;
  /** What the stage is shown on, for the screen's edges. */
  screen?: Screen | undefined;
  /** Where Clip actions find their clips. */
  project?: Project;
}

export interface ActionHandle {
  readonly tag: string | number | undefined;
  readonly duration: number;
  readonly time: number;
  /** It has ended or was stopped. */
  readonly done: boolean;
  /** Resolves to true when the action ends by itself, and to false if it is stopped. */
  readonly finished: Promise<boolean>;
  /** 0 or more. It can change at any time. */
  speed: number;
  stop(): void;
}

export interface ManagerOptions {
  /** Hears the events of every action that has no `onEvent` of its own. */
  onEvent?: (event: ActionEvent) => void;
  /** The view that Follow centres in. 960 × 640 if left out. */
  stage?: Stage;
}
