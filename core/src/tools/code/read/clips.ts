import { NODE_FIELDS } from "../../../format/look-fields.js";
import { clamp } from "../../../math/time.js";
import type { Action } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import { LIMITS } from "../../../model/limits.js";
import type { Clip, SceneNode, Track } from "../../../model/project.js";
import { PROPERTIES, propertyOf } from "../../../model/properties.js";
import { keptCode } from "../kept.js";
import { Names } from "../names.js";
import { tidy } from "../sum.js";
import { bounded, childrenOf, mapChildren, sizeOf } from "./blocks.js";
import { continued } from "./callbacks.js";
import { actionOfChain } from "./chain.js";
import { isTweenable, newNode } from "./nodes.js";
import { estimate, sumOf } from "./numbers.js";
import { changing } from "./properties.js";
import { KEPT, type Reader } from "./reader.js";
import { truthOf } from "./values.js";

/** Blocks in all the clips of a text. */
const MOST_BLOCKS = 100_000;

/** Without the Targeted blocks that aim at the node that they are on anyway. Every node that it names is added to `named`. */
function tidied(action: Action, node: string, named: Set<string>): Action {
  if (action.type === "Follow" || action.type === "Targeted") named.add(action.target);
  if (action.type !== "Targeted") return mapChildren({ ...action }, (child) => tidied(child, node, named));
  const child = tidied(action.child, action.target, named);
  const { type: _, target, child: __, ...options } = action;
  return target === node && !(action.ease && child.ease) ? { ...child, ...options } : { ...action, child };
}

const isGroup = ({ type }: Action): boolean => type === "Sequence" || type === "Spawn";

const mustBeOutermost = ({ type }: Action): boolean => type === "RepeatForever" || type === "Speed";

/** The engine never plays a RepeatForever or a Speed that is inside a Sequence or a Spawn. */
const holdsUnplayable = (action: Action): boolean =>
  childrenOf(action).some((child) => (isGroup(action) && mustBeOutermost(child)) || holdsUnplayable(child));

/** Actions that nothing runs become tracks where the function has no others, and are reported where it has. */
function placeUnusedActions(reader: Reader): void {
  const { draft, covered } = reader;
  const hasNoRuns = !draft.runs.length;
  const left = draft.made.filter(
    (each) =>
      !each.isUsed &&
      (each.kind === "action" || each.links.length) &&
      (hasNoRuns ||
        covered[each.source.to - 1] !== KEPT ||
        keptCode(each.kind === "action" ? each.action : { type: "Show" })),
  );
  for (const each of left) {
    const { source, label } = each;
    const target =
      (each.kind === "chain" ? each.target : undefined) ?? (left.length > 1 ? label : undefined) ?? reader.someNode;
    if (!hasNoRuns)
      reader.skip(source, each.kind === "chain" ? "the tween is never started here" : "nothing runs this action here");
    else {
      draft.runs.push({
        target,
        source,
        action: each.kind === "chain" ? bounded(actionOfChain(each, target), source, reader) : each.action,
      });
      reader.guess(
        source,
        `nothing ${each.kind === "chain" ? "starts this tween" : "runs this action"} here, so it is put on ${quote(target)}`,
      );
    }
  }
}

/** A new node rests as its setters leave it. For one that exists they are blocks, at the start of its first track. */
function applyPresets(id: string, tracks: Track[], reader: Reader): SceneNode | undefined {
  const preset = reader.draft.presets.get(id);
  if (preset)
    reader.report.add(
      "understood",
      preset.source,
      `${quote(id)} starts with the ${[...preset.fields.keys()].join(", ")} that it is given`,
    );
  if (!reader.nodes.has(id)) {
    const node: SceneNode = newNode(id, reader);
    for (const [field, value] of preset?.fields ?? reader.nodeFields.get(id) ?? []) {
      const sum = sumOf(value, reader);
      const level = field === "visible" ? truthOf(value) : sum && tidy(estimate(sum, reader, 100));
      const fits =
        typeof level === "boolean" ||
        (Math.abs(level ?? Number.NaN) <= LIMITS.magnitude &&
          (PROPERTIES.has(field)
            ? isTweenable(field)
            : !(field in NODE_FIELDS) && !/^(id|children|editor)$/.test(field)));
      if (fits)
        Object.defineProperty(node, field, {
          value: propertyOf(field).kind === "level" ? clamp(level as number, 0, 255) : level,
          enumerable: true,
          writable: true,
          configurable: true,
        });
    }
    return node;
  }
  if (!preset) return undefined;
  const { source, fields } = preset;
  reader.draft.presets.delete(id);
  const start = changing(
    { fields, duration: undefined, isRelative: false, syntax: source, reader },
    { node: id, values: new Map() },
  );
  const reaches = (action: Action): boolean =>
    (action.type === "Targeted" && action.target === id) || childrenOf(action).some(reaches);
  const first = tracks.find(({ target, action }) => target === id || reaches(action));
  const flat = (action: Action): Action[] =>
    action.type === "Sequence" && Object.keys(action).length === 2 ? action.children : [action];
  if (first?.target === id) first.action = { type: "Sequence", children: [...flat(start), ...flat(first.action)] };
  else tracks.unshift({ target: id, action: start });
  return undefined;
}

function reportOn(reader: Reader): void {
  const { draft, report } = reader;
  for (const [source, message] of draft.guesses) report.add("guessed", source, message);
  for (const [source, message] of draft.notes) report.add("understood", source, message);
  for (const { source, label, isUsed } of draft.made) {
    if (label && isUsed) report.add("understood", source, `${label} is inlined where it is used`);
  }
  for (const range of draft.unrelated) if (range.to > range.from) reader.skip(range, "it is not an action");
}

function withNamedParams(keyed: Track[], { draft, params }: Reader): Clip {
  const taken = new Names();
  const names = new Map<string, string>();
  const tracks = JSON.parse(JSON.stringify(keyed), (field, key) => {
    const param = field === "param" && params.get(key);
    if (param && !names.has(key)) names.set(key, taken.take(param.label));
    return param ? names.get(key) : key;
  });
  const defaults = [...names].map(([key, name]) => [name, params.get(key)!.fallback]);
  return { name: draft.name, ...(names.size > 0 && { params: Object.fromEntries(defaults) }), tracks };
}

/** The clip of the function that has just been read, if it has any actions. New nodes are added to `nodes`. */
export function finishClip(nodes: SceneNode[], reader: Reader): Clip | undefined {
  const { draft, report } = reader;
  placeUnusedActions(reader);
  const named = new Set<string>();
  const tracks = draft.runs.flatMap(({ target, action, source, condition, insteadOf }): Track[] => {
    const whole = insteadOf ? { ...continued(action), disabled: true } : continued(action);
    if (insteadOf)
      reader.guess(source, `it runs instead of an earlier one, as ${insteadOf} decides: its track is disabled`);
    else if (condition) reader.guess(source, `it runs only as ${condition} decides`);
    const [blocks] = sizeOf(whole);
    if ((reader.blocks += blocks) > MOST_BLOCKS) {
      reader.skip(source, `the code is past the limit of ${MOST_BLOCKS} blocks`);
      return [];
    }
    named.add(target);
    const track = { target, action: tidied(whole, target, named) };
    report.add(
      "understood",
      source,
      `a track on ${quote(target)}: ${track.action.type}${blocks > 1 ? `, ${sizeOf(track.action)[0]} blocks in all` : ""}`,
    );
    if (reader.language !== "js" && holdsUnplayable(action))
      reader.guess(
        source,
        "the engine never plays a RepeatForever or a Speed inside a Sequence or a Spawn, but the timeline does",
      );
    return [track];
  });
  if (!tracks.length) return undefined;
  for (const id of named) {
    const node = applyPresets(id, tracks, reader);
    if (node) nodes.push(node);
    if (node) reader.nodes.set(id, node);
  }
  for (const [id, { source }] of draft.presets) if (!named.has(id)) draft.unrelated.push(source);
  reportOn(reader);
  return withNamedParams(tracks, reader);
}
