import type { Action } from "./action.js";
import type { Pose } from "./pose.js";

export const FORMAT_VERSION = 1;

export const DEFAULT_STAGE = { width: 960, height: 640 };

export const NODE_KINDS = ["group", "sprite", "rect", "ellipse", "text"] as const;

export type NodeKind = (typeof NODE_KINDS)[number];

export const BLEND_MODES = ["normal", "add", "multiply", "screen"] as const;

/** How a node is drawn. The player never reads these. */
export interface Look {
  kind: NodeKind;
  width: number;
  height: number;
  /** The point that sits at x, y, as a share of the size from the bottom left. */
  anchorX: number;
  anchorY: number;
  /** `#rrggbb`: the fill of a shape or of text. */
  color: string;
  cornerRadius: number;
  text: string;
  fontSize: number;
  blend: (typeof BLEND_MODES)[number];
}

export interface SceneNode extends Partial<Omit<Pose, "removed">>, Partial<Look> {
  id: string;
  children?: SceneNode[];
}

/** One `runAction`. */
export interface Track {
  target: string;
  action: Action;
}

export interface Marker {
  name: string;
  time: number;
}

export type Params = Record<string, number | string>;

export interface Clip {
  name: string;
  params?: Params;
  markers?: Marker[];
  tracks: Track[];
}

export interface Asset {
  /** For an image, the name of its sprite frame. */
  id: string;
  /** A path relative to the file, or a `data:` URI. */
  uri: string;
}

export interface Stage {
  width: number;
  height: number;
  /** `#rrggbb`. */
  background?: string;
}

/** What only the editor needs. An export leaves it out. */
export interface EditorSettings {
  frameRate?: number;
}

export interface Project {
  format: "actionline";
  version: 1;
  stage?: Stage;
  nodes: SceneNode[];
  clips: Clip[];
  assets?: Asset[];
  editor?: EditorSettings;
}
