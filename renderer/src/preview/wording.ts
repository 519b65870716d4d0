import type { Clip, Params, Project } from "@actionline/core";
import { type Timing, trackTimer } from "@actionline/core/authoring";
import { Wording } from "@actionline/core/scene";
import { reachOf } from "../edits/clips/reach";
import { seedOf } from "../edits/doc";
import { placeholderNames } from "../edits/texts/placeholders";
import { textOptionsOf } from "../edits/texts/text-options";

/** What the texts say while a clip plays with its defaults. The preview's players each know only a part of the clip. */
export function wordingOf(project: Project, clip: Clip | undefined): Wording {
  const wording = new Wording(project, textOptionsOf(project));
  if (!clip) return wording;
  const byNode = new Map<string, Params>();
  const nested = clip.tracks.filter(({ action }) => reachOf(action).clips.length);
  const visit = ({ resolved, parts }: Timing): void => {
    if (resolved.type === "Clip") {
      const params = {
        ...project.clips.find(({ name }) => name === resolved.clip)!.params,
        ...(resolved.params as Params),
      };
      for (const { node } of parts) byNode.set(node, { ...byNode.get(node), ...params });
    }
    parts.forEach(visit);
  };
  if (nested.length && placeholderNames(project).length) {
    const time = trackTimer(project, clip, seedOf(project), textOptionsOf(project));
    const nthOf = (track: Clip["tracks"][number]): number =>
      clip.tracks.filter(({ target }) => target === track.target).indexOf(track);
    for (const track of nested) visit(time(track, nthOf(track)));
  }
  wording.give(clip.params ?? {}, byNode);
  return wording;
}
