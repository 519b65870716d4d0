import type { Fields } from "../model/actor.js";
import { LIMITS } from "../model/limits.js";
import type { Clip, Project } from "../model/project.js";

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** 30 bits, which JavaScript engines pass without a box. */
const mix = (sum: number, bits: number): number => {
  const mixed = Math.imul(sum ^ bits, 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) >> 2;
};

function mixText(before: number, text: string): number {
  let sum = before;
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 8191) + text.charCodeAt(i)) | 0;
  return mix(sum, 0);
}

function sumOf(value: unknown, before: number, names: unknown[], depth: number): number {
  let sum = before;
  if (typeof value === "number") {
    double[0] = value;
    return mix(mix(sum, halves[0]!), halves[1]!);
  }
  if (typeof value === "string") sum = mixText(sum, value);
  else if (depth > 3 * LIMITS.nesting) throw new RangeError("the clip contains itself");
  else if (Array.isArray(value)) for (const each of value) sum = sumOf(each, sum, names, depth + 1);
  else if (typeof value === "object") {
    for (const key in value) {
      const inner = (value as Fields)[key];
      if (key === "clip" && !names.includes(inner)) names.push(inner);
      // A CallFunc's data may hold anything of the game's. It is compared by identity.
      if (key === "data") names.push(inner);
      else sum = sumOf(inner, mixText(sum, key), names, depth + 1);
    }
  }
  return mix(sum, value ? 1 : 2);
}

/**
 * What a compiled clip depends on, apart from nodes: a checksum of the stage, the clip and those that it plays, and the
 * events' data. A loaded project is the program's own object, which it may change between plays.
 */
export function fingerprintOf({ stage, clips }: Project, clip: Clip): unknown[] {
  const found: unknown[] = [];
  let sum = sumOf(clip, sumOf(stage, 0, found, 0), found, 0);
  // The loop also visits the names that it adds.
  for (const each of found) {
    if (typeof each === "string")
      sum = sumOf(
        clips.find(({ name }) => name === each),
        sum,
        found,
        0,
      );
  }
  found.push(sum);
  return found;
}
