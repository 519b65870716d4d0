// Games run on browsers that lack `Object.hasOwn` and `Array.prototype.at`.

// biome-ignore lint/suspicious/noPrototypeBuiltins: as above
export const hasOwn = (object: object, key: string): boolean => Object.prototype.hasOwnProperty.call(object, key);

export const lastOf = <Item>(list: readonly Item[]): Item | undefined =>
  // Reading index −1 would make the engine treat the list as a dictionary at this place.
  list.length ? list[list.length - 1] : undefined;
