/** The two lists hold the very same things in the same order. */
export const sameItems = (one: readonly unknown[], other: readonly unknown[] | undefined): boolean =>
  one.length === other?.length && one.every((item, index) => item === other[index]);
