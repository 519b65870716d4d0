import type { Action, AnimationFrame } from "./action.js";
import type { Machine, NodeSignals, Take } from "./machine.js";
import type { Gradient, Outline } from "./paint.js";
import type { Pose } from "./pose.js";
import type { AssetFont, TextLook } from "./text.js";

export type Version = 1 | 2;

/** The newest. It is also that of actions made in code, which belong to no file. */
export const FORMAT_VERSION = 2;

/** Whether a version has a field, a property or an action type. */
export const isIn = (version: Version, { since }: { since?: Version | undefined }): boolean => !(since! > version);

export const DEFAULT_STAGE = { width: 960, height: 640 };

export const NODE_KINDS = ["group", "sprite", "rect", "ellipse", "text", "panel"] as const;

export type NodeKind = (typeof NODE_KINDS)[number];

export const BLEND_MODES = ["normal", "add", "multiply", "screen"] as const;

export const FILL_SIDES = ["left", "right", "bottom", "top"] as const;

/** How a node is drawn. The player never reads these. */
export interface Look extends TextLook {
  kind: NodeKind;
  width: number;
  height: number;
  /** The point that sits at x, y, as a share of the size from the bottom left. */
  anchorX: number;
  anchorY: number;
  /** `#rrggbb`: the fill of a shape or of text. */
  color: string;
  gradient: Gradient;
  outline: Outline;
  /** `#rrggbb`: what its `flash` turns it and its children into. */
  flashColor: string;
  cornerRadius: number;
  /** `{score}` shows the number that a Tween of that property drives, and `{score:2}` shows two decimals. */
  text: string;
  fontSize: number;
  align: "left" | "center" | "right";
  /** A panel's borders, which do not stretch. */
  slice: [left: number, top: number, right: number, bottom: number];
  /** Its children show only inside its box. */
  clipChildren: boolean;
  /** Another node's id. It and its children show only where that one is opaque, or with `maskInverted` clear. */
  mask: string;
  maskInverted: boolean;
  /** The Tween property, from 0 to 1, that says how much of it shows. */
  fillBy: string;
  fillFrom: (typeof FILL_SIDES)[number];
  blend: (typeof BLEND_MODES)[number];
}

export const PIN_X = ["left", "center", "right", "stretch"] as const;
export const PIN_Y = ["bottom", "center", "top", "stretch"] as const;

/** The edges of the screen, or of its parent's box, to which a node keeps its distance. */
export interface Pin {
  x?: (typeof PIN_X)[number];
  y?: (typeof PIN_Y)[number];
  /** To the edges of the safe area instead. */
  safe?: boolean;
}

export interface SceneNode extends Partial<Omit<Pose, "removed">>, Partial<Look> {
  id: string;
  signals?: NodeSignals;
  pin?: Pin;
  /** An export leaves this out. */
  editor?: { locked?: boolean; hidden?: boolean };
  children?: SceneNode[];
}

/** A node that says nothing of its look is a sprite if it has a frame, a group if it has children, else a box to animate. */
export const kindOf = ({ kind, frame, children }: SceneNode): NodeKind =>
  kind ?? (frame ? "sprite" : children?.length ? "group" : "rect");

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
  /** It plays for ever, and each lap shows what the first did. Inside a Clip action it plays once. */
  loop?: boolean;
  params?: Params;
  markers?: Marker[];
  tracks: Track[];
}

/** One picture in a sprite sheet. `w` and `h` are its size before it was turned to fit. */
export interface Frame {
  name: string;
  x: number;
  y: number;
  w: number;
  h: number;
  /** It lies a quarter turn clockwise, unless `counterClockwise`. */
  rotated: boolean;
  counterClockwise?: boolean;
  /** Its size before its clear edges were trimmed, and how much went from the left and the top. */
  sourceW: number;
  sourceH: number;
  trimLeft: number;
  trimTop: number;
  /** It lies a half turn round. */
  upsideDown?: boolean;
  /** How many of the image's pixels make one of the stage's. All its other lengths are in the image's. */
  scale?: number;
  /** Its pivot, as a share of its untrimmed size from the bottom left: the anchor of a node that names none. */
  anchorX?: number;
  anchorY?: number;
  /** The borders of a panel that names none. */
  slice?: Look["slice"];
  /** Only what this polygon encloses is the frame's. Its points count from `x`, `y`, as the frame lies in the image. */
  outline?: [x: number, y: number][];
  /** The image's colours are already multiplied by their alpha. */
  premultiplied?: boolean;
}

/** The fields of an Animate that came with a sheet. */
export interface SheetAction {
  name: string;
  frames: AnimationFrame<number>[];
  frameDuration: number;
}

export interface Asset {
  /** For an image without `frames`, the name of its one frame. */
  id: string;
  /** A path relative to the file, or a `data:` URI. */
  uri: string;
  /** The path of the sprite sheet that `frames` were read from, or of the .fnt file that `font` was. */
  sheet?: string;
  /** What was put before the sheet's own frame names to keep them apart from others. */
  prefix?: string;
  frames?: Frame[];
  animations?: SheetAction[];
  font?: AssetFont;
  /** The editor's notes on where `frames` came from. They are not checked, and an export leaves them out. */
  editor?: Record<string, unknown>;
}

export const isSound = ({ uri }: Asset): boolean =>
  uri.startsWith("data:") ? /^data:audio\//i.test(uri) : /\.(wav|ogg|mp3)$/i.test(uri);

export const isFont = ({ font }: Asset): boolean => typeof font?.name === "string";

export const frameNamesOf = (asset: Asset): string[] =>
  asset.frames?.map(({ name }) => name) ?? (isSound(asset) || isFont(asset) ? [] : [asset.id]);

export interface Stage {
  width: number;
  height: number;
  /** `#rrggbb`. */
  background?: string;
  /** Art is drawn without smoothing. */
  pixelArt?: boolean;
}

/** Translations into one language, by the text as it is typed in the file. */
export type StringTable = Record<string, string>;

/** What only the editor needs. An export leaves it out. */
export interface EditorSettings {
  frameRate?: number;
  gridSize?: number;
  /** The seed that the preview plays with. */
  seed?: number;
  /** The language that the preview shows. */
  language?: string;
  takes?: Take[];
}

/** The names in one file, as its exported declarations give them. Without those, any text will do. */
export interface Names {
  node: string;
  event: string;
  /** Each clip's parameters, by the clip's name. */
  clips: Record<string, Params>;
  /** The clip that plays when none is named. */
  firstClip: string;
}

export type ClipName<N extends Names> = keyof N["clips"] & string;

declare const names: unique symbol;

export interface Project<N extends Names = Names> {
  /** Carries the names for the compiler. It is never there at run time. */
  readonly [names]?: N;
  format: "actionline";
  /** Says what its names mean: in version 1, `loop` on a clip is an unknown field like any other. */
  version: Version;
  stage?: Stage;
  nodes: SceneNode[];
  clips: Clip[];
  machines?: Machine[];
  /** The tag of the language that its texts are typed in. With it, numbers have that language's separators. */
  language?: string;
  /** By language tag. */
  translations?: Record<string, StringTable>;
  assets?: Asset[];
  editor?: EditorSettings;
}

export const isLooping = ({ version }: Pick<Project, "version">, { loop }: Clip): boolean => version > 1 && !!loop;
