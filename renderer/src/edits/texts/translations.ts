import type { Project, StringTable } from "@actionline/core";
import { languageTagIn, translationRows } from "@actionline/core/authoring";
import { type Doc, patched, Refusal, withProject } from "../doc";

export const languagesOf = ({ translations = {} }: Project): string[] => Object.keys(translations);

export function translationOf({ translations }: Project, language: string, text: string): string {
  const table = translations?.[language] ?? {};
  return Object.hasOwn(table, text) ? table[text]! : "";
}

/** Such as "German". */
export function languageName(tag: string): string {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}

export const COMMON_LANGUAGES = "en de fr es it pt-BR nl pl ru tr ar he hi th vi id ja ko zh-Hans zh-Hant".split(" ");

function tagIn(typed: string): string {
  const named = COMMON_LANGUAGES.find((tag) => languageName(tag).toLowerCase() === typed.trim().toLowerCase());
  const tag = named ?? languageTagIn(typed);
  if (!tag) throw new Refusal("Type a language’s tag, such as de, pt-BR or zh-Hans");
  return tag;
}

/** The language that the stage shows. Undefined for the texts as they are typed. */
export function showLanguage(doc: Doc, language: string | undefined): Doc {
  const editor = patched(doc.project.editor ?? {}, { language });
  return withProject(doc, { editor: Object.keys(editor).length ? editor : undefined });
}

export const setTypedLanguage = (doc: Doc, typed: string): Doc =>
  withProject(doc, { language: typed.trim() ? tagIn(typed) : undefined });

const withTables = (doc: Doc, tables: [string, StringTable][]): Doc =>
  withProject(doc, { translations: tables.length ? Object.fromEntries(tables) : undefined });

const tablesOf = ({ project }: Doc): [string, StringTable][] => Object.entries(project.translations ?? {});

export function addLanguage(doc: Doc, typed: string): Doc {
  const tag = tagIn(typed);
  if (languagesOf(doc.project).includes(tag)) throw new Refusal(`There is already a column for ${languageName(tag)}`);
  return withTables(doc, [...tablesOf(doc), [tag, {}]]);
}

export function removeLanguage(doc: Doc, tag: string): Doc {
  const rest = tablesOf(doc).filter(([language]) => language !== tag);
  return withTables(doc.project.editor?.language === tag ? showLanguage(doc, undefined) : doc, rest);
}

type Entry = [text: string, translation: string];

/** Changes each language's entries. Of two for one text the later stays, and an empty one goes. */
export function mapTranslations(doc: Doc, change: (entries: Entry[], language: string) => Entry[]): Doc {
  const filled = (entries: Entry[]): StringTable =>
    Object.fromEntries([...new Map(entries)].filter(([, text]) => text));
  return withTables(
    doc,
    tablesOf(doc).map(([language, table]) => [language, filled(change(Object.entries(table), language))]),
  );
}

export const translate = (doc: Doc, language: string, text: string, translation: string): Doc =>
  mapTranslations(doc, (entries, each) => (each === language ? [...entries, [text, translation]] : entries));

/** Drops a text's translations. With `to`, that text takes those that it lacks. */
export const moveTranslations = (doc: Doc, from: string, to?: string): Doc =>
  mapTranslations(doc, (entries) => [
    ...entries.flatMap(([text, translation]): Entry[] =>
      text === from && to !== undefined ? [[to, translation]] : [],
    ),
    ...entries.filter(([text, translation]) => text !== from && translation),
  ]);

/** The translations that `part`, which is made of some of a project's nodes and clips, has use for. */
export function translationsFor(part: Project, { translations = {} }: Project): Project["translations"] {
  const texts = new Set(translationRows(part));
  const tables = Object.entries(translations)
    .map(([language, table]) => [language, Object.entries(table).filter(([text]) => texts.has(text))] as const)
    .filter(([, entries]) => entries.length);
  return tables.length
    ? Object.fromEntries(tables.map(([tag, entries]) => [tag, Object.fromEntries(entries)]))
    : undefined;
}

/** Adds pasted translations. The project's own stay. */
export function withTranslationsPasted(doc: Doc, { translations }: Project): Doc {
  const own = doc.project.translations ?? {};
  const lacks = ([language, table]: [string, StringTable]): boolean =>
    Object.keys(table).some((text) => !translationOf(doc.project, language, text));
  const added = Object.entries(translations ?? {}).filter(lacks);
  if (!added.length) return doc;
  return withTables(doc, [
    ...tablesOf(doc),
    ...added.map(([tag, table]): [string, StringTable] => [tag, { ...table, ...own[tag] }]),
  ]);
}
