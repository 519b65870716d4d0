// Which parts of a rig are each other's counterparts, going by their names.

const SIDES = [
  ["left", "right"],
  ["l", "r"],
  ["front", "back"],
  ["near", "far"],
];

/** Runs of letters, with camel case taken apart: `armFrontL` has three. */
const WORDS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

/** The id of the same part on the other side, such as `leg_R` for `leg_L`. Undefined if `ids` has none. */
export function otherSideOf(id: string, ids: Iterable<string>): string | undefined {
  const byLowerCase = new Map([...ids].map((each) => [each.toLowerCase(), each]));
  for (const sides of SIDES) {
    for (const { 0: word, index } of id.matchAll(WORDS)) {
      const other = sides[1 - sides.indexOf(word.toLowerCase())];
      const found =
        other && byLowerCase.get((id.slice(0, index) + other + id.slice(index + word.length)).toLowerCase());
      if (found) return found;
    }
  }
  return undefined;
}
