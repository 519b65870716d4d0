/** Takes a sentence, for the animator, about something that an edit of structure cannot keep. */
export type Tell = (reason: string) => void;

export const UNHEARD: Tell = () => {};

const MOST_NAMES = 3;

/** “a”, “b”, “c” and 4 more. */
export function quotedList(names: readonly string[]): string {
  const shown = names.length > MOST_NAMES + 1 ? names.slice(0, MOST_NAMES) : names;
  const parts = shown.map((name) => `“${name}”`);
  if (shown !== names) parts.push(`${names.length - shown.length} more`);
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : (parts[0] ?? "");
}
