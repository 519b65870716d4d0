import { definitionOf } from "../../actions/registry.js";
import type { Action } from "../../model/action.js";
import { isNested } from "../../model/fault.js";
import type { Project } from "../../model/project.js";
import { actionsIn } from "./walk.js";

const holdsRange = (value: unknown): boolean =>
  isNested(value) && (Array.isArray(Reflect.get(value, "random")) || Object.values(value).some(holdsRange));

function drawsNumbers(action: Action): boolean {
  const own = Object.entries(definitionOf(action.type).fields).filter(
    ([, { kind }]) => !/^(actions?|json)$/.test(kind),
  );
  return (
    action.type === "Shake" || holdsRange(action.ease) || own.some(([key]) => holdsRange(Reflect.get(action, key)))
  );
}

/** An export has no seed. If a game would therefore play other numbers than the preview, this says what to do. */
export function seedNotice({ editor, clips }: Project): string | undefined {
  const seed = editor?.seed;
  if (!seed || !(clips.some(({ params }) => holdsRange(params)) || actionsIn(clips).some(drawsNumbers)))
    return undefined;
  return `The preview’s random numbers are those of seed ${seed}. A game plays others unless it passes that seed.`;
}
