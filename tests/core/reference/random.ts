// "Random numbers" and "Shake" of docs/format.md. BigInt keeps it clear of JavaScript's signed 32-bit operators.
const wrap = (n) => BigInt.asUintN(32, n);

export function hash(a, b) {
  let h = wrap((BigInt(a) ^ wrap((BigInt(b) + 1n) * 0x9e3779b1n)) * 0x85ebca6bn);
  h = wrap((h ^ (h >> 15n)) * 0xc2b2ae35n);
  return Number(h ^ (h >> 16n));
}

const text = (s) => s.split("").reduce((h, unit) => hash(h, unit.charCodeAt(0)), 0);

export const linkNumber = (link) => -2 - Math.floor(text(link) / 8);

export const keyOf = (seed, node, place) => hash(hash(text(String(seed)), text(node)), place);

/** A function that gives the next draw of a track. */
export function seriesOf(key) {
  let i = 0;
  return () => hash(key, i++);
}

export function shakeOffset(amount, s, swings, progress) {
  const u = Math.min(Math.max(progress, 0), 1);
  const peak = (k) => (k === 0 ? 0 : amount * (1 - Math.floor(hash(s, k) / 256) / 2 ** 25) * (-1) ** (k + s));
  const k = Math.floor(u * swings);
  const t = u * swings - k;
  return (peak(k) + (peak(k + 1) - peak(k)) * t ** 2 * (3 - 2 * t)) * (1 - u);
}
