import { quote } from "./fault.js";

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, i) => i);
  let before = row;
  for (let i = 1; i <= a.length; i++) {
    const next = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replace = swapped ? before[j - 2]! + 1 : row[j - 1]! + +(a[i - 1] !== b[j - 1]);
      next[j] = Math.min(row[j]! + 1, next[j - 1]! + 1, replace);
    }
    before = row;
    row = next;
  }
  return row[b.length]!;
}

const letters = (text: string): string => [...text].sort().join("");

/** The candidate that `word` most likely meant, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.slice(0, 40).toLowerCase();
  // Other libraries write EaseBackOut or easeOutBack for BackOut.
  const bare = letters(typed.replace(/^ease|\W|_/g, ""));
  let best: string | undefined;
  let least = Math.ceil(typed.length / 2);
  for (const candidate of candidates) {
    const name = candidate.slice(0, 40).toLowerCase();
    const alike = letters(name) === bare ? 0.5 : typed.length > 3 && name.startsWith(typed) ? 1.5 : Infinity;
    const distance = Math.min(editDistance(typed, name), alike);
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best;
}

/** `unknown ease "BakOut"; did you mean "BackOut"?` */
export function unknownName(what: string, word: unknown, known: Iterable<string>): string {
  const names = [...known];
  const near = nearest(String(word), names);
  const list = names.length && names.length <= 20 ? ` (known: ${names.map(quote).join(", ")})` : "";
  return `unknown ${what} ${quote(word)}${list}${near ? `; did you mean ${quote(near)}?` : ""}`;
}
