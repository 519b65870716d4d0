import type { Action } from "@actionline/core";
import { clipOf, type Doc, patched, withTracks } from "../doc";
import {
  type BlockId,
  childrenOf,
  group,
  holdsMany,
  idOf,
  isBlank,
  isPlain,
  isWait,
  mapDeep,
  mergeWaits,
  series,
  wait,
  withChildren,
} from "./blocks";
import { lineOf, locate, type Spot, spotsOf } from "./locate";
import { lengthOf, nodeAt } from "./timing";

/**
 * What later blocks do when one changes length. "ripple": move with it. "absorb": stay, unless it
 * grows past the wait between. "stay": stay even then, by overlapping it in a Spawn.
 */
export type Later = "ripple" | "absorb" | "stay";

function holdInPlace(doc: Doc, spot: Spot, actions: Action[], after: Action[], later: Later): Action[] {
  const node = nodeAt(spot);
  const old = lengthOf(doc, node, [spot.action]);
  const growth = lengthOf(doc, node, actions) - old;
  if (!Number.isFinite(growth) || Math.abs(growth) < 1e-9) return [...actions, ...after];
  const [next] = after;
  const gap = isWait(next) ? next.duration : 0;
  const rest = isWait(next) ? after.slice(1) : after;
  if (later === "stay" && growth > gap + 1e-9 && rest.length) {
    return [group("Spawn", [series(actions), series([...wait(old + gap), ...rest])])];
  }
  return [...actions, ...wait(gap - growth, isWait(next) ? idOf(next) : undefined), ...rest];
}

/** `line` with waits joined only where it differs from `old`, so that those elsewhere keep their ids. */
function mergedWhereChanged(old: Action[], line: Action[]): Action[] {
  const most = Math.min(old.length, line.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === line[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === line.at(-1 - tail)) tail++;
  const [from, to] = [Math.max(0, head - 1), line.length - tail + 1];
  return [...line.slice(0, from), ...mergeWaits(line.slice(from, to)), ...line.slice(to)];
}

/** What stands in for a container that an edit has thinned out. */
function dissolved(container: Action, outer: Action | undefined): Action[] {
  if (!isPlain(container) || container.children.length > 1) return [container];
  const [only] = container.children;
  return only && isPlain(only) && only.type === "Sequence" && outer?.type === "Sequence" && only.children.length
    ? only.children
    : container.children;
}

/** Puts `replacement`, in a row, where a block stands. With nothing, a plain container left with one child or none goes too. */
export function replace(doc: Doc, id: BlockId, replacement: Action[], later: Later): Doc {
  let spot = locate(doc, id);
  let actions = replacement;
  for (; spot.parent; spot = spot.parent) {
    const { parent, index } = spot;
    let container = parent.action;
    const removes = !actions.length;
    if (!holdsMany(container)) {
      // Removing the blocks of an else leaves it empty, and removing it then takes it away.
      const isGone = index > 0 && removes && isBlank(spot.action);
      container = isGone
        ? patched(container, { else: undefined })
        : withChildren(container, childrenOf(container).with(index, series(actions)));
    } else if (container.type === "Spawn") {
      container = {
        ...container,
        children: container.children.toSpliced(index, 1, ...(removes ? [] : [series(actions)])),
      };
    } else {
      const before = container.children.slice(0, index);
      const after = container.children.slice(index + 1);
      const rest =
        later === "ripple" || !after.length ? [...actions, ...after] : holdInPlace(doc, spot, actions, after, later);
      container = { ...container, children: mergedWhereChanged(container.children, [...before, ...rest]) };
    }
    actions = removes ? dissolved(container, parent.parent?.action) : [container];
  }
  const { track } = spot;
  const { tracks } = clipOf(doc);
  const kept = actions.length ? [{ ...track, action: series(actions) }] : [];
  return withTracks(doc, tracks.toSpliced(tracks.indexOf(track), 1, ...kept));
}

/** Puts `line` in the place of a block and its siblings in a Sequence, or of the block if it stands alone. */
export function replaceLine(doc: Doc, spot: Spot, line: Action[], later: Later): Doc {
  const sequence = spot.parent?.action;
  if (sequence?.type !== "Sequence") return replace(doc, idOf(spot.action), mergeWaits(line), later);
  const children = mergedWhereChanged(sequence.children, line);
  return replace(doc, idOf(sequence), [{ ...sequence, children }], later);
}

/** The waits next to each other from `index` on, going in `direction`: how many, and how long. */
export function waitsFrom(spot: Spot, direction: 1 | -1): { count: number; length: number } {
  const { line, index } = lineOf(spot);
  let count = 0;
  let length = 0;
  for (let next = line[index + direction]; isWait(next); next = line[index + direction * (count + 1)]) {
    count++;
    length += next.duration;
  }
  return { count, length };
}

/** Changes blocks where they stand, touching nothing around them. One pass, however many there are. */
export function updateBlocks(doc: Doc, ids: Iterable<BlockId>, change: (action: Action) => Action): Doc {
  const chosen = new Set(ids);
  const few = chosen.size < 8 ? [...chosen] : undefined;
  const tracks = clipOf(doc).tracks.map((track) => {
    if (few && !few.some((id) => spotsOf(track).has(id))) return track;
    const action = mapDeep(track.action, (each) => (chosen.has(idOf(each)) ? change(each) : each));
    return action === track.action ? track : { ...track, action };
  });
  return withTracks(doc, tracks);
}
