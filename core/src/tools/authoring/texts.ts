import type { Action } from "../../model/action.js";
import { Cast, type Fields } from "../../model/actor.js";
import { machinesOf } from "../../model/machine.js";
import { PLACEHOLDER } from "../../model/placeholder.js";
import type { Project, SceneNode, StringTable } from "../../model/project.js";
import { eachRun } from "../../model/runs.js";
import { type Speaker, type TextOptions, Wording } from "../../model/wording.js";
import { actionsIn, nodesIn } from "./walk.js";

export const translationsOf = ({ version, translations }: Project): Record<string, StringTable> =>
  (version > 1 && translations) || {};

/** The language that the editor shows. */
export const previewLanguage = ({ version, editor }: Project): string | undefined =>
  version > 1 ? editor?.language : undefined;

/** For planning without a game's objects. */
export function castOf(project: Project, options: TextOptions): Cast {
  const game: Speaker = { find: () => undefined, childrenOf: () => undefined, wording: new Wording(project, options) };
  return new Cast(project.nodes, game);
}

export const placeholdersIn = (text: string): string[] => [
  ...new Set(Array.from(text.matchAll(PLACEHOLDER), (match) => match[1]!)),
];

/** A text as it is typed in the file, and a node that shows it. */
export interface TypedText {
  text: string;
  node: SceneNode;
  /** The SetText that gives it, if it is not the node's own. */
  action: Action | undefined;
}

const typed = new WeakMap<Project, TypedText[]>();

/** Every text of the nodes and the SetTexts. For a SetText of a parameter, each text that the file gives that name. */
export function typedTexts(project: Project): readonly TypedText[] {
  if (typed.has(project)) return typed.get(project)!;
  const nodes = new Map(nodesIn(project.nodes).map((node) => [node.id, node]));
  const found: TypedText[] = [];
  for (const node of nodes.values())
    if (node.kind === "text" && node.text) found.push({ text: node.text, node, action: undefined });
  const passing = [
    ...project.clips,
    ...actionsIn(project.clips).filter((action) => action.type === "Clip"),
    ...machinesOf(project).flatMap(({ states }) => states),
  ];
  const seen = new Map<Action, Set<string>>();
  eachRun(project, (action, id) => {
    const node = nodes.get(id);
    if (action.type !== "SetText" || !node || seen.get(action)?.has(id)) return;
    seen.set(action, (seen.get(action) ?? new Set<string>()).add(id));
    const given = action.text;
    const texts = typeof given === "string" ? [given] : passing.map(({ params }) => params?.[given.param]);
    for (const text of new Set(texts)) if (text && typeof text === "string") found.push({ text, node, action });
  });
  typed.set(project, found);
  return found;
}

/** The texts that there is something to translate in, once each: "{score}" and "3" have no words. */
export function translatableTexts(project: Project): string[] {
  const texts = new Set(typedTexts(project).map(({ text }) => text));
  return [...texts].filter((text) => /\p{L}/u.test(text.replace(PLACEHOLDER, "")));
}

export interface ShownText {
  /** Undefined for the texts as they are typed. */
  language: string | undefined;
  /** As it is typed. */
  source: string;
  text: string;
}

/** All that a node can say, in every language. Parameters have their defaults, and Tweens their largest goals. */
export function textsOf(project: Project, node: SceneNode): ShownText[] {
  const { languages, goals, byNode } = survey(project);
  return languages.flatMap((wording) =>
    [...(byNode.get(node.id) ?? [])].map((source) => ({
      language: wording.language,
      source,
      text: wording.textOf(node, { ...goals.get(node.id), text: source }),
    })),
  );
}

const surveys = new WeakMap<Project, ReturnType<typeof newSurvey>>();

function survey(project: Project): ReturnType<typeof newSurvey> {
  if (!surveys.has(project)) surveys.set(project, newSurvey(project));
  return surveys.get(project)!;
}

function newSurvey(project: Project) {
  const tags = [undefined, ...Object.keys(translationsOf(project))];
  const byNode = new Map<string, Set<string>>();
  for (const { node, text } of typedTexts(project))
    byNode.set(node.id, (byNode.get(node.id) ?? new Set<string>()).add(text));
  const goals = new Map<string, Fields>();
  eachRun(project, (action, id) => {
    if (action.type !== "Tween" || !byNode.has(id)) return;
    const { property, to } = action;
    const goal =
      typeof to === "number"
        ? to
        : "param" in to
          ? project.clips.find(({ params }) => params?.[to.param])?.params?.[to.param]
          : 0;
    const before = Number(goals.get(id)?.[property] ?? 0);
    if (typeof goal === "number" && Math.abs(goal) > Math.abs(before))
      goals.set(id, { ...goals.get(id), [property]: goal });
  });
  return { languages: tags.map((language) => new Wording(project, { language })), goals, byNode };
}
