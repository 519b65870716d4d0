import type { Action, Project, SceneNode } from "@actionline/core";
import { templatesOf } from "@actionline/core/scene";
import { walk } from "../blocks/blocks";
import { type Run, runsOf } from "../clips/runs";
import { type Doc, patched } from "../doc";
import { sameData } from "../same";
import { kindOf, type NodeEntry, nodeIndex } from "./node-tree";
import { replaceNode } from "./nodes";

// The nodes that Emits make copies of.

/** The templates that a node is, or lies in, from the innermost. */
export function templatesAround(project: Project, id: string): string[] {
  const templates = templatesOf(project);
  const from = (entry: NodeEntry | undefined): string[] =>
    entry ? [...(templates.has(entry.node.id) ? [entry.node.id] : []), ...from(entry.parent)] : [];
  return templates.size ? from(nodeIndex(project.nodes).get(id)) : [];
}

/** The Emits that copy a template, in all clips. */
export const emitsOf = (project: Project, template: string): Run[] =>
  runsOf(project).filter(({ action, find }) => action.type === "Emit" && find(action.template) === template);

/** Copies start from the rest pose, so a pose in time would change nothing. A template that emits by itself does move. */
export function hasOnlyRestPose(project: Project, id: string): boolean {
  const [template] = templatesAround(project, id);
  return template !== undefined && !emitsOf(project, template).some(({ node, emit }) => node === id && !emit);
}

/** The templates that an action's Emits name. None is inside another. */
export function templatesNamedBy({ nodes }: Project, roots: Action[]): SceneNode[] {
  const ids = new Set(
    roots.flatMap((root) => [...walk(root)].flatMap((each) => (each.type === "Emit" ? each.template : []))),
  );
  const outermost = (list: SceneNode[] = []): SceneNode[] =>
    list.flatMap((node) => (ids.has(node.id) ? node : outermost(node.children)));
  return outermost(nodes);
}

const unattached = (node: SceneNode): SceneNode =>
  patched(node, {
    mask: undefined,
    maskInverted: undefined,
    pin: undefined,
    editor: undefined,
    children: node.children?.map(unattached),
  });

/** A node without what ties it to its place. It is not `visible`, so that it stays unseen once its last Emit is deleted. */
export const asTemplate = (node: SceneNode): SceneNode =>
  patched(unattached(node), { x: undefined, y: undefined, visible: false });

/** The project has a node of this id that gives the same copies, and that would not vanish by becoming a template. */
export function hasTemplate(project: Project, template: SceneNode): boolean {
  const own = nodeIndex(project.nodes).get(template.id)?.node;
  const isUnseen = own?.visible === false || templatesOf(project).has(template.id);
  return !!own && isUnseen && sameData(asTemplate(own), asTemplate(template));
}

const [MARGIN, STEP] = [60, 90];

/** A template's own place matters only for editing it, so new ones line up along the bottom of the stage. */
export function parked({ nodes }: Project, template: SceneNode): SceneNode {
  const taken = new Set(nodes.flatMap(({ x, y }) => (y === MARGIN ? x : [])));
  let x = MARGIN;
  while (taken.has(x)) x += STEP;
  return { ...asTemplate(template), x, y: MARGIN };
}

const SHAPE_FIELDS = ["width", "height", "color", "gradient", "outline", "cornerRadius", "slice", "text"];

/** A template, or a part of one, shows a frame in place of what it was drawn with. Parts that blocks move stay. */
export function withTemplateArt(doc: Doc, id: string, frame: string): Doc {
  const animated = new Set(runsOf(doc.project).map(({ node }) => node));
  const isMoved = (node: SceneNode): boolean => animated.has(node.id) || !!node.children?.some(isMoved);
  return replaceNode(doc, id, (node) => {
    const children = kindOf(node) === "sprite" ? node.children : node.children?.filter(isMoved);
    const cleared = Object.fromEntries(SHAPE_FIELDS.map((key) => [key, undefined]));
    return [patched(node, { ...cleared, kind: "sprite", frame, children: children?.length ? children : undefined })];
  });
}
