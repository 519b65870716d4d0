const KEPT = 12;

/** Remembers the results for the latest few documents, or parts of them. A WeakMap would keep one for every step of the undo history. */
export function forRecent<Key extends object, Result>(make: (key: Key) => Result): (key: Key) => Result {
  const known = new Map<Key, Result>();
  let latest: { key: Key; result: Result } | undefined;
  return (key) => {
    if (latest?.key === key) return latest.result;
    const result = known.has(key) ? known.get(key)! : make(key);
    known.delete(key);
    known.set(key, result);
    if (known.size > KEPT) known.delete(known.keys().next().value!);
    latest = { key, result };
    return result;
  };
}
