import type { CopyBatch, CopyPose } from "../../model/copies.js";
import type { LayerOptions } from "../../model/machine.js";
import type { FullPose } from "../../model/pose.js";
import type { ClipName, Names, Params, StringTable } from "../../model/project.js";
import type { SafeArea, Screen } from "../../model/screen.js";
import type { TextOptions } from "../../model/wording.js";
import type { ActorId, TypedEvent } from "../player-types.js";

/** A part of `Names` that the declarations of an earlier release lack. */
type Declared<N, Key extends string, Otherwise> = N extends Record<Key, infer Type> ? Type : Otherwise;

type StatesOf<N> = Declared<N, "states", Record<string, string>>;
type ParamsOf<N> = Declared<N, "params", Params>;
type MarkersOf<N> = Declared<N, "markers", Record<string, string>>;

export type MachineName<N extends Names = Names> = keyof StatesOf<N> & string;
export type SignalName<N extends Names = Names> = Declared<N, "signal", string> & string;

/** A machine's layer, or any other name, which makes a layer of the game's own. */
type LayerName<N extends Names> = MachineName<N> | (string & {});

/** Its `time` counts from the animator's start. */
export type AnimatorEvent<N extends Names = Names> = TypedEvent<N> & { layer: string; clip: ClipName<N> };

/** A layer has gone over to another clip or state, or has let go. */
export interface Switch {
  /** From the animator's start. */
  time: number;
  layer: string;
  /** Undefined on a layer that is no machine's. */
  state: string | undefined;
  /** Undefined for a state with no clip, and for `clear`. */
  clip: string | undefined;
  fromState: string | undefined;
  fromClip: string | undefined;
  /** In seconds. */
  mix: number;
  cause: "start" | "signal" | "next" | "play" | "queue" | "clear";
  /** The one that caused it. */
  signal: string | undefined;
}

export interface LayerStatus {
  name: string;
  state: string | undefined;
  clip: string | undefined;
  /** The clip's own time: within the lap if it loops, and its length once it has ended. */
  time: number;
  /** Of one lap. Infinity for a clip that is endless in itself. */
  length: number;
  loop: boolean;
  additive: boolean;
  /** All of the clip's, as it was started. */
  params: Params;
  /** The mix under way. `weight` is the share of the gap that still shows, from 1 down to 0. */
  mix:
    | { fromState: string | undefined; fromClip: string | undefined; length: number; elapsed: number; weight: number }
    | undefined;
  /** What comes next, and at what time of the animator's: a queued clip, or a transition that waits. */
  waiting: { state: string | undefined; clip: string | undefined; time: number } | undefined;
}

/** A state, or a clip with the options that it was given. */
export interface SavedCue {
  state?: string;
  clip?: string | undefined;
  options?: LayerOptions;
  mix: number | undefined;
  wait: string;
}

export interface SavedLayer {
  name: string;
  state: string | undefined;
  /** Since its clip started. */
  time: number;
  additive: boolean;
  playing: SavedCue | undefined;
  queue: SavedCue[];
}

/** Plain data, from which another animator can go on, even with a file that has changed. */
export interface SavedAnimator {
  params: Params;
  layers: SavedLayer[];
}

export interface AnimatorOptions<N extends Names = Names> extends TextOptions {
  /** Objects with pose fields, by node id. They give the rest pose and receive the animated fields. */
  targets?: { [Id in N["node"]]?: object | undefined };
  params?: ParamsOf<N>;
  seed?: number;
  /** What the stage is shown on, for pins and the screen's edges. The stage itself if left out. */
  screen?: Screen | undefined;
  onEvent?: (event: AnimatorEvent<N>) => void;
  /** Called for each switch, in order with the events. One that a call makes between steps comes with the next step. */
  onSwitch?: (change: Switch) => void;
  /** What `save()` gave. States, clips and parameters that the project no longer has are passed over. */
  resume?: SavedAnimator;
}

export interface AnimatorPlayOptions<N extends Names = Names, C extends ClipName<N> = ClipName<N>>
  extends Omit<LayerOptions, "layer" | "params"> {
  /** `"main"` if left out. */
  layer?: LayerName<N>;
  params?: N["clips"][C];
}

/** One clip on one layer, from `play` or `queue`. */
export interface AnimatorPlay<Marker extends string = string> {
  /** True when the clip ends, and false if it is replaced first. A loop never ends. */
  readonly finished: Promise<boolean>;
  /** True at the marker, in a loop when it next comes. False if the clip is replaced first. */
  reached(marker: Marker): Promise<boolean>;
}

type PlayOf<N, C> = AnimatorPlay<C extends keyof MarkersOf<N> ? MarkersOf<N>[C] & string : string>;

/** Owns some nodes, and plays clips on them that interrupt one another. */
export interface Animator<N extends Names = Names> {
  /** Seconds since it was created. */
  readonly time: number;
  /** Replaces the layer's clip, and drops what was queued on it. */
  play<C extends ClipName<N>>(clip: C, options?: AnimatorPlayOptions<N, C>): PlayOf<N, C>;
  /** Plays a clip when the layer's clip, or its lap, ends; after any that are queued already. */
  queue<C extends ClipName<N>>(clip: C, options?: AnimatorPlayOptions<N, C>): PlayOf<N, C>;
  /** The layer lets go, and mixes to what lies below it. */
  clear(layer?: LayerName<N>, options?: { mix?: number }): void;
  /** Sends a signal to every machine. */
  send(signal: SignalName<N>): void;
  /** Sets a parameter, for conditions, for placeholders and for the clips that start later. */
  set<P extends keyof ParamsOf<N> & string>(param: P, value: NonNullable<ParamsOf<N>[P]>): void;
  /** Goes on from the same moment on another screen. */
  resize(width: number, height: number, safeArea?: SafeArea): void;
  /** Plays forward and fires the events on the way. */
  step(dt: number): void;
  /** A new object with the node's pose now. */
  pose(id: ActorId<N>): FullPose;
  /** What a text node says now: translated, and with its placeholders filled. */
  text(id: N["node"]): string;
  /** Changes the language of its texts, and the game's own translations, at once. */
  setLanguage(language: string | undefined, strings?: StringTable): void;
  /** New objects with the poses of the living copies that the node has emitted, oldest first. */
  copies(id: ActorId<N>): CopyPose[];
  /** All living copies as numbers, for drawing. It allocates nothing, and holds until the time changes. */
  copyBatches(): readonly CopyBatch[];
  /** The state that a machine is in. */
  state<M extends MachineName<N>>(machine: M): StatesOf<N>[M];
  /** What each layer is doing, the lowest first. */
  layers(): LayerStatus[];
  /** For the option `resume` of another animator. */
  save(): SavedAnimator;
  /** Ends it where it stands, for good, and lets go of its objects. Later calls do nothing. */
  stop(): void;
  /** Gives its objects their rest pose back, and stops it. */
  revert(): void;
}
