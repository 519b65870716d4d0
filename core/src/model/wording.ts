import { type Fields, findActor, type GameObjects } from "./actor.js";
import { hasOwn } from "./builtins.js";
import { badArgument, isNested } from "./fault.js";
import { PLACEHOLDER } from "./placeholder.js";
import type { Params, Project, SceneNode, StringTable } from "./project.js";
import { eachRun } from "./runs.js";

export interface TextOptions {
  /** A language tag, such as "de" or "pt-BR". It chooses among the file's translations, and sets how numbers are written. */
  language?: string | undefined;
  /** Translations of the game's own, by the text as it is typed in the file. They come before the file's. */
  strings?: StringTable | undefined;
  /** For a game that wraps text itself: the offsets in `text` at which lines begin, for a Stagger over lines. */
  lineStarts?: ((text: string, node: SceneNode) => readonly number[]) | undefined;
}

/** The tags that `Intl` takes, short of their rarer parts. */
export const LANGUAGE_TAG = /^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?(-[a-z\d]{5,8})?(-u(-[a-z\d]{2,8})+)?$/i;

export const A_LANGUAGE = 'a language tag such as "de" or "pt-BR"';

const own = <Value>(record: Record<string, Value> | undefined, key: string): Value | undefined =>
  record && hasOwn(record, key) ? record[key] : undefined;

/** What the clips say of names: the parameters' first defaults, and the Tweens' properties by node. */
interface Declared {
  defaults: Params;
  tweened: Set<string>;
}

const declarations = new WeakMap<Project, Declared>();

function declaredIn(project: Project): Declared {
  if (declarations.has(project)) return declarations.get(project)!;
  const { clips } = project;
  const tweened = new Set<string>();
  eachRun(project, (action, id) => action.type === "Tween" && tweened.add(`${action.property} ${id}`));
  const defaults = Object.fromEntries(clips.flatMap(({ params = {} }) => Object.entries(params)).reverse());
  declarations.set(project, { defaults, tweened });
  return { defaults, tweened };
}

/** Parameters, and a number that is higher for those given later. */
type Given = [params: Params, turn: number];

let turns = 0;

const formats = new Map<string, Intl.NumberFormat>();

/** `decimals` are all shown. Without them, a number has as many as it needs. */
function formatted(value: number, decimals: number | undefined, language: string | undefined): string {
  // Adding 0 turns the −0 that a small negative number rounds to into 0.
  const rounded = Number(value.toFixed(decimals ?? 9)) + 0;
  if (!language || typeof Intl === "undefined")
    return decimals === undefined ? `${rounded}` : rounded.toFixed(decimals);
  const key = `${language} ${decimals}`;
  const digits = { minimumFractionDigits: decimals ?? 0, maximumFractionDigits: decimals ?? 9 };
  // A language that the system does not know is written as English is, and not as the system's own.
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat([language, "en"], digits));
  return formats.get(key)!.format(rounded);
}

/** Game objects whose texts are not simply the file's, in its own language. */
export interface Speaker extends GameObjects {
  wording?: Wording | undefined;
}

/** What the nodes of a project say: their texts in one language, with the placeholders filled. */
export class Wording {
  language: string | undefined = undefined;
  strings: StringTable | undefined = undefined;
  lineStarts: TextOptions["lineStarts"];
  /** Called when any text may have changed. */
  readonly listeners = new Set<() => void>();
  /** Counts those calls. */
  revision = 0;
  /** By the id of a node that a clip has played on. */
  byNode = new Map<string, Given>();
  /** The last value that each parameter was given anywhere. */
  latest: Params = {};
  /** Those that the game has set by name, each with its turn. */
  named: Record<string, [value: number | string, turn: number]> = {};

  constructor(
    public project: Project,
    { language, strings, lineStarts }: TextOptions = {},
  ) {
    this.lineStarts = lineStarts;
    this.setLanguage(language, strings);
  }

  setLanguage(language: string | undefined, strings?: StringTable): void {
    // Android and Java spell a tag "pt_BR".
    const tag = typeof language === "string" ? language.replace(/_/g, "-") : language;
    if (tag !== undefined && !(typeof tag === "string" && LANGUAGE_TAG.test(tag)))
      badArgument("language", A_LANGUAGE, language);
    if (strings !== undefined && !isNested(strings)) badArgument("strings", "an object of texts", strings);
    this.language = tag;
    this.strings = strings;
    this.changed();
  }

  private changed(): void {
    this.revision++;
    for (const listener of this.listeners) listener();
  }

  /** A clip starts. `byNode` has the parameters that each of its nodes sees, which a Clip action may change. */
  give(params: Params, byNode: Iterable<[id: string, params: Params]>): void {
    const turn = ++turns;
    for (const [id, seen] of byNode) this.byNode.set(id, [seen, turn]);
    this.latest = { ...this.latest, ...params };
    this.changed();
  }

  /** Sets a parameter for every node. */
  set(name: string, value: number | string): void {
    this.latest = { ...this.latest, [name]: value };
    this.named = { ...this.named, [name]: [value, ++turns] };
    this.changed();
  }

  /** Forgets the clips' parameters. The language stays, and so does what was set by name. */
  reset(): void {
    this.revision++;
    this.byNode = new Map();
    this.latest = Object.fromEntries(Object.entries(this.named).map(([name, [value]]) => [name, value]));
  }

  /** Goes on from what another has, which its later changes do not reach. */
  copy({ language, strings, byNode, latest, named }: Wording): this {
    return Object.assign(this, { language, strings, byNode: new Map(byNode), latest, named });
  }

  /** The language that it shows: the one that was chosen, or else the file's own. */
  get locale(): string | undefined {
    return this.language ?? (this.project.version > 1 ? this.project.language : undefined);
  }

  /** The game's translation, else the file's: that for "de-AT", or else that for "de". An empty one is missing. */
  lookUp(text: string): string | undefined {
    const { version, translations = {} } = this.project;
    let found: unknown = own(this.strings, text);
    let tag = version > 1 ? this.language?.toLowerCase() : undefined;
    for (; tag && !found; tag = tag.replace(/-?[^-]+$/, ""))
      for (const name in translations) if (name.toLowerCase() === tag) found = own(translations[name], text);
    return (typeof found === "string" && found) || undefined;
  }

  translate(text: string): string {
    return this.lookUp(text) ?? text;
  }

  /** Of the clips that have the parameter, the last to start on the node or above it gives it. */
  private param(id: string, name: string): number | string | undefined {
    const { project, byNode } = this;
    let value = own(this.latest, name) ?? own(declaredIn(project).defaults, name);
    let latest = own(this.named, name)?.[1] ?? 0;
    for (let actor = byNode.size ? findActor(project.nodes, id) : undefined; actor; actor = actor.parent) {
      const given = byNode.get(actor.id);
      if (given && given[1] > latest && hasOwn(given[0], name)) [value, latest] = [given[0][name], given[1]];
    }
    return value;
  }

  /** What gives a placeholder its value, if anything does. `params` come before those that it was given. */
  sourceOf(
    node: SceneNode,
    pose: object,
    name: string,
    params?: Params,
  ): { tween: number } | { param: Params[string] } | undefined {
    // A figure's node may lack fields whose names a later version took.
    const saved = (this.project.version < 2 && node.id && findActor(this.project.nodes, node.id)?.node) || node;
    const driven = (pose as Fields)[name] ?? saved[name as "x"];
    if (typeof driven === "number") return { tween: driven };
    if (declaredIn(this.project).tweened.has(`${name} ${node.id}`)) return { tween: 0 };
    const param = own(params, name) ?? this.param(node.id, name);
    return param === undefined ? undefined : { param };
  }

  textOf(node: SceneNode, pose: Fields, params?: Params): string {
    const { version } = this.project;
    const language = this.locale;
    const text = this.translate(`${pose.text ?? node.text ?? ""}`);
    return text.replace(PLACEHOLDER, (typed, name: string, digit?: string) => {
      const source = this.sourceOf(node, pose, name, params);
      const decimals = digit === undefined ? undefined : +digit;
      if (source && "param" in source)
        return typeof source.param === "string" ? source.param : formatted(source.param, decimals, language);
      // With decimals it is a number, which the game has yet to set. In version 1 every placeholder is.
      return source || digit || version < 2 ? formatted(source?.tween ?? 0, decimals ?? 0, language) : typed;
    });
  }
}
