import type { Engine } from "@actionline/core/code";
import type { CodeReading, ReadOptions } from "@actionline/core/read-code";
import { messageOf } from "../edits/message";
import { pickExportFile, writeExportFile } from "../files/places";
import { chooseFiles } from "../host/plain-files";
import { showPasted, showWritten } from "../state/code";
import { currentDoc } from "../state/document";
import { dismissToast, notify } from "../state/notices";
import { pause } from "../state/playback";
import type { Command, MenuEntry } from "./command";
import { currentNode, hasBlocks } from "./context";

const SOURCE_FILES = ".cpp,.cc,.cxx,.h,.hpp,.mm,.lua,.js,.mjs,.ts,.txt";

/** Reads code as it would go into the open project. The reader and its parsers load on the first call. */
export async function readForProject(text: string, options: ReadOptions = {}): Promise<CodeReading> {
  const { readCode } = await import("@actionline/core/read-code");
  return readCode(text, { scene: currentDoc().project, node: currentNode(), ...options });
}

/** Shows what the code would become. Nothing changes until the animator agrees. */
export async function offerCode(text: string, file?: string): Promise<void> {
  const what = file ?? "the pasted code";
  try {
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
  const { decodeSource } = await import("@actionline/core/read-code");
  // More than the reader takes in any encoding, so that it is the one to say so.
  const bytes = await file.slice(0, 4_000_004).arrayBuffer();
  await offerCode(decodeSource(new Uint8Array(bytes)), file.name);
}

export async function saveCode(code: string, name: string, engine: Engine): Promise<void> {
  const kind = engine === "axmol" ? "cpp" : engine;
  const place = await pickExportFile(kind, `${name}.${kind}`);
  if (place && (await writeExportFile(place, code))) notify(`Saved ${place.name}`);
}

export const CODE_COMMANDS: Command[] = [
  {
    id: "code",
    label: "Copy as engine code…",
    about: "export save source of blocks or the clip: cocos2d-x Axmol C++ Lua cocos2d-js",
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
