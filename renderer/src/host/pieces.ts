// A long text in IndexedDB. Chromium passes a value over 64 kB by a slower way, which needs the page to stay open, so
// the text is stored in smaller pieces. Embedded art is written once, and not again with every edit.
import { promisifyRequest } from "idb-keyval";

/** A character may take two bytes. */
const PIECE_LENGTH = 30_000;

const sectionKey = (id: string, section: number): string => `piece ${id} ${section} `;

const startingWith = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** Cuts a project's JSON before and after each long `data:` URI. */
function sectionsOf(text: string): string[] {
  const sections: string[] = [];
  let from = 0;
  for (let start = text.indexOf('"data:'); start >= 0; start = text.indexOf('"data:', start + 1)) {
    const end = text.indexOf('"', start + 1);
    if (end - start < PIECE_LENGTH) continue;
    sections.push(text.slice(from, start), text.slice(start, end));
    from = start = end;
  }
  return [...sections, text.slice(from)];
}

export const deletePieces = (store: IDBObjectStore, id: string): unknown => store.delete(startingWith(`piece ${id} `));

export async function readPieces(store: IDBObjectStore, id: string, sections: number[]): Promise<string> {
  const read = (section: number) => promisifyRequest<string[]>(store.getAll(startingWith(sectionKey(id, section))));
  return (await Promise.all(sections.map(read))).flat().join("");
}

/** Writes one text after another under an id. */
export class PieceWriter {
  /** What is stored, by the section's number. */
  private stored = new Map<number, string>();
  private count = 0;

  constructor(private readonly id: string) {}

  /** Gives the sections that `readPieces` needs. */
  write(store: IDBObjectStore, text: string): number[] {
    const old = this.stored;
    if (!old.size) deletePieces(store, this.id);
    this.stored = new Map();
    for (const section of sectionsOf(text)) {
      const [known] = [...old].find(([, each]) => each === section) ?? [];
      if (known !== undefined) old.delete(known);
      this.stored.set(known ?? this.put(store, section), section);
    }
    for (const section of old.keys()) store.delete(startingWith(sectionKey(this.id, section)));
    return [...this.stored.keys()];
  }

  /** For when the pieces have been deleted, or a write has failed. */
  forget(): void {
    this.stored = new Map();
  }

  private put(store: IDBObjectStore, text: string): number {
    const key = sectionKey(this.id, ++this.count);
    for (let at = 0; at < text.length; at += PIECE_LENGTH)
      store.put(text.slice(at, at + PIECE_LENGTH), key + `${at}`.padStart(10, "0"));
    return this.count;
  }
}
