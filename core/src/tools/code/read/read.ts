import type { Clip, SceneNode } from "../../../model/project.js";
import { nodesIn } from "../../authoring/walk.js";
import type { Language } from "../kept.js";
import { Names } from "../names.js";
import { finishClip } from "./clips.js";
import { languageOf } from "./detect.js";
import { readDrafts, worthAClip } from "./drafts.js";
import { evaluate } from "./evaluate.js";
import { blank, masked, plainText } from "./mask.js";
import { reportMissed } from "./missed.js";
import { registerScene } from "./nodes.js";
import type { ReadOptions } from "./options.js";
import { neededFiles } from "./other-files.js";
import { Reader } from "./reader.js";
import type { Finding } from "./report.js";
import type { Parsed } from "./syntax.js";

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

/** A snippet may do without these words, but a longer text with none of them has no actions. */
const ENGINE_WORDS = /Action|[tT]ween|\b(?:cc|ax|transition|display)\s*\.|::\s*(?:create|action)/;
const LONGEST_SNIPPET = 50_000;

const PARSERS: Record<Language, () => Promise<{ parse(text: string, code: string): Parsed }>> = {
  cpp: () => import("./parse/cpp.js"),
  lua: () => import("./parse/lua.js"),
  js: () => import("./parse/js.js"),
};

/**
 * Reads cocos2d-x and Axmol C++, Cocos Lua, cocos2d-js and Cocos Creator's tweens. The code is parsed and never run.
 * Broken code gives what can be read, and text with no actions gives no clips.
 * @throws {RangeError} for a text of more than a million characters, or a long one that is nothing like code.
 */
export async function readCode(given: string, options: ReadOptions = {}): Promise<CodeReading> {
  if (given.length > MOST_CHARACTERS)
    throw new RangeError(`the code is past the limit of ${MOST_CHARACTERS} characters`);
  const text = plainText(given);
  const language = options.language ?? languageOf(text);
  // Written code brings helpers along, which are known by name and need no reading.
  const code = masked(text, language).replace(
    /^namespace actionline \{$[\s\S]*?^\n\}$|^function actionline\.[\s\S]*?^end$|^actionline\.\w+ = function[\s\S]*?^\};$|^(?:local|var) actionline = .*|^ *```.*/gm,
    blank,
  );
  // Data such as JSON or CSV parses with few errors, but it takes seconds.
  if (code.length > LONGEST_SNIPPET && !ENGINE_WORDS.test(code))
    return { language, clips: [], nodes: [], findings: [] };
  const { parse } = await PARSERS[language]();
  const parsed = parse(text, code);
  const refusals: string[] = [];
  const others = neededFiles({ text, code }, options.otherFiles ?? [], language, parse, (name, reason) =>
    refusals.push(`${name} is not read: ${reason}`),
  );
  const reader = new Reader(text, code, others, language, options, evaluate);
  registerScene(nodesIn(options.scene?.nodes ?? []), options.targets ?? {}, reader);
  const clips: Clip[] = [];
  const nodes = new Map<string, SceneNode>();
  const names = new Names();
  const drafts = readDrafts(parsed.statements, reader);
  for (const draft of worthAClip(drafts, reader)) {
    reader.draft = draft;
    const clip = finishClip(drafts, nodes, reader);
    if (!clip) continue;
    clips.push({ ...clip, name: names.take(clip.name || "main") });
    reader.clipRanges.push(draft.syntax ?? { from: 0, to: text.length });
  }
  reportMissed(parsed, reader);
  for (const message of refusals) reader.report.add("skipped", { from: 0 }, message);
  return { language, clips, nodes: [...nodes.values()], findings: reader.report.sorted() };
}
