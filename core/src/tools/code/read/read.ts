import type { Clip, SceneNode } from "../../../model/project.js";
import { nodesIn } from "../../authoring/walk.js";
import type { Language } from "../kept.js";
import { Names } from "../names.js";
import { finishClip } from "./clips.js";
import { languageOf } from "./detect.js";
import { Draft } from "./draft.js";
import { evaluate } from "./evaluate.js";
import { runStatements } from "./flow.js";
import { blank, masked } from "./mask.js";
import { reportMissed } from "./missed.js";
import { registerScene } from "./nodes.js";
import type { ReadOptions } from "./options.js";
import { Reader } from "./reader.js";
import type { Finding } from "./report.js";
import type { Parsed, Range, Syntax } from "./syntax.js";
import { Scope } from "./values.js";

export interface CodeReading {
  language: Language;
  /** One for each function that has actions. Statements outside any function are the clip "main". */
  clips: Clip[];
  /** The nodes that the clips need, other than those of the scene. */
  nodes: SceneNode[];
  /** In the order of their lines. */
  findings: Finding[];
}

const MOST_CHARACTERS = 1_000_000;

const PARSERS: Record<Language, () => Promise<{ parse(text: string, code: string): Parsed }>> = {
  cpp: () => import("./parse/cpp.js"),
  lua: () => import("./parse/lua.js"),
  js: () => import("./parse/js.js"),
};

/** The clip that the comment above a function names, if Actionline wrote it. */
function ownName({ from }: Syntax, { text }: Reader): string | undefined {
  const lines = text
    .slice(Math.max(0, from - 50_000), from)
    .split("\n")
    .slice(0, -1);
  const line = lines.findLast((each) => !/^\s*(\/\/|--) Caution: /.test(each));
  const literal = /^\s*(?:\/\/|--) Plays the clip (".*")\.\s*$/.exec(line ?? "")?.[1];
  try {
    return literal && JSON.parse(literal);
  } catch {
    return undefined;
  }
}

/** Reads each function after the code around it, so that it sees constants wherever they stand. */
function readFunctions(reader: Reader, finish: (range: Range) => void): void {
  const isOwnText = reader.text.includes(" Plays the clip ");
  for (const [syntax, { name, scope, outer }] of reader.pending) {
    const own = isOwnText ? ownName(syntax, reader) : undefined;
    reader.draft = new Draft(
      own ?? name ?? (outer.isTop ? "main" : `${outer.name} callback`),
      own !== undefined,
      false,
    );
    reader.enter(new Scope(scope, true), () => {
      for (const { name: label, fallback } of syntax.params) {
        const from = Math.max(0, reader.code.indexOf(label, syntax.from));
        const source = { from, to: from + label.length };
        reader.scope.declare(label, {
          kind: "unknown",
          label,
          path: [label],
          source,
          fallback: fallback && evaluate(fallback, reader),
        });
      }
      runStatements(syntax.body, reader);
      finish(syntax);
    });
  }
}

/**
 * Reads cocos2d-x and Axmol C++, Cocos Lua, cocos2d-js and Cocos Creator's tweens. The code is parsed and never run.
 * Broken code gives what can be read, and text with no actions gives no clips.
 * @throws {RangeError} for a text of more than a million characters, or a long one that is nothing like code.
 */
export async function readCode(given: string, options: ReadOptions = {}): Promise<CodeReading> {
  if (given.length > MOST_CHARACTERS)
    throw new RangeError(`the code is past the limit of ${MOST_CHARACTERS} characters`);
  const text = given.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const language = options.language ?? languageOf(text);
  // Written code brings helpers along, which are known by name and need no reading.
  const code = masked(text, language).replace(
    /^namespace actionline \{$[\s\S]*?^\n\}$|^function actionline\.[\s\S]*?^end$|^actionline\.\w+ = function[\s\S]*?^\};$|^(?:local|var) actionline = .*|^ *```.*/gm,
    blank,
  );
  const parsed = (await PARSERS[language]()).parse(text, code);
  const reader = new Reader(text, code, language, options, evaluate);
  registerScene(nodesIn(options.scene?.nodes ?? []), options.targets ?? {}, reader);
  const clips: Clip[] = [];
  const nodes: SceneNode[] = [];
  const names = new Names();
  const finish = (range: Range): void => {
    const clip = finishClip(nodes, reader);
    if (!clip) return;
    clips.push({ ...clip, name: names.take(clip.name || "main") });
    reader.clipRanges.push(range);
  };
  // A snippet may be cut from the end of one function and the start of the next.
  for (const statement of parsed.statements) reader.enter(reader.scope, () => runStatements([statement], reader));
  finish({ from: 0, to: text.length });
  readFunctions(reader, finish);
  reportMissed(parsed, reader);
  return { language, clips, nodes, findings: reader.report.sorted() };
}
