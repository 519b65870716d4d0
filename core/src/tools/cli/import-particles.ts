import { existsSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { quote } from "../../model/fault.js";
import { type Asset, DEFAULT_STAGE, type Project } from "../../model/project.js";
import { type Emitter, readEmitter } from "../atlas/index.js";
import { FileError, inFile, readInput } from "./files.js";
import { withLinksEmbedded } from "./links.js";

/** As in the engine, the image file beside it comes before the embedded one. */
function textureUri({ textureName, texture }: Emitter, path: string): string | undefined {
  if (textureName && /\.(png|jpe?g|webp)$/i.test(textureName) && existsSync(join(dirname(path), textureName)))
    return `./${textureName}`;
  return texture && `data:image/${texture.type};base64,${Buffer.from(texture.bytes).toString("base64")}`;
}

/** A particle system's property list as a project, with its image embedded. */
export function importParticles(path: string): { project: Project; report: string[] } {
  const emitter = readEmitter(readInput(path), path);
  if (!emitter) throw new FileError(path, new Error("not a particle system: it has no maxParticles"));
  const { name } = parse(path);
  const uri = textureUri(emitter, path);
  const assets: Asset[] = uri ? [{ id: name, uri }] : [];
  const { template, action } = emitter.build(`${name} particle`, assets[0]?.id);
  const project: Project = {
    format: "actionline",
    version: 2,
    nodes: [{ id: name, kind: "group", x: DEFAULT_STAGE.width / 2, y: DEFAULT_STAGE.height / 2 }, template],
    clips: [{ name, tracks: [{ target: name, action }] }],
    assets,
  };
  const missing = uri
    ? []
    : [`a soft dot stands in for its image${emitter.textureName ? ` ${quote(emitter.textureName)}` : ""}`];
  return {
    project: inFile(path, () => withLinksEmbedded(project, path)),
    report: [...emitter.warnings, ...missing].map((warning) => `${path}: differs: ${warning}`),
  };
}
