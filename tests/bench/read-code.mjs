// Counts how many of a game's runAction calls and started tweens come in whole. It times nothing.
// node tests/bench/read-code.mjs [--list] [--with-others] [--reader FILE] FOLDER…
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const options = { list: { type: "boolean" }, "with-others": { type: "boolean" }, reader: { type: "string" } };
const { values, positionals: folders } = parseArgs({ options, allowPositionals: true });
const { decodeSource, readCode } = await import(
  values.reader ? pathToFileURL(values.reader).href : "@actionline/core/read-code"
);

const LANGUAGES = { ".cpp": "cpp", ".lua": "lua", ".js": "js", ".ts": "js" };
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const LUA_PROSE = new RegExp(String.raw`--\[(=*)\[[\s\S]*?\]\1\]|--.*|${STRING}`, "g");
const C_PROSE = new RegExp(String.raw`/\*[\s\S]*?\*/|//.*|${STRING}`, "g");

/** The offset of the bracket that matches the one at `from`, looking in the direction `step`. */
function matching(code, from, step) {
  let [at, depth] = [from, 0];
  for (; code[at]; at += step) {
    depth += "([".includes(code[at]) ? step : ")]".includes(code[at]) ? -step : 0;
    if (!depth) break;
  }
  return at;
}

/** Where the chain of calls starts that has a method's name at `from`. */
function chainStart(code, from) {
  for (let at = from; ; ) {
    const link = /\s*(?:[?!]?\.|->|::?)\s*$/.exec(code.slice(Math.max(0, at - 400), at));
    if (!link || /\b(case .*|default):\s*$/.test(code.slice(Math.max(0, at - 200), at))) return at;
    at -= link[0].length;
    while (at > 0 && ")]".includes(code[at - 1])) at = matching(code, at - 1, -1);
    at -= /[\w$]*$/.exec(code.slice(Math.max(0, at - 80), at))[0].length;
  }
}

/** The first and last line of each call, found without the reader. */
function callsIn(text, language) {
  const code = text.replace(language === "lua" ? LUA_PROSE : C_PROSE, (found) => found.replace(/./g, " "));
  const lineAt = (offset) => code.slice(0, offset).split("\n").length;
  return [...code.matchAll(/(?<!(?:function |::)[\w.:]*)\b(runAction|start)\s*\((?![^()]*\)[\w: ]*\{)/g)].flatMap(
    ({ index, 0: found, 1: name }) => {
      const from = chainStart(code, index);
      const root = /^[\w.]*/.exec(code.slice(from))[0].replace(/\.\w*$/, "");
      const isTween =
        /\btween\(/.test(code.slice(from, index)) || (root && new RegExp(`\\b${root} *= *(cc.)?tween\\(`).test(code));
      return name === "start" && !isTween ? [] : [[lineAt(from), lineAt(matching(code, index + found.length - 1, 1))]];
    },
  );
}

/** A call that is read several times, in a loop or from several callers, counts as its worst reading. */
function verdictOn([first, last], findings) {
  const said = findings.filter(
    ({ line, message }) => line === first && /^(a track on|a callback starts it)/.test(message),
  );
  if (!said.length) return "missed";
  if (said.some(({ message }) => message.endsWith("only placeholders"))) return "placeholder";
  const isLost = ({ line, kind, message }) =>
    kind === "skipped" && line >= first && line <= last && !message.endsWith("it is not an action");
  return said.some(({ message }) => /placeholders?$/.test(message)) || findings.some(isLost) ? "part" : "whole";
}

const rows = {};
for (const folder of folders) {
  const files = readdirSync(folder, { recursive: true })
    .filter((name) => LANGUAGES[extname(name)] || extname(name) === ".h")
    .map((name) => ({ name, text: decodeSource(readFileSync(join(folder, name))).replace(/\r\n?/g, "\n") }));
  const otherFiles = values["with-others"] ? files : [];
  for (const { name, text } of files) {
    const language = LANGUAGES[extname(name)];
    const calls = language ? callsIn(text, language) : [];
    if (!calls.length) continue;
    const path = join(folder, name);
    const { findings } = await readCode(text, { language, version: 2, otherFiles }).catch((error) => {
      console.error(`${path}: ${error.message}`);
      return { findings: [] };
    });
    for (const call of calls) {
      const verdict = verdictOn(call, findings);
      if (values.list) console.log(`${verdict} ${path}:${call[0]}`);
      for (const key of [language, "all"]) {
        rows[key] ??= { calls: 0, whole: 0, part: 0, placeholder: 0, missed: 0 };
        rows[key].calls++;
        rows[key][verdict]++;
      }
    }
  }
}
console.table(rows);
