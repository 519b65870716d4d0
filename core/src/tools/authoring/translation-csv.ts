import { decodeText } from "../../format/decode.js";
import { quote } from "../../model/fault.js";
import type { Project, StringTable } from "../../model/project.js";
import { LANGUAGE_TAG } from "../../model/wording.js";
import { translatableTexts, translationsOf } from "./texts.js";
import { inNewestVersion } from "./versions.js";

// A row for each text, and a column for each language. The first column has the texts as they are typed.

const MOST_BYTES = 10e6;
const SEPARATORS = [",", ";", "\t", "|"];
/** A title, a note or Excel's `sep=;` may stand above the header. */
const MOST_ROWS_ABOVE = 20;

/**
 * A spreadsheet takes such a cell for a formula, unless an apostrophe comes first. One that has apostrophes already gets
 * another, so that reading can always take one off.
 */
const FORMULA = /^'*(\s*[=+\-@＝＋－＠]|[\t\r])/;
const SHEET_ERROR = /^(#(NAME\?|VALUE!|REF!|ERROR!|N\/A|DIV\/0!)|Err:\d+)$/;

const unguarded = (cell: string): string => (cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell);

/** The rows of the table: the project's texts, and then any others that have translations. */
export function translationRows(project: Project): string[] {
  return [...new Set([...translatableTexts(project), ...Object.values(translationsOf(project)).flatMap(Object.keys)])];
}

/** With the byte-order mark by which Excel knows UTF-8. */
export async function writeTranslations(project: Project): Promise<string> {
  const { unparse } = (await import("papaparse")).default;
  const tables = Object.entries(translationsOf(project));
  const header = ["text", ...tables.map(([language]) => language)];
  const rows = translationRows(project).map((text) => [
    text,
    ...tables.map(([, table]) => (Object.hasOwn(table, text) ? table[text]! : "")),
  ]);
  const guarded = [header, ...rows].map((row) => row.map((cell) => (FORMULA.test(cell) ? `'${cell}` : cell)));
  // Quotes keep a cell whole where Excel splits at semicolons, which could start a formula in the middle of it.
  return `\ufeff${unparse(guarded, { quotes: true })}\r\n`;
}

/** A language's tag as `Intl` spells it, from "de", "pt_br" or "German (de)". Undefined if it knows no such language. */
export function languageTagIn(label: string): string | undefined {
  const tag = (label.match(/[([]([\w-]+)[)\]]\s*$/)?.[1] ?? label).trim().replaceAll("_", "-");
  if (!LANGUAGE_TAG.test(tag)) return undefined;
  const { language, script, region } = new Intl.Locale(tag);
  if (!new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(language)) return undefined;
  // Only the case changes: a game that asks for "iw" must not find its table under "he".
  const spellings = [script, region].flatMap((part) => part ?? []);
  const parts = tag.toLowerCase().split("-");
  return parts.map((part, at) => (at && spellings.find((each) => each.toLowerCase() === part)) || part).join("-");
}

interface Table {
  rows: string[][];
  header: number;
  /** The column of the texts as they are typed. */
  source: number;
  tags: (string | undefined)[];
}

function tableIn(rows: string[][], project: Project): Table | undefined {
  for (const [header, row] of rows.slice(0, MOST_ROWS_ABOVE).entries()) {
    const all = row.map(languageTagIn);
    const source = [
      row.findIndex((cell) => /^(text|source)$/i.test(cell.trim())),
      project.language ? all.indexOf(project.language) : -1,
      row.findIndex((cell) => cell.trim()),
    ].find((column) => column >= 0)!;
    const tags = all.map((tag, column) => (column === source ? undefined : tag));
    if (tags.some(Boolean)) return { rows, header, source, tags };
  }
  return undefined;
}

async function parsed(text: string, project: Project): Promise<Table> {
  const { parse } = (await import("papaparse")).default;
  const read = (delimiter: string, preview = 0) => parse<string[]>(text, { delimiter, preview, newline: "\n" });
  const delimiter = SEPARATORS.find((each) => tableIn(read(each, MOST_ROWS_ABOVE).data, project));
  if (!delimiter) throw new Error('no column is headed by a language tag; the first row must be such as "text,de,fr"');
  const { data, errors } = read(delimiter);
  if (errors[0]) throw new Error(`row ${errors[0].row! + 1}: a cell's quotation marks do not match`);
  return tableIn(data, project)!;
}

export interface ImportedTranslations {
  project: Project;
  /** How many translations are new or different. */
  changed: number;
  /** What was passed over, or looks wrong. */
  notes: string[];
}

const loosely = (text: string): string => text.normalize().replace(/\s+/g, " ").trim();

const someOf = (texts: string[]): string =>
  texts.slice(0, 3).map(quote).join(", ") + (texts.length > 3 ? ` and ${texts.length - 3} more` : "");

/**
 * Adds a CSV file's translations to a project's. An empty cell changes nothing.
 * @throws {Error} naming the row and the cause.
 */
export async function readTranslations(given: Project, bytes: Uint8Array): Promise<ImportedTranslations> {
  if (bytes.length > MOST_BYTES) throw new Error(`it is past the limit of ${MOST_BYTES / 1e6} MB`);
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3)
    throw new Error("it is a workbook; save it as CSV UTF-8");
  const project = inNewestVersion(given);
  const { rows, header, source, tags } = await parsed(decodeText(bytes).replace(/\r\n?/g, "\n"), project);
  const labels = rows[header]!;
  const width = labels.findLastIndex((label) => label.trim()) + 1;
  const notes = labels.flatMap((label, column) =>
    label.trim() && column !== source && !tags[column]
      ? `the column ${quote(label)} is left out: that is no language tag`
      : [],
  );
  const known = new Set(translationRows(project));
  // A spreadsheet or a translator may have changed a text's spaces, or how its accents are stored.
  const alike = new Map([...known].reverse().map((text) => [loosely(text), text]));
  const tables = new Map(
    Object.entries(translationsOf(project)).map(([tag, table]) => [tag, new Map(Object.entries(table))]),
  );
  const names = tags.map(
    (tag) => tag && ([...tables.keys()].find((each) => each.toLowerCase() === tag.toLowerCase()) ?? tag),
  );
  for (const name of names) if (name && !tables.has(name)) tables.set(name, new Map());
  const seen = new Map<string, [row: number, cell: string]>();
  const unknown = new Set<string>();
  let changed = 0;
  for (const [index, row] of rows.entries()) {
    if (index <= header || row.every((cell) => !cell.trim()) || `${row}` === `${labels}`) continue;
    const place = `row ${index + 1}`;
    if (row.slice(width).some((cell) => cell.trim()))
      throw new Error(
        `${place} has more cells than the header; put a text that holds the separator in quotation marks`,
      );
    const typed = unguarded(row[source] ?? "");
    if (!typed.trim() || SHEET_ERROR.test(typed)) {
      notes.push(`${place} is left out: it has ${typed.trim() ? `the spreadsheet's ${typed} for its` : "no"} text`);
      continue;
    }
    const text = known.has(typed) ? typed : (alike.get(loosely(typed)) ?? typed);
    for (const [column, name] of names.entries()) {
      const raw = unguarded(row[column] ?? "");
      // Spaces around the text or the heading are the table's layout, and so are those around this cell.
      const cell = text === typed && labels[column] === labels[column]?.trim() ? raw : raw.trim();
      if (!name || !cell.trim()) continue;
      if (SHEET_ERROR.test(cell) && cell !== text) {
        notes.push(`${place}, ${name} is left out: the spreadsheet has put ${cell} there`);
        continue;
      }
      const [earlier, other = cell] = seen.get(`${name} ${text}`) ?? [];
      if (other !== cell)
        throw new Error(`rows ${earlier} and ${index + 1} translate ${quote(text)} into ${name} differently`);
      seen.set(`${name} ${text}`, [index + 1, cell]);
      if (!known.has(text)) unknown.add(text);
      if (tables.get(name)!.get(text) !== cell) changed++;
      tables.get(name)!.set(text, cell);
    }
  }
  if (unknown.size) notes.push(`no node or SetText has ${someOf([...unknown])}; kept for texts that the game sets`);
  const translations = Object.fromEntries(
    [...tables].map(([tag, table]): [string, StringTable] => [tag, Object.fromEntries(table)]),
  );
  return { project: { ...project, translations }, changed, notes };
}
