import type { Action, Value } from "@actionline/core";
import { fieldOf, infoOf, isContainer, mapDeep } from "../blocks/blocks";
import { drivesPosition } from "../blocks/positions";
import { mappedValue } from "../blocks/values";
import { placedLike, type Run, runName, runsOf } from "../clips/runs";
import { type Doc, patched } from "../doc";
import { quotedList, type Tell } from "../tell";
import { identity } from "./matrix";
import { nodeIndex } from "./node-tree";
import { mapTracks } from "./nodes";
import { withPointsInSpace } from "./refit-points";
import type { SpaceChange } from "./space";

// Rewrites blocks for nodes whose numbers are in another space now.

function mapped(action: Action, key: string | undefined, factor: number, shift = 0): Action {
  const value = key && (fieldOf(action, key) as Value | undefined);
  return value === undefined || value === "" ? action : patched(action, { [key!]: mappedValue(value, factor, shift) });
}

function shakeInSpace(action: Action<"Shake">, { matrix: { a, b, c, d } }: SpaceChange, tell: Tell): Action {
  if (!b && !c) return mapped(mapped(action, "x", a), "y", d);
  if (action.x || action.y) tell("would shake along the new parent’s axes.");
  return mapped(mapped(action, "x", Math.hypot(a, b)), "y", Math.hypot(c, d));
}

/** A block with its angle and scales in the new space. */
function shapeInSpace(action: Action, change: SpaceChange, tell: Tell): Action {
  const { drives = {}, mode } = infoOf(action);
  const isGoal = mode === "to" || mode === "from";
  const turns = drives.rotation && (isGoal || fieldOf(action, drives.rotation));
  if (turns && change.isUneven) tell("would change the node’s shape: the two parents differ in their proportions.");
  if (change.isSheared && (drives.skewX || (drives.scaleX && !isEven(action))))
    tell("would change the node’s shape, since it needs a skew to stand as it does.");
  const turned = mapped(action, drives.rotation, change.sense, isGoal ? change.turn : 0);
  return isGoal ? mapped(mapped(turned, drives.scaleX, change.scale[0]), drives.scaleY, change.scale[1]) : turned;
}

function launchInSpace(
  action: Action<"Launch">,
  { matrix: { a, b, c, d }, isUneven }: SpaceChange,
  tell: Tell,
): Action {
  const [size, turn] = [Math.hypot(c, d), (Math.atan2(c, d) * 180) / Math.PI];
  if (isUneven || (c && action.gravity)) tell("would fly along the new parent’s axes.");
  const turned = mapped(action, "angle", Math.sign(a * d - b * c), turn);
  return mapped(mapped(turned, "speed", size), "gravity", c ? size : d);
}

/** A copy takes its place from the node that emits it, and nothing else. */
function isReshaped({ matrix: { a, b, c, d } }: SpaceChange): boolean {
  return Math.hypot(a - 1, b, c, d - 1) > 1e-9;
}

function isEven(action: Action): boolean {
  const [x, y] = [fieldOf(action, "x"), fieldOf(action, "y")];
  return typeof x === "number" && x === y;
}

function movesPoints(change: SpaceChange | undefined): boolean {
  const { a, b, c, d, e, f } = change?.matrix ?? identity();
  return Math.hypot(a - 1, b, c, d - 1, e, f) > 1e-9;
}

/**
 * Rewrites the blocks of these nodes, in every clip, so that they do on the stage what they did. The tree is still the old one.
 * A block that runs on several nodes is rewritten only if one version suits them all.
 * Those in `leaving` are about to get another parent, and so to be out of reach of the old one's Stagger.
 */
export function withBlocksRefitted(
  doc: Doc,
  changes: ReadonlyMap<string, SpaceChange>,
  leaving: ReadonlySet<string>,
  tell: Tell,
): Doc {
  const leaves = runsOf(doc.project).filter(
    ({ action, node, isStaggered }) => !isContainer(action) && !(isStaggered && leaving.has(node)),
  );
  const changeOf = (run: Run): SpaceChange | undefined => changes.get(placedLike(run) ?? "");
  for (const run of runsOf(doc.project)) {
    const { action, isOff } = run;
    const change = action.type === "Emit" && action.space !== "node" && !isOff ? changeOf(run) : undefined;
    if (change && isReshaped(change)) tell(`${runName(run)} would have its copies scaled or turned by the new parent.`);
  }
  const [byBlock, byNode] = [new Map<Action, Run[]>(), new Map<string, Run[]>()];
  for (const run of leaves) {
    if (changeOf(run)) byBlock.set(run.action, []);
    if (run.action.type !== "Follow" || run.isOff) continue;
    const target = run.find(run.action.target);
    if (movesPoints(changes.get(run.node)) || movesPoints(changes.get(target)))
      tell(`${runName(run)} would aim elsewhere: it reads the x and y of “${target}” as they stand.`);
  }
  for (const run of leaves) {
    byBlock.get(run.action)?.push(run);
    if (changeOf(run)) (byNode.get(run.node) ?? byNode.set(run.node, []).get(run.node)!).push(run);
  }

  function versionFor(run: Run): Action {
    const change = changeOf(run);
    if (!change) return run.action;
    const about: Tell = (fault) => run.isOff || tell(`${runName(run)} ${fault}`);
    const { action, node, played } = run;
    if (action.type === "Launch") return launchInSpace(action, change, about);
    if (!drivesPosition(action) && action.type !== "Shake" && run.emit && placedLike(run) !== node) return action;
    if (!drivesPosition(action))
      return shapeInSpace(action.type === "Shake" ? shakeInSpace(action, change, about) : action, change, about);
    const others = (): Run[] => byNode.get(node)!.filter((each) => each.played === played);
    return withPointsInSpace(run, change.matrix, nodeIndex(doc.project.nodes).get(node)!.node, others, about);
  }

  const rewritten = new Map<Action, Action>();
  for (const [action, runs] of byBlock) {
    const versions = new Map(runs.map(versionFor).map((version) => [JSON.stringify(version), version]));
    if (versions.size > 1 && runs.some(({ isOff }) => !isOff)) {
      const nodes = quotedList([...new Set(runs.map(({ node }) => node))]);
      tell(`One ${action.type} in “${runs[0]!.home.name}” runs on ${nodes}, which would need different numbers.`);
    }
    if (versions.size === 1 && !versions.has(JSON.stringify(action))) rewritten.set(action, [...versions.values()][0]!);
  }
  if (!rewritten.size) return doc;
  return mapTracks(doc, (track) => {
    const action = mapDeep(track.action, (each) => rewritten.get(each) ?? each);
    return action === track.action ? track : { ...track, action };
  });
}
