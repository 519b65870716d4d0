import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readTranslations, writeTranslations } from "@actionline/core/authoring";
import { describe, expect, test } from "vitest";
import { workspace } from "./program";

const hop = { type: "Stagger", over: "letters", each: 0.1, child: { type: "MoveBy", duration: 1, y: 10 } };
const projectOf = (texts, more = {}) => ({
  ...{ format: "actionline", version: 2 },
  nodes: texts.map((text, index) => ({ id: `t${index}`, kind: "text", text })),
  clips: [{ name: "main", params: { name: "Ada" }, tracks: [{ target: "t0", action: hop }] }],
  ...more,
});
const PROJECT = projectOf(["Go", "Hi, {name}", "Two\nlines"]);
const GERMAN = { Go: "Los", "Hi, {name}": 'Grüß "dich"; {name}', "Two\nlines": "Zwei\nZeilen" };

const read = (table, project = PROJECT) => readTranslations(project, Buffer.from(table));

describe("a table of translations", () => {
  const rows = (separator, end = "\r\n") =>
    [["text", "de"], ...Object.entries(GERMAN)]
      .map((row) =>
        row.map((cell) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(separator),
      )
      .join(end);

  test.each([
    ["Excel's CSV UTF-8", `\ufeff${rows(",")}\r\n`],
    ["a German Excel's", `\ufeff${rows(";")}\r\n;\r\n`],
    ["Excel's Unicode text", Buffer.from(`\ufeff${rows("\t")}`, "utf16le")],
    ["one with CRLF inside a cell", rows(",", "\n").replaceAll("\n", "\r\n")],
    ["Numbers', with its table's name", `Table 1\n${rows(";", "\n")}`],
    ["one with Excel's hint", `sep=;\r\n${rows(";")}`],
    ["one with named columns", rows(",").replace("text,de", "English,German (DE)")],
    ["one typed with a space after each comma", rows(",").replace("text,de", "text, de").replace("Go,", "Go, ")],
    ["one with stray spaces", rows(",").replace("Go,Los", "Go ,Los ")],
  ])("is read from %s", async (_, table) => {
    const { project, changed, notes } = await read(table);
    expect([project.translations, changed, notes]).toEqual([{ de: GERMAN }, 3, []]);
  });

  test("keeps every text text, there and back", async () => {
    const texts = ["=SUM(A1) x", "+5 coins", "-x", "@you", "'=quoted", " =spaced", "a;=b", "'tis", "__proto__"];
    const translations = { de: Object.fromEntries(texts.map((text) => [text, text])) };
    const table = await writeTranslations(projectOf(texts, { translations }));
    expect(table).toContain(`"'=SUM(A1) x","'=SUM(A1) x"\r\n"'+5 coins"`);
    expect(table).not.toMatch(/"\s*[=+\-@]/);
    expect(JSON.stringify((await read(table, projectOf(texts))).project.translations)).toBe(
      JSON.stringify(translations),
    );
  });

  test("loses nothing to an empty cell, and says what it leaves out", async () => {
    const given = { ...PROJECT, translations: { de: { Go: "Los" } } };
    const { project, notes } = await read("notes,text,de,pt_br\nshort,Go,,#NAME?\n,Quit,Ende,\n", given);
    expect(project.translations).toEqual({ de: { Go: "Los", Quit: "Ende" }, "pt-BR": {} });
    expect(notes.join("\n")).toMatch(/column "notes".*\nrow 2, pt-BR.*#NAME\?.*\nno node or SetText has "Quit"/);
  });

  test.each([
    ["Go,Los geht's\n", /no column is headed by a language tag/],
    ['text,de\nGo,"Los\n', /row 2: a cell's quotation marks/],
    ["text,de\nHi, {name},Hallo\n", /row 2 has more cells/],
    ["text,de\nGo,Los\nGo,Auf\n", /rows 2 and 3 translate "Go" into de differently/],
    [Buffer.from("text,de\nGo,Grüß", "latin1"), /line 2 is not UTF-8/],
    ["PK\x03\x04", /workbook/],
  ])("is refused: %j", (table, reason) => expect(read(table)).rejects.toThrow(reason));
});

const { run, folder } = workspace({
  "package.json": { type: "module" },
  "win.actionline": PROJECT,
  "de.csv": 'text,de\nGo,Los\n"Hi, {name}",Hallo\n',
});

test("the command line takes a table in and out, and samples a language", () => {
  const { status, stderr } = run("translations", "win.actionline", "--import", "de.csv", "--out", "win.actionline");
  expect([status, stderr]).toEqual([0, expect.stringMatching(/lacks \{name\}.*2 translations added or changed/s)]);
  expect(JSON.parse(readFileSync(join(folder, "win.actionline"), "utf8")).translations.de.Go).toBe("Los");
  expect(run("translations", "win.actionline").stdout).toBe(
    '\ufeff"text","de"\r\n"Go","Los"\r\n"Hi, {name}","Hallo"\r\n"Two\nlines",""\r\n',
  );
  const { stdout } = run("sample", "win.actionline", "--at", "0.5", "--node", "t0", "--language", "de");
  expect(stdout).toContain(
    't0: x=0 y=0 says "Los"\n  t0.letters[0]: x=0 y=5 text="L"\n  t0.letters[1]: x=0 y=4 text="o"',
  );
});
