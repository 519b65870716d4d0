import { type Actor, indexNodes } from "../../model/actor.js";
import { quote } from "../../model/fault.js";
import { DEFAULT_STAGE, kindOf, type Project, type SceneNode } from "../../model/project.js";
import type { Warning } from "./warning.js";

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
