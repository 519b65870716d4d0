import { lastOf } from "../model/builtins.js";
import { MOST_PIXELS_ACROSS } from "../scene/index.js";

/** A rectangle to find room for. */
export interface Slot {
  width: number;
  height: number;
  x: number;
  y: number;
}

export interface Page<Item> {
  width: number;
  height: number;
  slots: Item[];
}

/** Lays slots out in rows, tallest first, and sets their `x` and `y`. What one page cannot hold goes on the next. */
export function shelve<Item extends Slot>(slots: readonly Item[]): Page<Item>[] {
  const area = slots.reduce((sum, { width, height }) => sum + width * height, 0);
  // Wider than a square, since rows waste some height.
  const across = Math.min(MOST_PIXELS_ACROSS, 1.5 * Math.sqrt(area));
  const pages: Page<Item>[] = [];
  let [x, y] = [0, 0];
  for (const slot of [...slots].sort((one, other) => other.height - one.height)) {
    let page = lastOf(pages);
    if (page && x + slot.width > across) [x, y] = [0, page.height];
    if (!page || y + slot.height > MOST_PIXELS_ACROSS) {
      page = { width: 0, height: 0, slots: [] };
      pages.push(page);
      y = 0;
    }
    page.slots.push(Object.assign(slot, { x, y }));
    x += slot.width;
    page.width = Math.max(page.width, x);
    page.height = Math.max(page.height, y + slot.height);
  }
  return pages;
}
