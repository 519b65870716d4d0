import type { Plan } from "../../actions/definition.js";
import { placeFields } from "../../actions/places.js";
import { definitionOf } from "../../actions/registry.js";
import { type Actor, type Fields, indexNodes } from "../../model/actor.js";
import { quote } from "../../model/fault.js";
import { DEFAULT_STAGE, kindOf, type Project, type SceneNode } from "../../model/project.js";
import { isScreenEdge } from "../../model/screen.js";
import { titleOf, type Warning } from "./warning.js";

const AXES = [
  { axis: "x", way: "across", size: "width", scale: "scaleX", anchor: "anchorX", source: "sourceW" },
  { axis: "y", way: "up and down", size: "height", scale: "scaleY", anchor: "anchorY", source: "sourceH" },
] as const;

const warning = (code: Warning["code"], { id }: SceneNode, text: string): Warning => ({
  code,
  message: `${quote(id)} ${text}`,
  action: undefined,
  node: id,
});

function idlePins({ node, parent }: Actor): Warning[] {
  const { pin, rotation = 0 } = node!;
  const idle = AXES.filter(({ axis }) => pin?.[axis] && parent && parent.node!.pin?.[axis] !== "stretch");
  if (idle.length) {
    const reason = `its parent ${quote(parent!.id)} does not stretch ${idle.map(({ way }) => way).join(" or ")}`;
    return [
      warning(
        "idle-pin",
        node!,
        `has a pin with no moving edge to follow: ${reason}. Stretch the parent, or pin it instead`,
      ),
    ];
  }
  if (!AXES.some(({ axis }) => pin?.[axis] === "stretch")) return [];
  if (rotation % 360)
    return [warning("idle-pin", node!, "is turned, so it stretches along its own sides and not to the edges")];
  const isLoose = kindOf(node!) === "text" && !node!.wrap && !node!.shrink && !node!.children?.length;
  return isLoose ? [warning("idle-pin", node!, "is a text with no box to stretch. Let it wrap or shrink")] : [];
}

/** A top-level node that fills the stage was most likely meant to fill the screen. */
function bareEdges(node: SceneNode, { stage = DEFAULT_STAGE, assets = [] }: Project): Warning[] {
  if (node.rotation || kindOf(node) === "text" || kindOf(node) === "ellipse") return [];
  if (kindOf(node) === "group" && !node.clipChildren) return [];
  const frame = node.frame
    ? assets.flatMap(({ frames = [] }) => frames).find(({ name }) => name === node.frame)
    : undefined;
  const overhangs = AXES.map(({ axis, size, scale, anchor, source }) => {
    const length = (node[size] ?? (frame ? frame[source] / (frame.scale ?? 1) : 0)) * Math.abs(node[scale] ?? 1);
    const low = (node[axis] ?? 0) - length * (node[anchor] ?? 0.5);
    return Math.min(-low, low + length - stage[size]) / stage[size];
  });
  // Art that reaches well past the stage was made large for this very purpose.
  if (overhangs.some((share) => share < -0.002) || overhangs.some((share) => share > 0.05)) return [];
  const bare = AXES.filter(({ axis }) => node.pin?.[axis] !== "stretch").map(({ way }) => way);
  const text = `fills the stage but does not stretch ${bare.join(" or ")}, so it leaves part of another screen bare`;
  return bare.length ? [warning("bare-edges", node, text)] : [];
}

/** A file with no pin may be for a game that is never resized, unless `isResized` says otherwise. */
export function pinFaults(project: Project, isResized: boolean): Warning[] {
  const pinned = project.version > 1 ? [...indexNodes(project.nodes).values()].filter(({ node }) => node!.pin) : [];
  const backdrops = isResized || pinned.length ? project.nodes : [];
  return [...pinned.flatMap(idlePins), ...backdrops.flatMap((node) => bareEdges(node, project))];
}

const isParam = (value: unknown, name: string): boolean => (value as { param?: string } | undefined)?.param === name;

/** The blocks within a plan that take a parameter as a place, for a node whose places are not the stage's. */
function placedBy(plan: Plan, param: string): Plan[] {
  const { action, actor } = plan;
  if (action.type === "Clip") {
    const passed = Object.entries(action.params ?? {}).filter(([, value]) => isParam(value, param));
    return passed.flatMap(([name]) => placedWithin(plan, name));
  }
  const values = placeFields(action, definitionOf(action.type)).map((key) => (action as unknown as Fields)[key]);
  const isSize = action.type === "Tween" && /^(width|height)$/.test(action.property);
  const isOff = !isSize && (actor.parent || actor.node?.pin) && values.flat(2).some((each) => isParam(each, param));
  return isOff ? [plan] : placedWithin(plan, param);
}

const placedWithin = ({ parts = [], skipped = [] }: Plan, param: string): Plan[] =>
  [...parts, ...skipped].flatMap((part) => placedBy(part, param));

/** An edge that a Clip passes on is a plain number, which a pin or a parent then shifts. */
export function passedEdges(plan: Plan, version: number): Warning[] {
  const { action } = plan;
  if (action.type !== "Clip" || version < 2) return [];
  return Object.entries(action.params ?? {}).flatMap(([param, value]) => {
    const [use] = isScreenEdge(value) ? placedWithin(plan, param) : [];
    if (!use) return [];
    const node = `${quote(use.actor.id)}, which is ${use.actor.parent ? "inside another node" : "pinned"},`;
    const message = `${titleOf(action)} passes an edge of the screen as the plain number ${quote(param)}, so ${node} can miss it. Type the edge into the ${titleOf(use.action)} itself`;
    return { code: "passed-edge" as const, message, action, node: plan.actor.id };
  });
}
