import { quote } from "./fault.js";

/** Two swapped letters count as one edit. */
function editDistance(a: string, b: string): number {
  const rows: number[][] = [];
  for (let i = 0; i <= a.length; i++) {
    const row: number[] = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      const swapped = j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const back = swapped ? 2 : 1;
      const changed = +(a[i - 1] !== b[j - 1]);
      row[j] = i ? Math.min(rows[i - 1]![j]! + 1, row[j - 1]! + 1, rows[i - back]![j - back]! + changed) : j;
    }
  }
  return rows[a.length]![b.length]!;
}

const letters = (text: string): string => [...text].sort().join();
const simplified = (text: string): string => text.slice(0, 40).toLowerCase();

/** Keeps an error in a huge file quick. */
const MOST_CANDIDATES = 20_000;

/** The candidate that `word` most likely meant, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = simplified(word);
  // Other libraries write EaseBackOut or easeOutBack for BackOut.
  const bare = letters(typed.replace(/^ease|\W|_/g, ""));
  let best: string | undefined;
  let least = typed.length / 2;
  for (const candidate of [...candidates].slice(0, MOST_CANDIDATES)) {
    const name = simplified(candidate);
    const alike = letters(name) === bare ? 0.5 : typed.length > 3 && name.startsWith(typed) ? 1.5 : Infinity;
    const distance = Math.min(editDistance(typed, name), alike);
    if (distance < least) {
      best = candidate;
      least = distance;
    }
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
