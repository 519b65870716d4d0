import type { Engine } from "@actionline/core/code";
import type { CodeReading, ReadOptions } from "@actionline/core/read-code";
import { messageOf } from "../edits/message";
import { pickExportFile, writeExportFile } from "../files/places";
import { chooseFiles } from "../host/plain-files";
import { type SourceFile, showPasted, showWritten } from "../state/code";
import { currentDoc } from "../state/document";
import { dismissToast, notify } from "../state/notices";
import { pause } from "../state/playback";
import type { Command, MenuEntry } from "./command";
import { currentNode, hasBlocks } from "./context";

const SOURCE_FILES = ".cpp,.cc,.cxx,.h,.hpp,.mm,.lua,.js,.mjs,.ts,.txt";

/** More than the reader takes in any encoding. */
const MOST_BYTES = 4_000_000;

const FILE_KINDS = { cpp: "cpp", axmol: "cpp", lua: "lua", js: "js", creator: "ts" } as const;

/** Reads code as it would go into the open project. The reader and its parsers load on the first call. */
export async function readForProject(text: string, options: ReadOptions = {}): Promise<CodeReading> {
  const { readCode } = await import("@actionline/core/read-code");
  return readCode(text, { scene: currentDoc().project, node: currentNode(), ...options });
}

/** The encoding is detected if left out. */
export async function textOf({ bytes }: SourceFile, encoding?: string): Promise<string> {
  const { decodeSource } = await import("@actionline/core/read-code");
  return decodeSource(bytes, { encoding });
}

/** Shows what the code would become. Nothing changes until the animator agrees. */
export async function offerCode(source: string | SourceFile): Promise<void> {
  const file = typeof source === "string" ? undefined : source;
  const what = file?.name ?? "the pasted code";
  try {
    const text = typeof source === "string" ? source : await textOf(source);
    const reading = await readForProject(text);
    if (reading.clips.length) {
      pause();
      dismissToast();
      showPasted({ file, text, reading });
      return;
    }
    const [first] = reading.findings;
    const why = first ? `Line ${first.line}: ${first.message}` : "It needs a runAction, a tween or a Cocos action";
    notify(`No actions found in ${what}. ${why}`, true);
  } catch (error) {
    notify(`Could not read ${what}: ${messageOf(error)}`, true);
  }
}

async function importSourceFile(): Promise<void> {
  const [file] = await chooseFiles(SOURCE_FILES);
  if (!file) return;
  if (file.size > MOST_BYTES)
    return notify(`Could not read ${file.name}: it is past the limit of ${MOST_BYTES / 1e6} MB`, true);
  await offerCode({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
}

export async function saveCode(code: string, name: string, engine: Engine): Promise<void> {
  const kind = FILE_KINDS[engine];
  const place = await pickExportFile(kind, `${name}.${kind}`);
  if (place && (await writeExportFile(place, code))) notify(`Saved ${place.name}`);
}

export const CODE_COMMANDS: Command[] = [
  {
    id: "code",
    label: "Copy as engine code…",
    about: "export save source of blocks or the clip: cocos2d-x Axmol C++ Lua cocos2d-js Creator tween TypeScript",
    keys: ["Ctrl+Shift+C"],
    run: () => showWritten(hasBlocks() ? "blocks" : "clip"),
  },
  {
    id: "code-import",
    label: "Import engine code…",
    about: "paste read a source file: cocos2d-x Axmol C++ Lua JavaScript TypeScript Creator tween",
    run: importSourceFile,
  },
];

export const CODE_FILE_MENU: MenuEntry[] = ["-", "code", "code-import"];
export const CODE_BLOCK_MENU: MenuEntry[] = ["code"];
