import type { LayerStatus, Project } from "@actionline/core";
import type { Contribution, Timing } from "@actionline/core/authoring";
import { type Doc, withClip } from "../edits/doc";
import type { Box } from "../layout/boxes";
import { trackLayouts } from "../layout/rows";
import { inputsOf } from "./analysis/on-stage";
import { lineageOf } from "./lineage";
import { leavesOf } from "./narrow";
import type { TakePlayer } from "./take-player";

/** What one layer of an animator does to a property. */
export interface LayerCause {
  layer: LayerStatus;
  /** `releases`: only an earlier clip drove it, and the mix is letting it go. */
  role: "sets" | "adds" | "overridden" | "releases";
  /** The numbers, for a node's own property. An ancestor has a part through several. */
  contribution: Contribution | undefined;
  clipIndex: number;
  /** The blocks of the layer's clip that drive it. */
  blocks: Box[];
}

/** The layers that account for a node's own property, or for what an ancestor passes down to it. The topmost is first. */
export interface NodeCauses {
  node: string;
  causes: LayerCause[];
}

/** The layer's clip, with the parameters that it was started with. */
function docOf(project: Project, { clip, params }: LayerStatus): Doc | undefined {
  const doc = { project, clipIndex: project.clips.findIndex(({ name }) => name === clip) };
  const own = project.clips[doc.clipIndex];
  if (!own) return undefined;
  return Object.entries(params).every(([name, value]) => own.params?.[name] === value)
    ? doc
    : withClip(doc, { params });
}

/** The innermost blocks that drive any of `properties`. A Clip block stands for those inside it. */
function driversIn(doc: Doc, node: string, properties: string[]): Box[] {
  const drives = (timing: Timing): boolean =>
    leavesOf(timing).some((leaf) => leaf.node === node && leaf.drives.some((key) => properties.includes(key)));
  const within = (box: Box): Box[] => {
    if (box.off || box.never || !drives(box.timing)) return [];
    // A Stagger's blocks are drawn once, for its first child.
    const inner = box.children.flatMap(within);
    return inner.length ? inner : [box];
  };
  return trackLayouts(doc).flatMap(({ root }) => within(root));
}

/** At the time that the player shows. Ancestors that no layer touches are left out. */
export function layerCauses(player: TakePlayer, id: string, property: string): NodeCauses[] {
  const { project } = player;
  const layers = player.layers().reverse();
  return lineageOf(project, id).flatMap(({ id: node }) => {
    const properties = node === id ? [property] : inputsOf(property);
    const all = properties.flatMap((key) => player.contributions(node, key).map((each) => ({ ...each, key })));
    const overridden = new Set<string>();
    const causes = layers.flatMap((layer): LayerCause[] => {
      const own = all.filter((each) => each.layer === layer.name);
      if (!own.length) return [];
      const driven = own.filter(({ clipValue }) => clipValue !== undefined).map(({ key }) => key);
      const isHidden = own.every(({ key }) => overridden.has(key));
      if (!layer.additive) for (const key of driven) overridden.add(key);
      const role = isHidden ? "overridden" : !driven.length ? "releases" : layer.additive ? "adds" : "sets";
      const doc = docOf(project, layer);
      const blocks = doc ? driversIn(doc, node, driven) : [];
      return [{ layer, role, contribution: node === id ? own[0] : undefined, clipIndex: doc?.clipIndex ?? -1, blocks }];
    });
    return node === id || causes.length ? [{ node, causes }] : [];
  });
}
