import type { Project } from "@actionline/core";
import { patched } from "../doc";

// In a file, art is embedded or has a path relative to that file. While a project is open on the
// desktop such paths are absolute, so that they survive Save As, exports and undo. All use "/".

const LINK = "file:";

export const linkTo = (path: string): string => LINK + path;

/** The absolute path that a uri links to, if it does. */
export const pathOf = (uri: string | undefined): string | undefined =>
  uri?.startsWith(LINK) ? uri.slice(LINK.length) : undefined;

export const baseName = (path: string): string => path.replace(/^.*[\\/]/, "");

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/"));

export function resolvePath(folder: string, written: string): string {
  const path = written.replaceAll("\\", "/");
  const parts: string[] = [];
  for (const part of (/^(\/|[a-z]:\/)/i.test(path) ? path : `${folder}/${path}`).split("/")) {
    if (part === ".." && parts.length > 1) parts.pop();
    else if (part !== "." && part !== "..") parts.push(part);
  }
  return parts.join("/");
}

/** A path on another drive stays absolute. */
function relativePath(folder: string, path: string): string {
  const [from, to] = [folder.split("/"), path.split("/")];
  // Windows spells one folder in either case.
  const fold = (part = ""): string => (/^([a-z]:|\/\/)/i.test(path) ? part.toLowerCase() : part);
  let shared = 0;
  while (shared < from.length && shared < to.length - 1 && fold(from[shared]) === fold(to[shared])) shared++;
  const rootParts = path.startsWith("//") || folder.startsWith("//") ? 4 : 1;
  if (shared < rootParts) return path;
  const relative = [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
  // A colon in its first part would be read as a scheme or a drive.
  return /^[^/]*:/.test(relative) ? `./${relative}` : relative;
}

function mapUris(project: Project, change: (uri: string) => string): Project {
  const assets = project.assets?.map((asset) =>
    asset.uri.startsWith("data:")
      ? asset
      : patched(asset, { uri: change(asset.uri), sheet: asset.sheet && change(asset.sheet) }),
  );
  return assets ? { ...project, assets } : project;
}

export const hasLinks = ({ assets = [] }: Project): boolean => assets.some(({ uri }) => pathOf(uri) !== undefined);

/** For a project just read from `folder`. Anything with a scheme, such as a web address, is left as it is and never loads. */
export const withLinksResolved = (project: Project, folder: string): Project =>
  mapUris(project, (uri) => (/^[a-z][a-z\d+.-]+:/i.test(uri) ? uri : linkTo(resolvePath(folder, uri))));

/** For a project about to be written to `folder`. */
export const withLinksRelative = (project: Project, folder: string): Project =>
  mapUris(project, (uri) => (pathOf(uri) === undefined ? uri : relativePath(folder, pathOf(uri)!)));
