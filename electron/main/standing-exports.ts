// Where each project is exported on every save. It is kept in the profile, so that a project's file has no say in it.
import { realpath } from "node:fs/promises";
import { readData, writeData } from "./app-data";
import { grant, granted } from "./grants";
import { isFlag, isPath, isText, listOf, maybe, shaped } from "./guards";
import { answer } from "./ipc";

const FILE = "exports.json";

interface Entry {
  project: string;
  path: string;
  isFolder: boolean;
  settings: string;
}

const isEntry = shaped<Entry>({ project: isPath, path: isPath, isFolder: isFlag, settings: isText });
const isWanted = shaped<{ key: string; isFolder: boolean; settings: string }>({
  key: isText,
  isFolder: isFlag,
  settings: isText,
});

let kept: Entry[] | undefined;

const entries = (): Entry[] => (kept ??= readData(FILE, listOf(isEntry)) ?? []);

const purposeOf = ({ isFolder }: Pick<Entry, "isFolder">): "folder" | "export" => (isFolder ? "folder" : "export");

function projectAt(key: string): Promise<string> {
  const path = granted("project", key);
  return realpath(path).catch(() => path);
}

export function offerStandingExports(): void {
  answer("standingExport", [isText], async (projectKey) => {
    const project = await projectAt(projectKey);
    const entry = entries().find((each) => each.project === project);
    return entry && { place: grant(purposeOf(entry), entry.path), isFolder: entry.isFolder, settings: entry.settings };
  });
  answer("keepStandingExport", [isText, maybe(isWanted)], async (projectKey, wanted) => {
    const project = await projectAt(projectKey);
    const added = wanted && {
      project,
      path: granted(purposeOf(wanted), wanted.key),
      isFolder: wanted.isFolder,
      settings: wanted.settings,
    };
    kept = [...entries().filter((each) => each.project !== project), ...(added ? [added] : [])];
    await writeData(FILE, kept);
  });
}
