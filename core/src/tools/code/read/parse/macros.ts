import { blank } from "../mask.js";
import type { Range } from "../syntax.js";

const DIRECTIVE = /^ *#(?:.*\\ *\n)*.*/gm;

/** An `#if` whose `#endif` is still to come. */
interface Section {
  from: number;
  /** Where the branch that is being passed over began. */
  skipping: number | undefined;
  isTaken: boolean;
  isGuessed: boolean;
}

/** Undefined where the build decides. */
function truthOf(keyword: string, test: string, defined: Map<string, string>): boolean | undefined {
  if (keyword === "else") return true;
  if (keyword.endsWith("def")) return defined.has(test) ? !keyword.endsWith("ndef") : undefined;
  const value = defined.get(test) ?? test;
  return /^(0|false)$/.test(value) ? false : /^(\d+|true)$/.test(value) ? true : undefined;
}

/** The code with one branch of each `#if`, and the sections in which that is the first for want of knowing better. */
function withOneBranch(code: string): [code: string, guessed: Range[]] {
  const defined = new Map<string, string>();
  const open: Section[] = [];
  const guessed: Range[] = [];
  let [result, copied] = ["", 0];
  for (const { index, 0: line } of code.matchAll(DIRECTIVE)) {
    const [, keyword = "", rest = ""] = /# *(\w*)(.*)/s.exec(line)!;
    const [, name = "", value = ""] = /^(\w+)(.*)$/s.exec(rest.trim()) ?? [];
    const isLive = open.at(-1)?.skipping === undefined;
    if (keyword === "define" && isLive) defined.set(name, value.trim());
    if (keyword.startsWith("if")) {
      // Inside a branch that is passed over, no branch is taken.
      open.push({ from: index, skipping: isLive ? undefined : index, isTaken: !isLive, isGuessed: false });
    } else if (!/^(else|elif|endif)/.test(keyword)) continue;
    const section = open.at(-1);
    if (!section) continue;
    if (open.at(-2)?.skipping === undefined && section.skipping !== undefined) {
      result += code.slice(copied, section.skipping) + blank(code.slice(section.skipping, index));
      copied = index;
    }
    if (keyword === "endif") {
      if (open.pop()!.isGuessed) guessed.push({ from: section.from, to: index });
      continue;
    }
    const truth = !section.isTaken && truthOf(keyword, rest.replace(/[()]/g, "").trim(), defined);
    const isDefault = keyword === "ifndef" && code.slice(index + line.length, index + 400).includes(`define ${name}`);
    section.isGuessed ||= truth === undefined && !isDefault;
    section.skipping = truth === false ? index : undefined;
    section.isTaken ||= truth !== false;
  }
  return [result + code.slice(copied), guessed];
}

/** Lines for the preprocessor are blanked, but `#define NAME value` becomes `auto NAME = value;`, which is as long. */
export function withoutMacros(source: string): [code: string, guessed: Range[]] {
  const [code, guessed] = withOneBranch(source);
  const plain = code
    .replace(DIRECTIVE, (line) => {
      const [, lead, name, value] = /^( *# *define +)(\w+) ([^\n;{}\\#]*)$/.exec(line) ?? [];
      return value?.trim() ? `${"auto".padEnd(lead!.length - 1)}${name}=${value};` : blank(line);
    })
    // The parser takes it for a keyword everywhere.
    .replace(/\bfinal(?= *(?:[=,)]|->))/g, "Final")
    .replace(
      /\b(?:NS_\w+_(?:BEGIN|END)|USING_NS_\w+|(?:CC|AX)_DLL|CREATE_FUNC\(\w+\)|(?:CC|AX)_(?:SYNTHESIZE|PROPERTY)\w*\([^()]*\))/g,
      blank,
    );
  return [plain, guessed];
}
