import type { Action, Clip, Project, Track } from "@actionline/core";
import { mapChildren, mapDeep, withNewIds } from "../blocks/blocks";
import { castOf, OWN_NODE, targetOf, withTargets } from "../clips/cast";
import { keepsToItself } from "../clips/reach";
import { unusedName } from "../doc";
import { nodeIndex } from "../nodes/node-tree";
import { textUnitOf } from "../texts/text-options";

type Rename = (id: string) => string;

/** Equal for two clips that differ only in their names and in the nodes that they were made on. */
function contentOf(project: Project, name: string): unknown {
  const { params, tracks } = project.clips.find((clip) => clip.name === name)!;
  const cast = castOf(project, name);
  const place = (id: string): string => id && `${cast.indexOf(id)}`;
  function unnamed(action: Action): object {
    if (action.type === "Targeted" || action.type === "Follow") return { ...action, target: place(action.target) };
    if (action.type === "Emit") return { ...action, template: place(action.template) };
    if (action.type !== "Clip") return action;
    const { clip, targets, ...rest } = action;
    const nodes = castOf(project, clip).map((inner) => place(targetOf(action, inner)));
    return { ...rest, nodes, content: contentOf(project, clip) };
  }
  return [params, tracks.map(({ target, action }) => [place(target), mapDeep(action, unnamed as () => Action)])];
}

const withoutNumber = (name: string): string => name.replace(/\d+$/, "");

/** Takes tracks from the clipboard's project into another, with the clips that their Clip blocks play. */
export class PlayedClips {
  /** The clips that the other project lacks, by their names on the clipboard. */
  readonly added = new Map<string, Clip>();
  /** Each played clip's name in the other project, and the nodes that it is made on there. */
  private readonly known = new Map<string, { name: string; nodes: string[] }>();
  private readonly taken: Set<string>;

  /** `project` has the pasted nodes already, under the ids that `pasted` gives. */
  constructor(
    private readonly source: Project,
    private readonly project: Project,
    private readonly pasted: ReadonlyMap<string, string>,
  ) {
    this.taken = new Set([...source.clips, ...project.clips].map(({ name }) => name));
  }

  /** A name that neither project uses. */
  freeName(wanted: string): string {
    const name = unusedName(wanted, this.taken);
    this.taken.add(name);
    return name;
  }

  /** The clip came along whole for its Clip blocks, and is about the copied nodes alone. */
  coversClip(name: string): boolean {
    return this.known.has(name) && castOf(this.source, name).every((id) => this.pasted.has(id));
  }

  track(track: Track, rename: Rename = (id) => this.pasted.get(id) ?? id): Track {
    const target = rename(track.target);
    return { ...track, target, action: withNewIds(this.action(track.action, target, rename)) };
  }

  private action(action: Action, node: string, rename: Rename): Action {
    if (keepsToItself(action)) return action;
    if (action.type === "Follow") return { ...action, target: rename(action.target) };
    if (action.type === "Targeted") {
      const target = rename(action.target);
      return { ...action, target, child: this.action(action.child, target, rename) };
    }
    if (action.type === "Emit") {
      const template = rename(action.template);
      return { ...action, template, child: this.action(action.child, template, rename) };
    }
    if (action.type === "Clip") {
      const targets = castOf(this.source, action.clip)
        .map((inner) => targetOf(action, inner))
        .map((id) => (id === OWN_NODE ? id : rename(id)));
      const played = targets.map((id) => id || node);
      if (!this.known.has(action.clip))
        this.known.set(action.clip, this.twinOf(action.clip) ?? this.add(action.clip, played, node));
      const { name, nodes } = this.known.get(action.clip)!;
      return withTargets(
        { ...action, clip: name },
        nodes.map((inner, index) => [inner, targets[index]!]),
      );
    }
    const firstChild =
      action.type === "Stagger" &&
      !textUnitOf(action) &&
      nodeIndex(this.project.nodes).get(node)!.node.children?.[0]?.id;
    return mapChildren(action, (child) => this.action(child, firstChild || node, rename));
  }

  /** An earlier paste may have numbered it. */
  private twinOf(wanted: string): { name: string; nodes: string[] } | undefined {
    const content = JSON.stringify(contentOf(this.source, wanted));
    const twins = this.project.clips
      .map(({ name }) => name)
      .filter((name) => withoutNumber(name) === withoutNumber(wanted))
      .filter((name) => JSON.stringify(contentOf(this.project, name)) === content);
    const name = twins.includes(wanted) ? wanted : twins[0];
    return name === undefined ? undefined : { name, nodes: castOf(this.project, name) };
  }

  /** A clip that was made on nodes which were not copied is made anew on those that it is first played on. */
  private add(wanted: string, played: string[], host: string): { name: string; nodes: string[] } {
    const clip = this.source.clips.find(({ name }) => name === wanted)!;
    const cast = castOf(this.source, wanted);
    const nodes = cast.every((id) => this.pasted.has(id)) ? cast.map((id) => this.pasted.get(id)!) : played;
    const isInUse = this.project.clips.some(({ name, tracks }) => name === wanted && tracks.length);
    const name = isInUse ? this.freeName(wanted) : wanted;
    const rename: Rename = (id) => nodes[cast.indexOf(id)] ?? nodes[0] ?? host;
    this.added.set(wanted, { ...clip, name, tracks: clip.tracks.map((track) => this.track(track, rename)) });
    return { name, nodes };
  }
}
