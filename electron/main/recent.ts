import { basename, dirname } from "node:path";
import { app } from "electron";
import { MOST_RECENT_FILES } from "../bridge/files";
import { readData, remember } from "./app-data";
import { isPath, listOf } from "./guards";
import { answer } from "./ipc";

const FILE = "recent.json";

let paths: string[] | undefined;

export const recentPaths = (): string[] => (paths ??= readData(FILE, listOf(isPath)) ?? []);

function setRecent(list: string[]): void {
  paths = list.slice(0, MOST_RECENT_FILES);
  remember(FILE, paths);
}

export const removeRecent = (path: string): void => setRecent(recentPaths().filter((each) => each !== path));

export function addRecent(path: string): void {
  setRecent([...new Set([path, ...recentPaths()])]);
  app.addRecentDocument(path);
}

export function offerRecent(): void {
  answer("recentFiles", [], () => recentPaths().map((id) => ({ id, name: basename(id), folder: dirname(id) })));
  answer("clearRecent", [], () => {
    setRecent([]);
    app.clearRecentDocuments();
  });
}
