import type { Language } from "../kept.js";

const EXTENSIONS: [RegExp, Language][] = [
  [/\.(c(c|pp|xx)?|h(h|pp)?|mm|inl)$/i, "cpp"],
  [/\.lua$/i, "lua"],
  [/\.[cm]?[jt]s$/i, "js"],
];

export const languageOfFile = (path: string): Language | undefined =>
  EXTENSIONS.find(([pattern]) => pattern.test(path))?.[1];

/** The folders of a game that hold its engine, its libraries and its builds. */
export const NOT_THE_GAMES = /^(\..+|cocos|cocos2d(-x|-html5|x)?|axmol|node_modules|library|temp|build|proj\..+)$/i;

/** The most that is read of a game's folder. */
const MOST_FILES = 5000;
const MOST_BYTES = 30_000_000;
const MOST_BYTES_IN_A_FILE = 1_000_000;

/**
 * Those of a folder's files that may be the game's own source in `language`. Each `path` starts inside the folder.
 * @throws {RangeError} if they are too many to read.
 */
export function gameSources<File extends { path: string; size: number }>(files: File[], language: Language): File[] {
  const sources = files.filter(
    ({ path, size }) =>
      languageOfFile(path) === language &&
      size <= MOST_BYTES_IN_A_FILE &&
      !/\.(d\.ts|min\.js)$/.test(path) &&
      !path.split(/[/\\]/).some((part) => NOT_THE_GAMES.test(part)),
  );
  if (sources.length > MOST_FILES || sources.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES)
    throw new RangeError(
      `it has more than ${MOST_FILES} source files, or ${MOST_BYTES / 1e6} MB of them; choose a folder inside it`,
    );
  return sources;
}
