import { hashSeed } from "../actions/plan.js";
import { Cast, type GameObjects, isInPlace } from "../model/actor.js";
import type { Layout } from "../model/layout.js";
import type { Clip, Project } from "../model/project.js";
import { type CompileOptions, compileClip } from "./compile.js";
import type { CompiledClip, Numbers } from "./compiled-clip.js";
import { fillIn } from "./fill.js";
import { isUnchanged, type Snapshot, snapshotOf } from "./snapshot.js";

/** A clip has several compiled forms if parameters change its timing, or a Stagger meets other children. */
const FORMS_KEPT = 8;

/** A clip with more tracks is most often played once, so it is kept from its second play: a snapshot is not small. */
const MANY_TRACKS = 2000;

interface Entry extends Pick<Project, "version" | "stage" | "clips"> {
  snapshot: Snapshot;
  forms: CompiledClip[];
}

const cache = new WeakMap<Clip, Entry | undefined>();

/** All that a play needs of the compiler. */
export interface Prepared {
  clip: CompiledClip;
  numbers: Numbers;
  /** Where a Stagger has needed one. */
  cast: Cast | undefined;
  layout?: Layout | undefined;
}

function hasSameNodes({ rows, emitters }: CompiledClip, nodes: Project["nodes"]): boolean {
  for (const { actor } of rows) if (actor.node && !isInPlace(nodes, actor)) return false;
  for (const { emission } of emitters) if (!isInPlace(nodes, emission.template)) return false;
  return true;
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
  const { version, nodes, stage, clips } = project;
  const { layout } = options;
  let entry = cache.get(source);
  let cast: Cast | undefined;
  const isKnown = entry && entry.version === version && entry.stage === stage && entry.clips === clips;
  if (entry && isKnown && isUnchanged(entry.snapshot)) {
    for (const clip of entry.forms) {
      if (!hasSameNodes(clip, nodes)) continue;
      if (clip.families.size && !hasSameChildren(clip, (cast ??= new Cast(nodes, game)))) continue;
      const numbers =
        clip.variables.length || clip.emitters.length
          ? fillIn(project, clip, options.params, hashSeed(options.seed), layout)
          : clip;
      if (numbers) return { clip, numbers, cast, layout };
    }
  } else entry = undefined;
  cast = new Cast(nodes, game);
  const clip = compile(project, source, cast, options);
  // The parts of a text depend on too much for another play to share them.
  if (cast.texts) {
    cast.restParts();
    return { clip, numbers: clip, cast, layout };
  }
  if (source.tracks.length <= MANY_TRACKS || cache.has(source)) {
    entry ??= { version, stage, clips, snapshot: snapshotOf(project, source), forms: [] };
    entry.forms = [clip, ...entry.forms.slice(0, FORMS_KEPT - 1)];
  }
  cache.set(source, entry);
  return { clip, numbers: clip, cast: cast.families.size ? cast : undefined, layout };
}
