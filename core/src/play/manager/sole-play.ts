import type { Row } from "../../compile/compiled-clip.js";
import type { Fields } from "../../model/actor.js";
import {
  BLUE,
  clampLevel,
  GREEN,
  OPACITY,
  RED,
  ROTATION,
  SCALE_X,
  SCALE_Y,
  SKEW_X,
  SKEW_Y,
  VISIBLE,
  X,
  Y,
} from "../../model/properties.js";
import { writeNumbers } from "../binding.js";
import type { Instance } from "../instance.js";

// An action that has its properties to itself plays as a clip does, from its pose buffer. Its objects then hold exactly
// the buffer's values, and any difference means that the game, or a setter that rounds, has had a hand in them.

/** Those of `fields` in which an object differs from a row's numbers. */
export function differing(object: Fields, buffer: number[], pose: number, fields: number): number {
  let found = 0;
  if (fields & (1 << X) && object.x !== buffer[pose + X]) found |= 1 << X;
  if (fields & (1 << Y) && object.y !== buffer[pose + Y]) found |= 1 << Y;
  if (fields & (1 << ROTATION) && object.rotation !== buffer[pose + ROTATION]) found |= 1 << ROTATION;
  if (fields & (1 << SCALE_X) && object.scaleX !== buffer[pose + SCALE_X]) found |= 1 << SCALE_X;
  if (fields & (1 << SCALE_Y) && object.scaleY !== buffer[pose + SCALE_Y]) found |= 1 << SCALE_Y;
  if (fields & (1 << SKEW_X) && object.skewX !== buffer[pose + SKEW_X]) found |= 1 << SKEW_X;
  if (fields & (1 << SKEW_Y) && object.skewY !== buffer[pose + SKEW_Y]) found |= 1 << SKEW_Y;
  if (fields & (1 << OPACITY) && object.opacity !== clampLevel(buffer[pose + OPACITY]!)) found |= 1 << OPACITY;
  if (fields & (1 << RED) && object.r !== clampLevel(buffer[pose + RED]!)) found |= 1 << RED;
  if (fields & (1 << GREEN) && object.g !== clampLevel(buffer[pose + GREEN]!)) found |= 1 << GREEN;
  if (fields & (1 << BLUE) && object.b !== clampLevel(buffer[pose + BLUE]!)) found |= 1 << BLUE;
  return found;
}

/** Writes those that differ. False if the object did not take a value as it was given. */
export function writeChanges(object: Fields, buffer: number[], pose: number, fields: number): boolean {
  const changed = differing(object, buffer, pose, fields);
  writeNumbers(object, buffer, pose, changed);
  return !differing(object, buffer, pose, changed);
}

/** Whether a row's other properties differ. With `writes`, it first writes those that do. */
function othersDiffer(instance: Instance<Fields>, row: Row, object: Fields, writes: boolean): boolean {
  let differs = false;
  for (let channel = row.firstChannel; channel < row.endChannel; channel++) {
    const { index, name } = instance.properties[channel]!;
    if (index < VISIBLE) continue;
    const value = instance.shownValue(row, channel);
    if (writes && object[name] !== value) object[name] = value;
    differs ||= object[name] !== value;
  }
  return differs;
}

export function holdsPoses(instance: Instance<Fields>): boolean {
  const { rows, targets, buffer } = instance;
  for (let index = 0; index < rows.length; index++) {
    const object = targets[index];
    const row = rows[index]!;
    if (!object) continue;
    if (differing(object, buffer, row.pose, row.driven)) return false;
    if (row.driven >> VISIBLE && othersDiffer(instance, row, object, false)) return false;
  }
  return true;
}

/** `writeChanges` for every property of every object. */
export function writePoses(instance: Instance<Fields>): boolean {
  const { rows, targets, buffer } = instance;
  let isExact = true;
  for (let index = 0; index < rows.length; index++) {
    const object = targets[index];
    const row = rows[index]!;
    if (!object) continue;
    if (!writeChanges(object, buffer, row.pose, row.driven)) isExact = false;
    if (row.driven >> VISIBLE && othersDiffer(instance, row, object, true)) isExact = false;
  }
  return isExact;
}
