import type { Action } from "../model/action.js";
import { Cast } from "../model/actor.js";
import { FormatError } from "../model/fault.js";
import type { Project } from "../model/project.js";
import { newWorld, planTrack } from "./plan.js";

const ONE_NODE: Project = { format: "actionline", version: 2, nodes: [{ id: "" }], clips: [] };

/** An action's length, if that is the same for every node, parameter and seed. */
export function fixedLength(action: Action): number | undefined {
  let fixed = true;
  // Every number that is not a time is irrelevant here, and stands in as 1.
  const plain = JSON.parse(
    JSON.stringify(action, (key, value) => {
      if (key === "data" || key === "ease") return undefined;
      if (key === "frames") return value.map((entry: { units?: unknown }) => ({ frame: "", units: entry.units }));
      if (/^(Clip|Stagger|If|Emit)$/.test(value?.type)) fixed = false;
      if (value?.type === "Launch") return { ...value, speed: 0 };
      if (value?.type === "Targeted") return { ...value, target: "" };
      if ((value?.param ?? value?.random ?? value?.builtin) === undefined) return value;
      fixed &&= !/^(duration|times|speed|frameDuration|loops|units)$/.test(key);
      return 1;
    }),
  ) as Action;
  if (!fixed) return undefined;
  try {
    return planTrack(newWorld(ONE_NODE, new Cast(ONE_NODE.nodes)), { target: "", action: plain }).length;
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}
