import type { Signal } from "../actions/definition.js";
import { type CopySeed, saltAfter } from "../math/formulas.js";
import { hash } from "../math/random.js";
import { EPSILON } from "../math/time.js";
import type { CopyProgram, Emitter } from "./compiled-clip.js";
import { copyEvents, realTime, Search, type Timetable, timetableOf } from "./timetable.js";

// An Emit stands in a timetable as one item. A search that reaches it looks into those copies that live at its times.

/** How many copies that were compiled by themselves are kept for later searches. */
const KEPT = 2000;

interface CopyEvents {
  program: CopyProgram;
  timetable: Timetable;
}

/** Lets searches find the events of an Emit's copies. */
export function noteCopyEvents(emitter: Emitter): void {
  const { item, emission, program: shared } = emitter;
  const { count, each, template } = emission;
  const { longest } = emission.sample.formulas;
  const compiled = new Map<string, CopyProgram>();
  const isShared = !!shared?.sharesEvents;
  const { first, last } = isShared ? shared.clip.events : { first: 0, last: longest };

  /** Leaves the copy's numbers in its program's cells. */
  function eventsOf(seed: CopySeed): CopyEvents {
    if (shared && (isShared || shared.eventStarts)) {
      const { formulas, eventStarts, signals, clip } = shared;
      Object.assign(formulas, seed).run(true);
      const moved = eventStarts && signals.map((each, at) => ({ ...each, start: formulas.cells[eventStarts[at]!]! }));
      return { program: shared, timetable: moved ? timetableOf(moved) : clip.events };
    }
    const name = `${seed.index} ${seed.salt}`;
    if (compiled.size > KEPT) compiled.clear();
    const program = compiled.get(name) ?? emitter.compileCopy(seed, count);
    compiled.set(name, program);
    return { program, timetable: program.clip.events };
  }

  copyEvents.set(item.plan!, (search, run) => {
    const { local: origin, map, stop, laps } = run;
    let { salt } = emission;
    // The clip's own loop has the order 0, and repeats exactly.
    for (let at = 0; at < laps.length; at += 2) if (laps[at]) salt = saltAfter(salt, laps[at + 1]!);

    function visitCopy(index: number): void {
      const birth = origin + index * each;
      const { program, timetable } = eventsOf({ key: hash(emission.key, index) | 0, salt, index });
      const { cells } = program.formulas;
      const end = cells[program.removal]! + EPSILON;
      // The margins leave it to the times as the outer search works them out.
      const margin = EPSILON + birth * 1e-14;
      const [from, to] = map ? [-1, end] : [search.from - birth - margin, Math.min(search.to - birth + margin, end)];
      const volumes = new Map(Array.from(program.volumes, ([signal, cell]) => [signal, cells[cell]!]));
      const { found, next, room } = new Search(timetable, from, to, search.room);
      if (room < 0) search.room = -1;
      if (next <= end && birth + next <= stop + EPSILON) search.next = Math.min(search.next, birth + next);
      for (const { item: inner, start, copy } of found) {
        let signal: Signal = copy?.signal ?? program.clip.signals[inner.signal]!;
        const volume = copy ? undefined : volumes.get(inner.signal);
        if (volume !== undefined) signal = { ...signal, data: { ...(signal.data as object), volume } };
        const target = copy?.target ?? inner.actor.id;
        const fired = {
          index: copy?.index ?? index,
          signal,
          target: target === template.id ? run.item.actor.id : target,
        };
        search.add({ ...run, start: realTime(map, birth + start), copy: fired });
      }
    }

    function visit(low: number, high: number): void {
      if (!search.mayHold(origin + low * each + first, origin + (high - 1) * each + last, 1, map, stop)) return;
      // The first part starts small and doubles, so that an endless stream has a middle.
      const middle = low + Math.min(Math.floor((high - low) / 2), Math.max(1, low));
      if (middle === low || middle === high) return visitCopy(low);
      visit(low, middle);
      visit(middle, high);
    }
    // Each copy that lives and ends within the search counts as an event, so that too long a step is refused at once.
    const whole =
      Math.min(count, (Math.min(search.to, stop) - origin - last) / each) -
      Math.max(0, (search.from - origin - first) / each);
    if (!map && first < Infinity && whole > search.room + 1) search.room = -1;
    else if (count && first < Infinity) visit(0, count);
  });
}
