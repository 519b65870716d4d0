import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Language } from "../code/kept.js";
import { decodeSource, gameSources, type SourceFile } from "../code/read/index.js";
import { languageOfFile, NOT_THE_GAMES } from "../code/read/source-files.js";
import { inFile, readInput } from "./files.js";

/** Links are not followed, as one may lead back up. */
function filesIn(root: string, folder = ""): { path: string; size: number }[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return NOT_THE_GAMES.test(entry.name) ? [] : filesIn(root, path);
    return entry.isFile() && languageOfFile(path) ? [{ path, size: statSync(join(root, path)).size }] : [];
  });
}

/** A file, or the game's sources in a folder. `skip` hears of each of those that cannot be read. */
export function readSources(
  path: string,
  language: Language,
  encoding: string | undefined,
  skip: (message: string) => void,
): SourceFile[] {
  const read = (name: string): SourceFile => ({
    name,
    text: inFile(name, () => decodeSource(readInput(name), { encoding })),
  });
  if (!inFile(path, () => statSync(path)).isDirectory()) return [read(path)];
  return inFile(path, () => gameSources(filesIn(path), language)).flatMap((file) => {
    try {
      return [read(join(path, file.path))];
    } catch (error) {
      skip((error as Error).message);
      return [];
    }
  });
}
