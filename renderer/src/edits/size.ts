import type { Project } from "@actionline/core";
import { LIMITS } from "@actionline/core/authoring";
import { Refusal } from "./doc";

/** A project is saved as one text, and a text holds 536 million characters. The rest is room for all but the art. */
export const MOST_EMBEDDED_CHARACTERS = 400e6;

export const megabytes = (characters: number): string => `${Math.ceil(characters / 1e6)} MB`;

/** What the embedded art and sounds take in the file: a third more than in files of their own. */
export const embeddedSizeOf = ({ assets = [] }: Project): number =>
  assets.reduce((sum, { uri }) => sum + (uri.startsWith("data:") ? uri.length : 0), 0);

/** Smaller things are counted again sooner than they are looked up. */
const LEAST_REMEMBERED = 8;
const counted = new WeakMap<object, number>();

/** The objects and lists in a value, which is never less than the loader counts. */
export function partsOf(value: unknown): number {
  if (typeof value !== "object" || !value) return 0;
  let parts = counted.get(value);
  if (parts !== undefined) return parts;
  parts = 1;
  for (const inner of Object.values(value)) parts += partsOf(inner);
  if (parts >= LEAST_REMEMBERED) counted.set(value, parts);
  return parts;
}

/** Refuses growth past what could be saved and opened again. A project that is past it already may shrink. */
export function assertSavable(before: Project, after: Project): void {
  const embedded = embeddedSizeOf(after);
  if (embedded > Math.max(MOST_EMBEDDED_CHARACTERS, embeddedSizeOf(before))) {
    throw new Refusal(
      `The project’s art and sounds would take ${megabytes(embedded)}, past the limit of ${megabytes(MOST_EMBEDDED_CHARACTERS)}`,
    );
  }
  if (partsOf(after) > LIMITS.parts && partsOf(after) > partsOf(before))
    throw new Refusal("The project would have more blocks, nodes and frames than a file can hold");
}
