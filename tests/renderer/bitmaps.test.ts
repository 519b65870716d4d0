import { expect, test } from "vitest";
import { Bitmaps } from "../../renderer/src/scene/bitmaps";

test("the oldest bitmaps of any picture go once all have too many pixels, and those that were let go do not count", () => {
  const large = { width: 4096, height: 4096 };
  const [first, tints] = [new Bitmaps(), new Bitmaps(2)];
  first.keep(0, large);
  for (let tint = 0; tint < 100; tint++) tints.keep(tint, large);
  expect([first.get(0), tints.get(97), tints.get(98)]).toEqual([large, undefined, large]);
  const others = Array.from({ length: 14 }, () => new Bitmaps());
  for (const each of others) each.keep(0, large);
  expect([first.get(0), tints.get(99), others[0].get(0)]).toEqual([undefined, undefined, large]);
});
