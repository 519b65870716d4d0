import { bounded, CHILD, CHILD_CELLS, COUNT, GAIN, LENGTH, lengthOf, SHIFT, STARTS } from "../compile/table.js";
import { EPSILON } from "../math/time.js";
import type { TableReader } from "./table-reader.js";

// No formula gives the value after a RotateTo, a skew or an overlap. These work it out when it is first asked for, and
// remember it in cells of the play's buffer, which begin as zeros.

const childrenOf = (table: number[], series: number): number => series + STARTS + (table[series + COUNT]! | 0);

const memoryOf = (table: number[], series: number): number =>
  table[childrenOf(table, series) + (table[series + COUNT]! | 0) * CHILD_CELLS]! | 0;

/** Takes `value` from the start of a series to the start of a child. Memory: how many are known, and each one's start. */
export function findChildStart(reader: TableReader, series: number, index: number): void {
  const { table, buffer } = reader;
  const memory = memoryOf(table, series);
  const starts = memory + 1;
  if (buffer[starts] !== reader.value) buffer[memory] = 0;
  buffer[starts] = reader.value;
  for (let known = buffer[memory]! | 0; known < index; buffer[memory] = ++known) {
    const child = table[childrenOf(table, series) + known * CHILD_CELLS + CHILD]! | 0;
    reader.value = buffer[starts + known]!;
    reader.time = lengthOf(table, child);
    reader.evaluate(child);
    buffer[starts + known + 1] = reader.value;
  }
  reader.value = buffer[starts + index]!;
}

function runLap(reader: TableReader, loop: number): void {
  const { table } = reader;
  reader.spend(2);
  reader.time = table[loop + LENGTH]!;
  reader.evaluate(table[childrenOf(table, loop) + CHILD]! | 0);
}

/** Two trial laps give a loop's gain and shift. Returns where they lie. Memory: those, and whether they are known. */
export function measureLap(reader: TableReader, loop: number): number {
  const { buffer } = reader;
  const memory = memoryOf(reader.table, loop);
  if (buffer[memory + 2]) return memory;
  reader.value = 0;
  runLap(reader, loop);
  const shift = reader.value;
  reader.value = 1;
  runLap(reader, loop);
  const gain = bounded(reader.value - shift);
  buffer[memory] = Math.abs(gain - Math.round(gain)) < 1e-9 ? Math.round(gain) : gain;
  buffer[memory + 1] = bounded(shift);
  buffer[memory + 2] = 1;
  return memory;
}

/** Takes `value` from the start of a loop that wraps to the start of a lap. Memory: the former, a lap, and its start. */
export function findLapStart(reader: TableReader, loop: number, lap: number): void {
  const { table, buffer, value: first } = reader;
  const memory = memoryOf(table, loop);
  let at = buffer[memory] === first && buffer[memory + 1]! <= lap ? buffer[memory + 1]! : 0;
  if (at < lap && lap > 2 && table[loop + GAIN] === 1) {
    // A lap only adds and wraps. The last one is run for real, which wraps the sum as lap after lap would have.
    runLap(reader, loop);
    reader.value += (lap - 2) * table[loop + SHIFT]!;
    at = lap - 1;
  } else if (at) reader.value = buffer[memory + 2]!;
  for (let before = Number.NaN; at < lap; ) {
    const start = reader.value;
    runLap(reader, loop);
    at++;
    // Back where it was two laps ago, it will go on alternating.
    if (Math.abs(reader.value - before) < EPSILON) at = lap - ((lap - at) % 2);
    before = start;
  }
  buffer[memory] = first;
  buffer[memory + 1] = lap;
  buffer[memory + 2] = reader.value;
}
