// Integer arithmetic only, so that a seed gives the same numbers on every machine.

/** Mixes two 32-bit integers into an unsigned one. */
export function hash(a: number, b: number): number {
  let bits = Math.imul(a ^ Math.imul(b + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** The number of a linked range's draw. It is below −1, so no other draw has it. */
export const linkedDraw = (link: string): number => -2 - (hashText(link) >>> 3);

export function hashText(text: string): number {
  let bits = 0;
  for (let i = 0; i < text.length; i++) bits = hash(bits, text.charCodeAt(i));
  return bits;
}
