import type { Action, Project, SceneNode } from "@actionline/core";
import { shownProperties } from "@actionline/core/scene";
import { mapDeep, walk } from "../blocks/blocks";
import { runsOf } from "../clips/runs";
import type { Doc } from "../doc";
import { nodeIndex } from "../nodes/node-tree";
import { mapTracks, updateNode } from "../nodes/nodes";
import { mapTranslations } from "./translations";

const namesIn = (text: unknown): string[] => (typeof text === "string" ? shownProperties({ id: "", text }) : []);

const setTextOf = (action: Action): unknown => action.type === "SetText" && action.text;

export const isParamName = ({ clips }: Project, name: string): boolean =>
  clips.some(({ params = {} }) => Object.hasOwn(params, name));

/** A Tween's number comes before a parameter of the same name. */
function isNumberOf(project: Project, node: SceneNode, name: string): boolean {
  const drives = (action: Action): boolean => action.type === "Tween" && action.property === name;
  return (
    typeof node[name as "x"] === "number" || runsOf(project).some((run) => run.node === node.id && drives(run.action))
  );
}

/** The numbers that a node shows, in its text or by its fill. */
export const shownNumbers = (project: Project, node: SceneNode): string[] =>
  shownProperties(node).filter(
    (name) => name === node.fillBy || !isParamName(project, name) || isNumberOf(project, node, name),
  );

/** The name in each placeholder of the nodes and the SetTexts. */
export const placeholderNames = ({ nodes, clips }: Project): string[] => [
  ...[...nodeIndex(nodes).values()].flatMap(({ node }) => namesIn(node.text)),
  ...clips.flatMap(({ tracks }) => tracks.flatMap(({ action }) => [...walk(action)].map(setTextOf).flatMap(namesIn))),
];

/** A placeholder of a node's text that nothing fills yet. */
export const unfilledPlaceholder = (project: Project): string | undefined =>
  [...nodeIndex(project.nodes).values()]
    .flatMap(({ node }) => namesIn(node.text).filter((name) => !isNumberOf(project, node, name)))
    .find((name) => !isParamName(project, name));

/** After a parameter has been renamed: its placeholders follow, in the translations too, unless a clip still has it. */
export function withPlaceholdersRenamed(doc: Doc, from: string, to: string): Doc {
  const { project } = doc;
  if (isParamName(project, from) || !placeholderNames(project).includes(from)) return doc;
  const renamed = (text: string): string =>
    text.replaceAll(`{${from}}`, () => `{${to}}`).replaceAll(`{${from}:`, () => `{${to}:`);
  const nodes = nodeIndex(project.nodes);
  const changed = new Set<string>();
  const shows = (text: unknown, id: string): text is string =>
    namesIn(text).includes(from) && !isNumberOf(project, nodes.get(id)!.node, from) && !!changed.add(text as string);
  let result = doc;
  for (const [id, { node }] of nodes)
    if (shows(node.text, id)) result = updateNode(result, id, { text: renamed(node.text) });
  const blocks = new Set(runsOf(project).flatMap(({ action, node }) => (shows(setTextOf(action), node) ? action : [])));
  result = mapTracks(result, (track) => {
    const action = mapDeep(track.action, (each) =>
      blocks.has(each) ? ({ ...each, text: renamed(setTextOf(each) as string) } as Action) : each,
    );
    return action === track.action ? track : { ...track, action };
  });
  return mapTranslations(result, (entries) =>
    entries.map(([text, translation]) =>
      changed.has(text) ? [renamed(text), renamed(translation)] : [text, translation],
    ),
  );
}
