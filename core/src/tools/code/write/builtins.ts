import type { StaggerItem } from "../../../actions/definition.js";
import { placeFields } from "../../../actions/places.js";
import { definitionOf } from "../../../actions/registry.js";
import type { BuiltinValue } from "../../../model/action.js";
import { Layout } from "../../../model/layout.js";
import { SCREEN_EDGES } from "../../../model/screen.js";
import type { Job, Origin } from "./job.js";

/** Code knows of no screen, so an edge is written as the stage's. */
export function builtinAmount(
  { builtin, times = 1, plus = 0 }: BuiltinValue,
  field: string,
  origin: Origin,
  item: StaggerItem,
  job: Job,
): number {
  const edge = SCREEN_EDGES.get(builtin);
  if (!edge) return item[builtin as "index" | "count"] * times + plus;
  job.caution(origin, `${builtin} is written as the stage's edge, which a screen of another shape does not share`);
  const layout = new Layout(job.project);
  const amount = layout.fit.edges[edge[0]][edge[1]] * times + plus;
  const { block, node } = origin;
  const { mode, drives } = definitionOf(block.type);
  const axis = ["x", "y"].indexOf(block.type === "Tween" && /^(from|to)$/.test(field) ? block.property : field);
  const isPlace = axis >= 0 && mode && mode !== "by" && (!drives || "x" in drives);
  return isPlace ? layout.fromStage(job.cast.actor(node), axis ? 1 : 0, amount) : amount;
}

/** Nor does it know of pins, which move a node's places along with it. */
export function checkPin(origin: Origin, job: Job): void {
  const { block, node } = origin;
  if (job.project.version > 1 && job.cast.actor(node).node?.pin && placeFields(block, definitionOf(block.type)).length)
    job.caution(origin, "the code has no pins, so its numbers are right only on a screen of the stage's shape");
}
