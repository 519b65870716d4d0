import type { Clip, Project, Track } from "@actionline/core";

/** A project and the clip being edited. Every edit is a pure function from one Doc to another. */
export interface Doc {
  project: Project;
  clipIndex: number;
}

/** An edit that cannot be made. Its message is for the animator. */
export class Refusal extends Error {}

export const clipOf = ({ project, clipIndex }: Doc): Clip => project.clips[clipIndex]!;

export const frameRateOf = ({ project }: Doc): number => project.editor?.frameRate ?? 60;

export const seedOf = ({ editor }: Project): number => editor?.seed ?? 0;

export function withProject(doc: Doc, changes: Partial<Project>): Doc {
  return { ...doc, project: patched(doc.project, changes) };
}

export function withClip(doc: Doc, changes: Partial<Clip>): Doc {
  return withProject(doc, { clips: doc.project.clips.with(doc.clipIndex, patched(clipOf(doc), changes)) });
}

export const withTracks = (doc: Doc, tracks: Track[]): Doc => withClip(doc, { tracks });

/** A copy with some fields changed. `undefined` removes a field; the others keep their order. */
export function patched<Owner extends object>(owner: Owner, changes: object): Owner {
  const result = { ...owner, ...changes };
  for (const [key, value] of Object.entries(changes)) if (value === undefined) Reflect.deleteProperty(result, key);
  return result;
}

/** Drops the noise of floating-point arithmetic, while staying well within the runtime's 1e-9 s. */
export function tidyNumber(value: number): number {
  const short = Number(value.toFixed(6));
  return (Math.abs(value - short) < 5e-11 ? short : Number(value.toFixed(12))) + 0;
}

export function unusedName(wanted: string, taken: Iterable<string>): string {
  const used = new Set(taken);
  if (!used.has(wanted)) return wanted;
  const [, stem = wanted, digits = "1"] = wanted.match(/^(.*?)(\d{1,9})?$/s) ?? [];
  let number = Number(digits) + 1;
  while (used.has(stem + number)) number++;
  return stem + number;
}
