import type { Clip, Marker } from "@actionline/core";
import { mapDeep, withNewIds } from "../blocks/blocks";
import { clipOf, type Doc, Refusal, tidyNumber, unusedName, withClip, withProject } from "../doc";
import { followClip, followMarker } from "../machines/references";
import { mapTracks } from "../nodes/nodes";
import { reachOf } from "./reach";

const clipNames = (doc: Doc): string[] => doc.project.clips.map(({ name }) => name);

function withNewClip(doc: Doc, clip: Clip, clipIndex: number): Doc {
  const added = { ...clip, name: unusedName(clip.name, clipNames(doc)) };
  return { ...withProject(doc, { clips: doc.project.clips.toSpliced(clipIndex, 0, added) }), clipIndex };
}

function checkName(doc: Doc, name: string): void {
  if (!name) throw new Refusal("A clip needs a name");
  if (clipNames(doc).includes(name)) throw new Refusal(`There is already a clip "${name}"`);
}

/** Adds a clip after the others, and stays in the current one. */
export function withClipAdded(doc: Doc, clip: Clip): Doc {
  checkName(doc, clip.name);
  return withProject(doc, { clips: [...doc.project.clips, clip] });
}

export const freeClipName = (doc: Doc): string => unusedName("clip", clipNames(doc));

export const addClip = (doc: Doc): Doc => withNewClip(doc, { name: "clip", tracks: [] }, doc.project.clips.length);

export function duplicateClip(doc: Doc): Doc {
  const clip = clipOf(doc);
  const tracks = clip.tracks.map((track) => ({ ...track, action: withNewIds(track.action) }));
  return withNewClip(doc, { ...clip, tracks }, doc.clipIndex + 1);
}

export function renameClip(doc: Doc, name: string): Doc {
  const old = clipOf(doc).name;
  if (name === old) return doc;
  checkName(doc, name);
  return mapTracks(followClip(withClip(doc, { name }), old, name), (track) => {
    if (!reachOf(track.action).clips.includes(old)) return track;
    const action = mapDeep(track.action, (each) =>
      each.type === "Clip" && each.clip === old ? { ...each, clip: name } : each,
    );
    return { ...track, action };
  });
}

export function deleteClip(doc: Doc): Doc {
  const { clips } = doc.project;
  const { name } = clipOf(doc);
  if (clips.length === 1) throw new Refusal("A project needs one clip");
  const user = clips.find(({ tracks }) => tracks.some(({ action }) => reachOf(action).clips.includes(name)));
  if (user) throw new Refusal(`"${user.name}" plays this clip; delete that block first`);
  return {
    ...followClip(withProject(doc, { clips: clips.toSpliced(doc.clipIndex, 1) }), name, undefined),
    clipIndex: Math.max(0, doc.clipIndex - 1),
  };
}

export const setClipLoop = (doc: Doc, loops: boolean): Doc => withClip(doc, { loop: loops || undefined });

export const markersOf = (doc: Doc): readonly Marker[] => clipOf(doc).markers ?? [];

export const withMarkers = (doc: Doc, markers: Marker[]): Doc =>
  withClip(doc, { markers: markers.length ? markers.sort((a, b) => a.time - b.time) : undefined });

/** Gives the new marker's name too. */
export function addMarker(doc: Doc, time: number): [Doc, string] {
  const markers = markersOf(doc);
  const name = unusedName(
    "marker",
    markers.map((marker) => marker.name),
  );
  return [withMarkers(doc, [...markers, { name, time: tidyNumber(time) }]), name];
}

export function updateMarker(doc: Doc, name: string, changes: Partial<Marker>): Doc {
  const markers = markersOf(doc);
  if (changes.name === "") throw new Refusal("A marker needs a name");
  if (changes.name !== name && markers.some((marker) => marker.name === changes.name)) {
    throw new Refusal(`There is already a marker "${changes.name}"`);
  }
  const changed = markers.map((marker) => (marker.name === name ? { ...marker, ...changes } : marker));
  return followMarker(withMarkers(doc, changed), name, changes.name ?? name);
}

export function deleteMarker(doc: Doc, name: string): Doc {
  const kept = markersOf(doc).filter((marker) => marker.name !== name);
  return followMarker(withMarkers(doc, kept), name, undefined);
}
