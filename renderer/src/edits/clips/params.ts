import type { Action, Clip, Params, Value } from "@actionline/core";
import { type BlockId, mapDeep, walk } from "../blocks/blocks";
import { locate } from "../blocks/locate";
import { type PointKey, pointOf, withPointMoved } from "../blocks/positions";
import { updateBlocks } from "../blocks/replace";
import { type Argument, isParam, mapParams, paramsIn, substituted } from "../blocks/values";
import { clipOf, type Doc, patched, Refusal, tidyNumber, unusedName, withClip, withTracks } from "../doc";
import { followParam, isMachineParam } from "../machines/references";
import { mapTracks } from "../nodes/nodes";
import { placeholderNames, withPlaceholdersRenamed } from "../texts/placeholders";
import { runsOf } from "./runs";
import { isStartOffset } from "./starts";

export const paramsOf = (doc: Doc): Params => clipOf(doc).params ?? {};

const orNone = <Value>(entries: [string, Value][]): Record<string, Value> | undefined =>
  entries.length ? Object.fromEntries(entries) : undefined;

export const setParam = (doc: Doc, name: string, value: number | string): Doc =>
  withClip(doc, { params: { ...paramsOf(doc), [name]: value } });

export const freeParamName = (doc: Doc, wanted: string): string => unusedName(wanted, Object.keys(paramsOf(doc)));

function checkName(doc: Doc, name: string): void {
  if (!name) throw new Refusal("A parameter needs a name");
  if (/^[\d.,+\-−(]/.test(name)) throw new Refusal("A parameter’s name cannot begin as a number does");
  if (Object.hasOwn(paramsOf(doc), name)) throw new Refusal(`There is already a parameter "${name}"`);
}

export function addParam(doc: Doc, name: string, value: number | string): Doc {
  checkName(doc, name);
  return setParam(doc, name, value);
}

/** Changes a parameter's entry in the clip, in its blocks, and in every Clip block, machine and take that names it. */
function withParamReplaced(doc: Doc, name: string, newName: string | undefined, change: (root: Action) => Action): Doc {
  const clip = clipOf(doc);
  const rekeyed = <Held extends Argument>(record: Record<string, Held>): Record<string, Held> | undefined =>
    orNone(
      Object.entries(record).flatMap(([key, value]): [string, Held][] =>
        key !== name ? [[key, value]] : newName === undefined ? [] : [[newName, value]],
      ),
    );
  const tracks = clip.tracks.map((track) => ({ ...track, action: change(track.action) }));
  const changed = withClip(withTracks(doc, tracks), { params: rekeyed(paramsOf(doc)) });
  return mapTracks(followParam(changed, name, newName), (track) => {
    const action = mapDeep(track.action, (each) =>
      each.type === "Clip" && each.clip === clip.name && Object.hasOwn(each.params ?? {}, name)
        ? patched(each, { params: rekeyed(each.params!) })
        : each,
    );
    return action === track.action ? track : { ...track, action };
  });
}

export function renameParam(doc: Doc, name: string, param: string): Doc {
  if (param === name) return doc;
  checkName(doc, param);
  const renamed = withParamReplaced(doc, name, param, (root) =>
    mapParams(root, (use) => (use.param === name ? { ...use, param } : use)),
  );
  return withPlaceholdersRenamed(renamed, name, param);
}

/** The fields that were bound to it keep its value. */
export function deleteParam(doc: Doc, name: string): Doc {
  const tests = (action: Action): boolean => action.type === "If" && action.if.param === name;
  const deciding = clipOf(doc).tracks.find(({ action }) => [...walk(action)].some(tests));
  if (deciding)
    throw new Refusal(`An If on “${deciding.target}” tests “${name}”. Change its condition or unwrap it first`);
  return withParamReplaced(doc, name, undefined, (root) => substituted(root, { [name]: paramsOf(doc)[name]! }));
}

/** The name of the parameter at each use in the clip, and in each placeholder. */
export const usesOfParams = (doc: Doc): string[] => [
  ...clipOf(doc).tracks.flatMap(({ action }) => paramsIn(action)),
  ...placeholderNames(doc.project),
];

/** The parameters that the clip only hands to this Clip block, and that no block hands to the clip. */
export function paramsOnlyFor(doc: Doc, id: BlockId): string[] {
  const uses = usesOfParams(doc);
  const given = runsOf(doc.project).flatMap(({ action }) =>
    action.type === "Clip" && action.clip === clipOf(doc).name ? Object.keys(action.params ?? {}) : [],
  );
  return paramsIn(locate(doc, id).action).filter(
    (name) =>
      uses.indexOf(name) === uses.lastIndexOf(name) &&
      !given.includes(name) &&
      !isMachineParam(doc.project, clipOf(doc).name, name),
  );
}

/** For a clip that has just been made: those parameters become its own, and the clip around it loses them. */
export function withParamsMovedIn(doc: Doc, id: BlockId): Doc {
  const names = paramsOnlyFor(doc, id);
  const without = <Held>(params: Record<string, Held> = {}) =>
    orNone(Object.entries(params).filter(([name]) => !names.includes(name)));
  const bare = updateBlocks(doc, [id], (block) =>
    patched(block, { params: without((block as Action<"Clip">).params) }),
  );
  return withClip(bare, { params: without(paramsOf(doc)) });
}

/** Makes a bound value grow by `amount`, by changing its parameter. Undefined if it is not bound. */
export function withParamShifted(doc: Doc, value: Value | undefined, amount: number): Doc | undefined {
  if (!isParam(value) || value.times === 0) return undefined;
  const shifted = Number(paramsOf(doc)[value.param]) + amount / (value.times ?? 1);
  return setParam(doc, value.param, tidyNumber(Number(shifted.toFixed(6))));
}

/** Moves a point of a block. Along an axis that is bound, it is the parameter that changes. */
export function movePoint(doc: Doc, id: BlockId, key: PointKey, dx: number, dy: number): Doc {
  const [x, y] = pointOf(locate(doc, id).action, key);
  const across = isStartOffset(doc, id, 0) ? undefined : withParamShifted(doc, x, dx);
  const isShared = isParam(x) && isParam(y) && x.param === y.param;
  const up = isStartOffset(doc, id, 1) ? undefined : withParamShifted(across ?? doc, y, isShared ? 0 : dy);
  return updateBlocks(up ?? across ?? doc, [id], (action) => withPointMoved(action, key, across ? 0 : dx, up ? 0 : dy));
}

/** The text parameter stands for a sprite frame. */
export const namesFrame = ({ tracks }: Clip, name: string): boolean =>
  tracks.some((track) =>
    [...walk(track.action)].some((action) => action.type === "Animate" && paramsIn(action).includes(name)),
  );
