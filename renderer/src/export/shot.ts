import { createPlayer, type Project, type Screen, type Take } from "@actionline/core";
import { playOptionsOf } from "../edits/texts/text-options";
import { frameSize } from "../preview/screens";

export type PreviewFormat = "gif" | "webm" | "mp4" | "sequence" | "sheet";

interface FormatInfo {
  label: string;
  /** For a project that sets no frame rate of its own. */
  frameRate: number;
  mostFrameRate: number;
  transparency: "none" | "offered" | "usual";
}

export const FORMATS: Record<PreviewFormat, FormatInfo> = {
  // Delays are whole hundredths of a second, and viewers slow a delay of one down to ten.
  gif: { label: "GIF", frameRate: 25, mostFrameRate: 50, transparency: "offered" },
  webm: { label: "WebM", frameRate: 60, mostFrameRate: 120, transparency: "usual" },
  mp4: { label: "MP4", frameRate: 60, mostFrameRate: 120, transparency: "none" },
  sequence: { label: "PNG sequence", frameRate: 30, mostFrameRate: 240, transparency: "usual" },
  sheet: { label: "Sprite sheet", frameRate: 15, mostFrameRate: 240, transparency: "usual" },
};

/** What to render of a project. Times are in seconds. */
export interface Shot {
  format: PreviewFormat;
  /** The name of the clip, or of the take. */
  clip: string;
  /** It plays in place of a clip. */
  take?: Take | undefined;
  /** The stage itself if left out. */
  screen?: Screen | undefined;
  from: number;
  to: number;
  /** How long the pose at `to` stays. */
  hold: number;
  frameRate: number;
  scale: number;
  transparent: boolean;
  /** A video has the clip's sounds. */
  sound: boolean;
}

export const isVideo = (format: PreviewFormat): boolean => format === "webm" || format === "mp4";

export const MOST_PIXELS_ACROSS = 4096;
const MOST_FRAMES = 3600;

/** The length of a lap. Undefined unless the clip loops and goes round. */
export function lapOf(project: Project, clip: string): number | undefined {
  if (!project.clips.find(({ name }) => name === clip)?.loop) return undefined;
  const { duration } = createPlayer(project, { clip, ...playOptionsOf(project), loop: false });
  return duration > 0 && duration < Infinity ? duration : undefined;
}

/** Where one lap ends the next starts. A span that ends there ends with the old lap's last pose and sounds. */
export function endsWithLap({ from, to }: Pick<Shot, "from" | "to">, lap: number): boolean {
  return to > from && Math.abs(to - lap * Math.max(1, Math.round(to / lap))) < 1e-6;
}

/**
 * Where a clip ends, or its first lap.
 * For an endless one, where all else has ended and its loops complete the lap that `from` is in.
 */
export function naturalEnd(project: Project, clip: string, from: number): number {
  const player = createPlayer(project, { clip, ...playOptionsOf(project), loop: false });
  player.seek(from);
  player.finish();
  return Math.max(from, player.time);
}

export function sizeOf(project: Project, { format, scale, screen }: Shot): [width: number, height: number] {
  const [width, height] = frameSize(project, screen);
  // H.264 takes only even sizes. Dropping the odd row keeps the scale exact.
  const step = format === "mp4" ? 2 : 1;
  const fitted = (length: number): number => Math.max(step, Math.floor(Math.round(length * scale) / step) * step);
  return [fitted(width), fitted(height)];
}

const framesIn = (seconds: number, frameRate: number): number => Math.ceil(seconds * frameRate - 1e-6);

/** The pose at `to` has a frame only while it is held, so that a loop does not show its seam twice. */
export const frameCountOf = ({ from, to, hold, frameRate }: Shot): number =>
  Math.max(1, framesIn(to - from, frameRate) + framesIn(hold, frameRate));

export const timeOfFrame = ({ from, to, frameRate }: Shot, index: number): number =>
  Math.min(to, from + index / frameRate);

/** Why a shot cannot be rendered, or undefined if it can. */
export function shotFault(project: Project, shot: Shot): string | undefined {
  const [width, height] = sizeOf(project, shot);
  const count = frameCountOf(shot);
  if (shot.to < shot.from) return "The end is before the start.";
  if (Math.max(width, height) > MOST_PIXELS_ACROSS) {
    return `${width} × ${height} is past the limit of ${MOST_PIXELS_ACROSS} pixels across. Choose a smaller scale.`;
  }
  if (count > MOST_FRAMES) {
    return `${count} frames are past the limit of ${MOST_FRAMES}. Choose a shorter time or a lower frame rate.`;
  }
  return undefined;
}
