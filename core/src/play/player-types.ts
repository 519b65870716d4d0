import type { Json } from "../model/action.js";
import type { CopyBatch, CopyPose } from "../model/copies.js";
import type { FullPose } from "../model/pose.js";
import type { ClipName, Names, Params, StringTable } from "../model/project.js";
import type { SafeArea, Screen } from "../model/screen.js";
import type { TextUnit } from "../model/text-parts.js";
import type { TextOptions } from "../model/wording.js";

/** A node's id, or what a Stagger calls a child of the game's own object or a part of a text. */
export type ActorId<N extends Names> = N["node"] | `${N["node"]}${"" | `.${TextUnit}`}[${number}]`;

export interface PlayerEvent<N extends Names = Names> {
  /** A CallFunc's `event`, or "sound" for a Sound, whose `data` is `{ asset, volume }`. */
  event: N["event"];
  /** The node's id. */
  target: ActorId<N>;
  /** When it was due, not when the step ended. */
  time: number;
  data: Json | undefined;
  /** Of the copy that fired it, if one did. */
  index?: number;
}

/** Where the declarations give each event's data, testing `event` narrows `data`. */
export type TypedEvent<N extends Names = Names> = PlayerEvent<N> &
  (N extends { data: infer Data } ? { [Name in keyof Data]: { event: Name; data: Data[Name] } }[keyof Data] : unknown);

export interface PlayerOptions<N extends Names = Names, C extends ClipName<N> = ClipName<N>> extends TextOptions {
  /** The clip's name. The first clip if left out. */
  clip?: C;
  /** Objects with pose fields, by node id. They give the starting pose and receive the animated fields. */
  targets?: { [Id in N["node"]]?: object | undefined };
  params?: N["clips"][C];
  seed?: number;
  /** What the stage is shown on, for pins and the screen's edges. The stage itself if left out. */
  screen?: Screen | undefined;
  /** Plays for ever. Each lap shows what the first did, and fires its events. The clip's own `loop` if left out. */
  loop?: boolean;
  onEvent?: (event: TypedEvent<N>) => void;
}

/** `P` is the type of its clip's parameters. */
export interface Player<N extends Names = Names, P = Params> {
  /** Seconds; Infinity when endless. */
  readonly duration: number;
  /** Seconds, from 0 to `duration`. */
  readonly time: number;
  /** It is at the end, and no event is still due. */
  readonly done: boolean;
  /** Shows any time, or that of a marker, in any order. Fires no events. */
  seek(secondsOrMarker: number | string): void;
  /** Plays forward and fires the events on the way. */
  step(dt: number): void;
  /** Seeks a finite clip by progress, from 0 to 1. */
  update(progress: number): void;
  /** Steps to the end. An endless loop completes its lap. */
  finish(): void;
  /**
   * Plays again from time 0 and from the same starting pose, except for fields that the game has written since.
   * What is left out stays as it was.
   */
  restart(changes?: { params?: P; seed?: number }): void;
  /** Goes on from the same moment on another screen. */
  resize(width: number, height: number, safeArea?: SafeArea): void;
  /** Resolves to true at the marker, in a loop when it next comes. False if the play never gets there. */
  reached(marker: string): Promise<boolean>;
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
}
