import { definitionOf } from "../../../actions/registry.js";
import type { Action, Value } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import type { Track } from "../../../model/project.js";
import { childrenOf } from "./blocks.js";
import { pathTo } from "./branch.js";
import type { Draft, Setting } from "./draft.js";
import { isNode, sceneLevel } from "./nodes.js";
import { isReadable, setting } from "./properties.js";
import type { Reader } from "./reader.js";
import { settingsOf } from "./settings.js";
import { contains, type Range } from "./syntax.js";
import { constantOf, type Run } from "./values.js";

/** The editor draws a Spawn of this name as one mark. */
const STARTING_POSE = "Starting pose";

/** Functions that run before any other of their class. */
const SETS_UP = /^(init|ctor$|constructor$|onLoad$|onEnter|onCreate$|start$|set[uU]p|create|build)/;

/** The blocks that drive each property of each node, in order. */
type Drivers = Map<string, Map<string, Action[]>>;

function driversOf(tracks: Track[]): Drivers {
  const drivers: Drivers = new Map();
  const visit = (action: Action, node: string): void => {
    if (action.disabled) return;
    const properties =
      action.type === "Tween" ? [action.property] : Object.keys(definitionOf(action.type).drives ?? {});
    const own = drivers.get(node) ?? new Map<string, Action[]>();
    drivers.set(node, own);
    for (const property of properties) own.get(property)?.push(action) ?? own.set(property, [action]);
    for (const child of childrenOf(action)) visit(child, action.type === "Targeted" ? action.target : node);
  };
  for (const { target, action } of tracks) visit(action, target);
  return drivers;
}

/** The setters of a node that go with the runs that play. */
function settingsFor(id: string, { effects }: Draft): Map<string, Setting> {
  const playing = effects.runs.filter(({ insteadOf, isStopped }) => !insteadOf && !isStopped);
  const own = playing.filter(({ target }) => target === id);
  return settingsOf(
    id,
    (own.length ? own : playing).flatMap(({ branch }) => pathTo(branch)),
    effects,
  );
}

/** What other functions set a member's node to, those that set it up first. */
function setElsewhere(
  id: string,
  property: string,
  drafts: Draft[],
  reader: Reader,
): { draft: Draft; set: Setting; isFirst: boolean }[] {
  if (reader.draft.locals.has(/^[\w$]*/.exec(id)![0])) return [];
  const owner = reader.draft.syntax?.owner;
  const found = drafts.flatMap((draft) => {
    if (owner && draft.syntax?.owner && draft.syntax.owner !== owner) return [];
    const name = draft.memberNodes.get(id) ?? (draft.locals.has(id) ? undefined : id);
    const isSet = name !== undefined && draft !== reader.draft && draft.effects.settings.has(name);
    const set = isSet && settingsFor(name, draft).get(property);
    if (!set || constantOf(set.value) === sceneLevel(id, property, reader)) return [];
    return [{ draft, set, isFirst: draft.effects.made.has(name) || SETS_UP.test(draft.name) }];
  });
  return found.sort((a, b) => +b.isFirst - +a.isFirst);
}

/** A FadeIn of a node that is opaque, or a move or a scale to what it has, shows nothing. */
function showsNothing(action: Action, id: string, reader: Reader): boolean {
  const isAt = (property: string, value: unknown) => value === undefined || value === sceneLevel(id, property, reader);
  const isOwn = (axis: string, value: Value | undefined) =>
    value === undefined ||
    (typeof value === "object" &&
      "param" in value &&
      !value.times &&
      !value.plus &&
      reader.params.get(value.param)?.label === `${id}.${axis}`);
  if (action.type === "MoveTo") return isOwn("x", action.x) && isOwn("y", action.y);
  if (action.type === "ScaleTo") return isAt("scaleX", action.x) && isAt("scaleY", action.y);
  return action.type === "FadeIn" ? isAt("opacity", 255) : action.type === "FadeTo" && isAt("opacity", action.opacity);
}

/** Where an action's start is another function's doing: takes that start if the action is pointless without it, or else says so. */
function startFromElsewhere(
  id: string,
  own: Map<string, Action[]>,
  settings: Map<string, Setting>,
  site: Range,
  drafts: Draft[],
  reader: Reader,
): void {
  const noted = new Map<string, string[]>();
  const isSet = new Set(settings.keys());
  for (const [property, actions] of own) {
    const [first, second] = actions as [Action, Action?];
    const { mode, instant } = definitionOf(first.type);
    const isFromAnywhere =
      instant || ("duration" in first && first.duration === 0) || (first.type === "Tween" && first.from !== undefined);
    if (isSet.has(property) || isFromAnywhere || !mode || (mode === "by" && /^[xy]$/.test(property))) continue;
    const [other] = setElsewhere(id, property, drafts, reader);
    const isPointless =
      !second &&
      showsNothing(first, id, reader) &&
      !(first.type === "MoveTo" && (isSet.has("x") || isSet.has("y"))) &&
      !(first.type === "ScaleTo" && (isSet.has("scaleX") || isSet.has("scaleY")));
    if (isPointless && other && constantOf(other.set.value) !== undefined) {
      settings.set(property, { ...other.set, branch: undefined });
      reader.guess(
        site,
        `${first.type} shows nothing unless ${quote(id)} starts as ${other.draft.name} leaves it, so it does`,
      );
    } else if (isPointless)
      reader.guess(
        site,
        `${first.type} shows nothing here, as ${quote(id)} is like that already: the game gives it another start`,
      );
    else if (other?.isFirst)
      noted.set(other.draft.name, [
        ...(noted.get(other.draft.name) ?? []),
        `${property}${constantOf(other.set.value) === undefined ? "" : ` ${+constantOf(other.set.value)!.toFixed(3)}`}`,
      ]);
  }
  for (const [name, parts] of noted)
    reader.guess(
      site,
      `${name} gives ${quote(id)} its ${parts.join(", ")}, but this clip starts from the node's own pose`,
    );
}

/** The engine's action reads its start when it is run. Only a Sequence waits for the first frame. */
function readsStartAtOnce(action: Action, field: string): boolean {
  if (action.type === "Sequence" || action.type === "Targeted") return false;
  const { drives = {}, mode } = definitionOf(action.type);
  const isDriven = field in drives && !!mode && !(mode === "by" && /^[xy]$/.test(field));
  return isDriven || childrenOf(action).some((child) => readsStartAtOnce(child, field));
}

/** Words for a finding at a helper's line, which holds for only one of its callers. */
export const inClip = (source: Range, { draft }: Reader): string =>
  !draft.syntax || contains(draft.syntax, source) ? "" : `in the clip ${quote(draft.name)}, `;

function reportDoubts(id: string, settings: Map<string, Setting>, runs: Run[], reader: Reader): void {
  const taken = new Set(runs.flatMap(({ branch, insteadOf }) => (insteadOf ? [] : pathTo(branch))));
  const all = reader.draft.effects.settings.get(id) ?? [];
  const chosen = all.find(
    ({ branch, field }) => branch && settings.get(field)?.branch === branch && !taken.has(branch),
  );
  if (chosen) reader.guess(chosen.source, `the game decides how ${quote(id)} starts: its first choice is taken`);
  for (const each of all)
    if (each.branch && settings.get(each.field) !== each)
      reader.skip(each.source, `${inClip(each.source, reader)}it belongs to another choice of the game's`);
  for (const { field, source, isLate } of settings.values()) {
    if (isLate && runs.some(({ action, source: run }) => run.to <= source.from && readsStartAtOnce(action, field)))
      reader.guess(source, "the engine's action has read its start before this, but here it starts from this pose");
  }
}

/**
 * A track for each node whose pose the function sets. That is part of the clip, and never of the node, since every other
 * clip would show it too. `drafts` are all the functions of the text.
 */
export function startingPoses(tracks: Track[], drafts: Draft[], reader: Reader): Track[] {
  const { draft, report } = reader;
  const { effects } = draft;
  const drivers = driversOf(tracks);
  return [...new Set([...effects.settings.keys(), ...drivers.keys()])].flatMap((id): Track[] => {
    const settings = settingsFor(id, draft);
    const runs = effects.runs.filter(({ target }) => target === id);
    const own = drivers.get(id);
    // Of the nodes that the clip does not move, those that the function makes are its scenery.
    for (const [field, { value, isOfNode, source }] of own ? [] : settings) {
      const isKnown = isNode(id, reader) || (isOfNode && isReadable(field, value) && !/^(string|frame)$/.test(field));
      if (draft.isOwn || (isKnown && !effects.made.has(id) && (field !== "string" || isReadable(field, value))))
        continue;
      settings.delete(field);
      effects.unrelated.push(source);
    }
    if (own || settings.size) reportDoubts(id, settings, runs, reader);
    if (own && !draft.isOwn)
      startFromElsewhere(id, own, settings, (runs[0] ?? effects.runs[0]!).source, drafts, reader);
    const state = { node: id, values: new Map([["rotation", sceneLevel(id, "rotation", reader)]]) };
    const frame = settings.get("frame");
    if (frame && frame.value.kind !== "number" && !isReadable("frame", frame.value)) {
      reader.skip(frame.source, "only the game knows which frame it shows");
      settings.delete("frame");
    }
    const [first] = settings.values();
    if (!first) return [];
    const fields = new Map([...settings].map(([field, { value }]) => [field, value]));
    const children = setting(fields, (field) => effects.asked.get(`${id}.${field}`), state, {
      syntax: first.source,
      reader,
    });
    if (!children.length) return [];
    for (const { source } of settings.values())
      report.add("understood", source, `it is in the starting pose of ${quote(id)}`);
    return [{ target: id, action: { type: "Spawn", name: STARTING_POSE, children } }];
  });
}
