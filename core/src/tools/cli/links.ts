import { existsSync, statSync } from "node:fs";
import { dirname, extname, relative, resolve, sep } from "node:path";
import { quote } from "../../model/fault.js";
import { type Asset, isFont, type Project } from "../../model/project.js";
import { readInput } from "./files.js";

/** The art, sounds and fonts that a project can hold: each file extension's media type. */
const MEDIA_TYPES = new Map([
  ["png", "image/png"],
  ["jpg", "image/jpeg"],
  ["jpeg", "image/jpeg"],
  ["webp", "image/webp"],
  ["svg", "image/svg+xml"],
  ["wav", "audio/wav"],
  ["ogg", "audio/ogg"],
  ["mp3", "audio/mpeg"],
  ["ttf", "font/ttf"],
  ["otf", "font/otf"],
  ["woff", "font/woff"],
  ["woff2", "font/woff2"],
]);

/** Where an asset's file is. Undefined for a `data:` URI or a web address. */
function linkedPath({ uri }: Asset, projectPath: string): string | undefined {
  return /^[a-z][a-z\d+.-]+:/i.test(uri) ? undefined : resolve(dirname(projectPath), uri.replaceAll("\\", "/"));
}

/** How each of those kinds begins, a byte to a letter. An SVG may be in UTF-16. */
const SIGNATURES = /^(.PNG|\xff[\xd8\xe0-\xff]|RIFF|RF64|OggS|ID3|(\xef\xbb\xbf|\xfe\xff.)?\s*<)/s;

const FONT_SIGNATURES = /^(\0.\0\0|true|OTTO|wOF[F2])/;

/** Undefined for a web address, and for a file that is not there. */
export function contentsOf(asset: Asset, projectPath: string): Uint8Array | undefined {
  const file = linkedPath(asset, projectPath);
  if (file !== undefined) return statSync(file, { throwIfNoEntry: false })?.isFile() ? readInput(file) : undefined;
  const start = /^data:[^,]*;base64,/i.exec(asset.uri)?.[0].length;
  return start ? Buffer.from(asset.uri.slice(start), "base64") : undefined;
}

export interface LinkFault {
  code: "missing-file" | "damaged-file";
  path: string;
  message: string;
}

/** Linked files that are not there, or that plainly hold something else, as a Git LFS pointer does. */
export function linkFaults({ assets = [] }: Project, projectPath: string): LinkFault[] {
  return assets.flatMap((asset, index): LinkFault[] => {
    const [file, path] = [linkedPath(asset, projectPath), `$.assets[${index}].uri`];
    if (file === undefined) return [];
    if (!existsSync(file) || !statSync(file).isFile())
      return [{ code: "missing-file", path, message: `there is no file ${quote(asset.uri)}` }];
    const [signatures, wanted] =
      isFont(asset) && !asset.font!.size ? [FONT_SIGNATURES, "a font"] : [SIGNATURES, "an image or a sound"];
    if (signatures.test(Buffer.from(readInput(file).subarray(0, 256)).toString("latin1"))) return [];
    return [{ code: "damaged-file", path, message: `${quote(asset.uri)} is damaged, or is not ${wanted}` }];
  });
}

function withUris(project: Project, projectPath: string, uriFor: (path: string, asset: Asset) => string): Project {
  const assets = project.assets?.map((asset) => {
    const path = linkedPath(asset, projectPath);
    return path === undefined ? asset : { ...asset, uri: uriFor(path, asset) };
  });
  return { ...project, assets };
}

/** The project as it must read to find its files from `newPath`. */
export const withLinksMoved = (project: Project, projectPath: string, newPath: string): Project =>
  withUris(project, projectPath, (path) => relative(dirname(newPath), path).replaceAll(sep, "/"));

export function withLinksEmbedded(project: Project, projectPath: string): Project {
  const remote = project.assets?.find((asset) => !asset.uri.startsWith("data:") && !linkedPath(asset, projectPath));
  if (remote) throw new Error(`asset ${quote(remote.id)} cannot be embedded: ${quote(remote.uri)} is not a file`);
  return withUris(project, projectPath, (path, { id }) => {
    try {
      const type = MEDIA_TYPES.get(extname(path).slice(1).toLowerCase());
      if (!type) throw new Error(`${path} is none of ${[...MEDIA_TYPES.keys()].join(", ")}`);
      return `data:${type};base64,${Buffer.from(readInput(path)).toString("base64")}`;
    } catch (error) {
      throw new Error(`asset ${quote(id)} cannot be embedded: ${(error as Error).message}`);
    }
  });
}
