import type { Project, Take, TimedInput } from "@actionline/core";
import { animatorParams, signalsOf } from "@actionline/core/authoring";
import { type Doc, patched, Refusal, tidyNumber, withProject } from "./doc";
import { machinesOf } from "./machines/machines";

/** A timed input that has yet to be given its time. */
export type Input = TimedInput extends infer Each ? (Each extends unknown ? Omit<Each, "time"> : never) : never;

/** In seconds. */
export const LONGEST_TAKE = 3600;
/** How long a take goes on after a mark that sets its end, so that the mark's effect shows. */
const AFTER_LAST_MARK = 1;

const NO_TAKES: readonly Take[] = [];

export const takesOf = ({ editor }: Project): readonly Take[] => editor?.takes ?? NO_TAKES;

export function lengthOf({ duration, inputs }: Take): number {
  const last = inputs.reduce((latest, { time }) => Math.max(latest, time), 0);
  return Math.min(duration === undefined ? last + AFTER_LAST_MARK : Math.max(duration, last), LONGEST_TAKE);
}

/** A file may list them in any order. Those of one time keep theirs, which is the order in which they apply. */
export const inTimeOrder = (inputs: readonly TimedInput[]): TimedInput[] => inputs.toSorted((a, b) => a.time - b.time);

/** Adds a mark after the others of its time. */
export function addMark(take: Take, mark: TimedInput): Take {
  const inputs = inTimeOrder([...take.inputs, mark]);
  return { ...take, inputs, duration: Math.max(lengthOf(take), mark.time) };
}

export function replaceMark(take: Take, old: TimedInput, mark: TimedInput): Take {
  const inputs = inTimeOrder(take.inputs.map((each) => (each === old ? mark : each)));
  const length = lengthOf(take);
  const duration = mark.time > length ? Math.min(tidyNumber(mark.time + AFTER_LAST_MARK), LONGEST_TAKE) : length;
  return { ...take, inputs, duration };
}

export const deleteMark = (take: Take, mark: TimedInput): Take => ({
  ...take,
  duration: lengthOf(take),
  inputs: take.inputs.filter((each) => each !== mark),
});

export const endTakeAt = (take: Take, duration: number): Take => ({
  ...take,
  duration,
  inputs: take.inputs.filter(({ time }) => time <= duration),
});

/** Every parameter that an animator takes, with its value at a time of the take. */
export function paramsAt(project: Project, take: Take, time: number): Record<string, number | string> {
  const values = new Map(Object.entries(animatorParams(project)));
  const sets = inTimeOrder(take.inputs).flatMap((input) =>
    "set" in input && input.time <= time ? [[input.set, input.value] as const] : [],
  );
  for (const [name, value] of [...Object.entries(take.params ?? {}), ...sets])
    if (typeof values.get(name) === typeof value) values.set(name, value);
  return Object.fromEntries(values);
}

/** The take, starting with these values. Those that are the clips' own are left out, so that they follow the clips. */
export function startingWith(project: Project, take: Take, values: Record<string, number | string>): Take {
  const defaults = animatorParams(project);
  const changed = Object.entries(values).filter(([name, value]) => defaults[name] !== value);
  return patched(take, { params: changed.length ? Object.fromEntries(changed) : undefined });
}

function withTakes(doc: Doc, takes: Take[]): Doc {
  const editor = patched(doc.project.editor ?? {}, { takes: takes.length ? takes : undefined });
  return withProject(doc, { editor: Object.keys(editor).length ? editor : undefined });
}

function assertFree({ project }: Doc, name: string): void {
  if (!name) throw new Refusal("A take needs a name");
  if (takesOf(project).some((take) => take.name === name)) throw new Refusal(`There is already a take “${name}”`);
}

export function keepTake(doc: Doc, take: Take): Doc {
  assertFree(doc, take.name);
  return withTakes(doc, [...takesOf(doc.project), take]);
}

export function replaceTake(doc: Doc, name: string, take: Take): Doc {
  if (take.name !== name) assertFree(doc, take.name);
  return withTakes(
    doc,
    takesOf(doc.project).map((each) => (each.name === name ? take : each)),
  );
}

export const deleteTake = (doc: Doc, name: string): Doc =>
  withTakes(
    doc,
    takesOf(doc.project).filter((take) => take.name !== name),
  );

/** The names that inputs use, with the fields that hold them. */
const NAMES: [fields: string[], namesIn: (project: Project) => string[]][] = [
  [["send"], (project) => signalsOf(machinesOf(project))],
  [["set"], (project) => Object.keys(animatorParams(project))],
  [["play", "queue"], ({ clips }) => clips.map(({ name }) => name)],
];

/** For a take that is not in the project, which edits cannot reach: where one name went and one came, it follows. */
export function followRenames(take: Take, before: Project, after: Project): Take {
  return NAMES.reduce((result, [fields, namesIn]) => {
    const [old, now] = [namesIn(before), namesIn(after)];
    const [gone, come] = [old.filter((name) => !now.includes(name)), now.filter((name) => !old.includes(name))];
    if (gone.length !== 1 || come.length !== 1) return result;
    const inputs = result.inputs.map((input) => {
      const field = fields.find((each) => Reflect.get(input, each) === gone[0]);
      return field ? { ...input, [field]: come[0] } : input;
    });
    const params =
      fields.includes("set") && result.params
        ? Object.fromEntries(
            Object.entries(result.params).map(([key, value]) => [key === gone[0] ? come[0] : key, value]),
          )
        : result.params;
    return patched(result, { inputs, params });
  }, take);
}
