import type { Doc } from "../../edits/doc";

const KEPT = 12;

/** Remembers the results for the latest few documents. A WeakMap would keep one for every step of the undo history. */
export function forRecentDocs<Result>(make: (doc: Doc) => Result): (doc: Doc) => Result {
  const known = new Map<Doc, Result>();
  return (doc) => {
    const result = known.has(doc) ? known.get(doc)! : make(doc);
    known.delete(doc);
    known.set(doc, result);
    if (known.size > KEPT) known.delete(known.keys().next().value!);
    return result;
  };
}
