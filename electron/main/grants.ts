// The page holds keys, never paths that it could write to.
import { randomUUID } from "node:crypto";
import { basename, dirname } from "node:path";
import type { Place } from "../bridge/files";
import { withSlashes } from "./disk";

type Use = "project" | "export" | "folder";

const grants = new Map<string, { use: Use; path: string }>();

export function grant(use: Use, path: string): Place & { key: string } {
  const key = randomUUID();
  grants.set(key, { use, path });
  return { key, name: basename(path), folder: withSlashes(use === "folder" ? path : dirname(path)) };
}

export function granted(use: Use, key: string): string {
  const found = grants.get(key);
  if (found?.use !== use) throw new Error("That place was not picked for this.");
  return found.path;
}
