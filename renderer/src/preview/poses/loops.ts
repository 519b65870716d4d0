import { clipOf, type Doc } from "../../edits/doc";
import { CHANNELS, type Channel, looksAlike } from "../../edits/poses/channels";
import { forRecent } from "../../edits/recent";
import { type Box, ownTime } from "../../layout/boxes";
import { ancestorsOf } from "../../layout/retime";
import { trackLayouts } from "../../layout/rows";
import { edgesOf, isAt, MOMENT, type PoseBlock, poseBlocksByNode } from "./marks";
import { changeEach, valuesAt } from "./values";

export const isLoop = ({ timing }: Box): boolean => timing.laps > 1 && timing.period > 0 && timing.period < Infinity;

/** The Repeats around these blocks, outermost first. */
export const loopsAround = (blocks: PoseBlock[]): Box[] =>
  [...new Set(blocks.flatMap(({ box }) => ancestorsOf(box).filter(isLoop)))].sort((a, b) => a.depth - b.depth);

/** When a lap begins. That of lap 1 is when the first ends. */
export const lapStart = (loop: Box, lap: number): number => loop.inside(lap && lap * loop.timing.period);

/** The time in the first lap of each loop that plays what `time` does. Between two laps, it is the first one's end. */
export function inFirstLap(loops: Box[], time: number): number {
  return loops.reduce((real, loop) => {
    const { period, laps } = loop.timing;
    if (real < loop.start || real > loop.end + MOMENT) return real;
    const own = ownTime({ ...loop, clock: loop.inside, speed: 1 }, real);
    const lap = Math.max(0, Math.min(Math.ceil(own / period - MOMENT), laps) - 1);
    return lap ? loop.inside(own - lap * period) : real;
  }, time);
}

export const clipLength = (doc: Doc): number =>
  trackLayouts(doc).reduce((longest, { root }) => Math.max(longest, root.timing.length), 0);

export interface OpenChannel {
  node: string;
  channel: Channel;
}

/** What ends the clip in another pose than it began in. What changes at once has no way back to miss. */
export function openChannels(doc: Doc): OpenChannel[] {
  const length = clipLength(doc);
  const open: OpenChannel[] = [];
  const nodes = [...poseBlocksByNode(doc).keys()].map((node) => ({ node }));
  changeEach(doc, nodes, (part, { node }) => {
    for (const channel of CHANNELS) {
      if (!channel.stepped && !looksAlike(valuesAt(part, node, 0, channel), valuesAt(part, node, length, channel)))
        open.push({ node, channel });
    }
    return part;
  });
  return open;
}

/** The lap of a clip that loops. */
export interface Lap {
  length: number;
  /** Every node ends as it began. */
  isClosed: () => boolean;
  /** When most of a rig has a pose. */
  keyPoses: () => number[];
}

const LEAST_RIG = 3;

function keyPosesOf(doc: Doc): number[] {
  const moving = [...poseBlocksByNode(doc).values()].filter((blocks) => blocks.some(({ box }) => box.timing.length));
  const counts = new Map<string, [time: number, count: number]>();
  for (const time of moving.flatMap(edgesOf))
    counts.set(time.toFixed(5), [time, (counts.get(time.toFixed(5))?.[1] ?? 0) + 1]);
  return [...counts.values()].flatMap(([time, count]) => (count >= LEAST_RIG && count > moving.length / 2 ? time : []));
}

export const lapOf = forRecent((doc: Doc): Lap | undefined => {
  const length = clipOf(doc).loop ? clipLength(doc) : 0;
  if (isAt(length, 0) || length === Infinity) return undefined;
  let isClosed: boolean | undefined;
  let keyPoses: number[] | undefined;
  return {
    length,
    isClosed: () => (isClosed ??= !openChannels(doc).length),
    keyPoses: () => (keyPoses ??= keyPosesOf(doc)),
  };
});
