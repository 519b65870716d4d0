import type { Asset, Frame, Project } from "@actionline/core";
import { exportDeclarations, exportProject, frameNamesOf, isSound, LIMITS } from "@actionline/core/authoring";
import { drawnCanvas, MOST_PIXELS_ACROSS, VECTOR_DETAIL } from "@actionline/core/scene";
import { withLinksRelative } from "../edits/assets/links";
import { patched, unusedName } from "../edits/doc";
import { messageOf } from "../edits/message";
import { nodeIndex } from "../edits/nodes/node-tree";
import type { Picture } from "../scene/picture";
import type { Scene } from "../scene/scene";
import { contentsOf, dataUriFor, extensionFor } from "./asset-files";
import { type Files, type Job, partOf } from "./job";
import { fileStem } from "./names";
import { defaultFontFile, defaultFontWeights, isReadNatively } from "./native";
import { pngOf } from "./pixels";

/** What every phone can take as one texture. */
const PAGE_SIDE = 2048;

/** Why each asset that could not be taken along was not, by its id. It stays in the export as it was. */
export type Omissions = Map<string, string>;

export const TOO_LARGE = `One file would be past the ${LIMITS.fileCharacters / 1e6} MB that a game can load. Export it as a folder.`;

function textOf(project: Project, folder: string | undefined): string {
  const text = exportProject(folder === undefined ? project : withLinksRelative(project, folder));
  if (text.length <= LIMITS.fileCharacters) return text;
  throw new Error(TOO_LARGE);
}

/** One file's text, with the art and the sounds inside it. `folder` is where it goes, if that is known. */
export async function singleFileOf(project: Project, folder: string | undefined): Promise<[string, Omissions]> {
  const omissions: Omissions = new Map();
  const assets: Asset[] = [];
  let length = 0;
  for (const asset of project.assets ?? []) {
    const uri = await dataUriFor(asset).catch((error) => void omissions.set(asset.id, messageOf(error)));
    length += uri?.length ?? 0;
    if (length > LIMITS.fileCharacters) throw new Error(TOO_LARGE);
    assets.push({ ...asset, uri: uri ?? asset.uri });
  }
  return [textOf(patched(project, { assets: project.assets && assets }), folder), omissions];
}

/** `detail` times as many as its sheet has, whatever the scale. Its outline and its alpha are already applied. */
function pixelsOf(picture: Picture, detail: number): ImageData {
  const { frame, width, height } = picture;
  const canvas = drawnCanvas((frame?.sourceW ?? width) * detail, (frame?.sourceH ?? height) * detail, (context) =>
    context.drawImage(picture.bitmap()!, 0, 0, context.canvas.width, context.canvas.height),
  );
  return canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
}

/** A native game has no other copy of vector art, so it gets as many pixels as the stage draws it with, if they fit. */
function nativeDetailOf({ source, frame, width, height }: Picture): number {
  const side = Math.max(frame?.sourceW ?? width, frame?.sourceH ?? height);
  return source.isVector && side * VECTOR_DETAIL <= MOST_PIXELS_ACROSS - 2 ? VECTOR_DETAIL : 1;
}

class GameFolder {
  readonly files: Files = new Map();
  readonly omissions: Omissions = new Map();
  /** Without extensions and in lower case, since many disks ignore case. */
  private readonly taken = new Set<string>();

  constructor(private readonly stem: string) {}

  /** Returns the file's name. */
  add(wanted: string, extension: string, contents: Uint8Array): string {
    const name = unusedName(fileStem(wanted.toLowerCase()), this.taken);
    this.taken.add(name);
    this.files.set(`${this.stem}-${name}.${extension}`, contents);
    return `${this.stem}-${name}.${extension}`;
  }

  async copy(asset: Asset): Promise<Asset> {
    try {
      const extension = extensionFor(asset);
      return { ...asset, uri: this.add(asset.id.replace(/\.\w{3,4}$/, ""), extension, await contentsOf(asset)) };
    } catch (error) {
      this.omissions.set(asset.id, messageOf(error));
      return asset;
    }
  }
}

interface FolderOptions {
  /** What the files' names begin with. */
  stem: string;
  /** Where they go, if that is known. */
  folder: string | undefined;
  /** SVG art stays in files of its own, where it is sharp at any size. */
  keepsVectors: boolean;
  /** For cocos2d-x or Axmol: all art is PNG, and the default font comes along. */
  isNative?: boolean;
}

/** The JSON, its declarations, the art packed into pages, and the sounds. The pictures must have loaded. */
export async function folderOf(
  project: Project,
  pictures: Scene["pictures"],
  { stem, folder, keepsVectors, isNative }: FolderOptions,
  job: Job,
): Promise<[Files, Omissions]> {
  const { assets = [] } = project;
  const result = new GameFolder(stem);
  // First, since a game finds these by their names.
  for (const weight of isNative ? defaultFontWeights(project) : [])
    result.add(`inter-${weight}`, "ttf", await defaultFontFile(weight));
  const packer = new (await import("./pack")).Packer();
  // An engine measures a panel's borders from the edges of its frame.
  const sliced = new Set([...nodeIndex(project.nodes).values()].map(({ node }) => node.slice && node.frame));
  const unpacked: Asset[] = [];
  for (const [index, asset] of assets.entries()) {
    const names = isSound(asset) ? [] : frameNamesOf(asset);
    const first = names.length ? pictures.get(names[0]!) : undefined;
    const isLarge =
      !!first &&
      (!isNative || isReadNatively(asset)) &&
      !asset.frames &&
      Math.max(first.width, first.height) > PAGE_SIDE - 2;
    if (first?.source.isLeftOut) unpacked.push(await result.copy(asset));
    else if (first?.source.fault) {
      result.omissions.set(asset.id, first.source.fault);
      unpacked.push(asset);
    } else if (!first || isLarge || (keepsVectors && first.source.isVector)) unpacked.push(await result.copy(asset));
    else {
      for (const name of names) {
        await job.advance((0.4 * index) / assets.length);
        const picture = pictures.get(name)!;
        const { anchorX, anchorY, ...own } = picture.frame ?? ({} as Partial<Frame>);
        const detail = isNative ? nativeDetailOf(picture) : 1;
        const scale = detail === 1 ? own.scale : (own.scale ?? 1) * detail;
        const slice = own.slice?.map((border) => border * detail) as Frame["slice"];
        packer.add(
          name,
          pixelsOf(picture, detail),
          !slice && !sliced.has(name),
          patched({}, { scale, anchorX, anchorY, slice }),
        );
      }
    }
  }
  const pages = await packer.pages(PAGE_SIDE, partOf(job, 0.4, 0.7));
  const ids = new Set(unpacked.map(({ id }) => id));
  const packed: Asset[] = [];
  for (const [index, page] of pages.entries()) {
    await job.advance(0.7 + (0.3 * index) / pages.length);
    const id = unusedName(`atlas-${index}`, ids);
    ids.add(id);
    packed.push({ id, uri: result.add(id, "png", await pngOf(page.pixels())), frames: page.frames });
  }
  const exported = patched(project, { assets: project.assets && [...packed, ...unpacked] });
  // Last, so that a game that reloads when the JSON changes finds the rest in place.
  result.files.set(`${stem}.d.ts`, exportDeclarations(project)).set(`${stem}.json`, textOf(exported, folder));
  return [result.files, result.omissions];
}
