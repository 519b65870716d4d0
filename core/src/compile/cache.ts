import { hashSeed } from "../actions/plan.js";
import { Cast, type GameObjects, isInPlace } from "../model/actor.js";
import type { Clip, Project } from "../model/project.js";
import { type CompileOptions, compileClip } from "./compile.js";
import type { CompiledClip, Numbers } from "./compiled-clip.js";
import { fillIn, sameItems } from "./fill.js";
import { fingerprintOf } from "./fingerprint.js";

/** A clip has several compiled forms if parameters change its timing, or a Stagger meets other children. */
const FORMS_KEPT = 8;

const cache = new WeakMap<Clip, { fingerprint: unknown[]; forms: CompiledClip[] }>();

/** All that a play needs of the compiler. */
export interface Prepared {
  clip: CompiledClip;
  numbers: Numbers;
  /** Where a Stagger has needed one. */
  cast: Cast | undefined;
}

function hasSameChildren({ families }: CompiledClip, cast: Cast): boolean {
  for (const [parent, expected] of families) {
    const found = cast.childrenOf(parent);
    if (found.length !== expected.length) return false;
    if (found.some(({ id, node }, i) => id !== expected[i]!.id || node !== expected[i]!.node)) return false;
  }
  return true;
}

/** Finds the compiled clip that a play can share with earlier ones, or compiles it. */
export function prepare(
  project: Project,
  source: Clip,
  game: GameObjects,
  options: CompileOptions,
  compile = compileClip,
): Prepared {
  const { nodes } = project;
  let entry = cache.get(source);
  if (entry && !sameItems(entry.fingerprint, fingerprintOf(project, source))) entry = undefined;
  let cast: Cast | undefined;
  if (entry) {
    for (const clip of entry.forms) {
      if (!clip.rows.every(({ actor }) => !actor.node || isInPlace(nodes, actor))) continue;
      if (clip.families.size && !hasSameChildren(clip, (cast ??= new Cast(nodes, game)))) continue;
      const numbers = clip.variables.length ? fillIn(project, clip, options.params, hashSeed(options.seed)) : clip;
      if (numbers) return { clip, numbers, cast };
    }
  }
  cast = new Cast(nodes, game);
  const clip = compile(project, source, cast, options);
  const fingerprint = entry?.fingerprint ?? fingerprintOf(project, source);
  cache.set(source, { fingerprint, forms: [clip, ...(entry?.forms.slice(0, FORMS_KEPT - 1) ?? [])] });
  return { clip, numbers: clip, cast: cast.families.size ? cast : undefined };
}
