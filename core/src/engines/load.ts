import { checkScene } from "../format/check-scene.js";
import { decodeText } from "../format/decode.js";
import { loadProject } from "../format/load.js";
import { SHEET_FRAME_FIELDS } from "../format/look-fields.js";
import {
  type Asset,
  type Frame,
  isFont,
  isIn,
  isSound,
  type Names,
  type Project,
  type Stage,
  type Version,
} from "../model/project.js";
import { DEFAULT_BACKGROUND, stageOf, withSvgSize } from "../scene/index.js";
import { perObject } from "./driver.js";
import { around, followersOf } from "./followers.js";
import { loadFonts } from "./load-fonts.js";
import { Picture, type Sheet } from "./picture.js";
import { isTrimmed, type Region } from "./region.js";
import type { Textures } from "./textures.js";

/** An export with its art. Any number of scenes can be built from it. */
export interface LoadedExport<N extends Names = Names> {
  readonly project: Project<N>;
  /** The stage as the editor shows it, with its defaults filled in. */
  readonly stage: Required<Stage>;
  /** The address of each sound, by the `asset` that a "sound" event names. */
  readonly sounds: ReadonlyMap<string, string>;
}

export interface LoadOptions {
  /** The address that the assets' paths start from. The export's own, or else the page's, if left out. */
  base?: string | URL;
}

const pictures = new WeakMap<object, ReadonlyMap<string, Picture>>();

/** Undefined for anything that `loadExport` did not make. */
export const picturesOf = (loaded: object): ReadonlyMap<string, Picture> | undefined => pictures.get(loaded);

/** The canvases of an export's shapes, by their keys. */
export const shapesOf = /* @__PURE__ */ perObject((_source: object) => new Map<string, HTMLCanvasElement>());

/**
 * A frame and the texture that it lies on, for an object of the game's own, which may show it for as long as the game runs.
 * The engines' sprites honour a trim. Their meshes and nine-slices stretch the frame, or show its neighbours.
 */
export function exportedRegion<Texture>(
  source: object,
  frame: string,
  textures: Textures<Texture>,
  isSprite: boolean,
): [Region, Texture, scale: number] | undefined {
  const picture = picturesOf(source)?.get(frame);
  if (!picture) return undefined;
  const shared = picture.region(false);
  const region = isSprite || !isTrimmed(shared) ? shared : picture.alone(false);
  return [
    region,
    textures.hold(region.canvas, !(source as LoadedExport).stage.pixelArt, source),
    picture.frame?.scale ?? 1,
  ];
}

export const projectOf = <N extends Names>(source: LoadedExport<N> | Project<N>): Project<N> =>
  "format" in source ? source : source.project;

/** A uri without a scheme is a file's path, in which `#`, `?` and `%` are letters like any other. */
const addressOf = ({ uri }: Asset, base: string | URL, query = ""): string =>
  /^[a-z][a-z\d+.-]+:/i.test(uri)
    ? uri
    : new URL(uri.split(/[\\/]/).map(encodeURIComponent).join("/") + query, base).href;

const svgAt = async (address: string): Promise<string> =>
  `data:image/svg+xml,${encodeURIComponent((await download(address))[0])}`;

/** In version 1, a field with a name that a later version took means nothing. */
function knownIn(version: Version, frame: Frame): Frame {
  const known = { ...frame };
  for (const [key, field] of Object.entries(SHEET_FRAME_FIELDS))
    if (!isIn(version, field)) Reflect.deleteProperty(known, key);
  return known;
}

async function loadImage(asset: Asset, address: string): Promise<Pick<Sheet, "image" | "isVector">> {
  const image = new Image();
  const where = address.startsWith("data:") ? "" : ` (${address})`;
  const isVector = /^data:image\/svg/i.test(asset.uri) || (!!where && /\.svg$/i.test(asset.uri));
  // Its size may have to be read from its text. If that cannot be had, loading it says so.
  const source = isVector && where ? await svgAt(address).catch(() => address) : address;
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error(`the image ${JSON.stringify(asset.id)}${where} is missing or damaged`));
    image.crossOrigin = "anonymous";
    image.src = withSvgSize(source);
  });
  return { image, isVector };
}

async function loadPictures(asset: Asset, address: string, version: Version): Promise<[string, Picture][]> {
  const frames = asset.frames?.map((frame) => knownIn(version, frame));
  const sheet: Sheet = { ...(await loadImage(asset, address)), frames: frames ?? [], repacked: [] };
  return frames?.map((frame) => [frame.name, new Picture(sheet, frame)]) ?? [[asset.id, new Picture(sheet)]];
}

async function download(address: string, cache: RequestCache = "default"): Promise<[text: string, from: string]> {
  const response = await fetch(address, { cache });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const text = decodeText(new Uint8Array(await response.arrayBuffer()));
  return [text, /^(data|blob):|^$/.test(response.url) ? document.baseURI : response.url];
}

/** Where a loaded export came from. */
export interface Origin {
  /** Undefined if it was given as text or as JSON. */
  address: string | undefined;
  /** What the assets' paths start from. */
  base: string | URL;
  options: LoadOptions;
  /** The last reload, after which the next one starts. */
  reloading?: Promise<unknown>;
}

const origins = new WeakMap<object, Origin>();

const isAnAddress = (source: unknown): boolean =>
  source instanceof URL || (typeof source === "string" && !/^\s*\{/.test(source));

/** A page keeps an image by its address whatever the server says, so a reload gives each a `query`. */
async function readExport(source: string | URL | object, options: LoadOptions, query = ""): Promise<LoadedExport> {
  const isAddress = isAnAddress(source);
  try {
    const [contents, from] = isAddress
      ? await download(`${source}`, query ? "no-cache" : "default")
      : [source, document.baseURI];
    const project = loadProject(contents);
    checkScene(project);
    const base = options.base ? new URL(options.base, document.baseURI) : from;
    const { assets = [] } = project;
    const images = assets.filter((asset) => !isSound(asset) && !(project.version > 1 && isFont(asset)));
    const [frames, fonts] = await Promise.all([
      Promise.all(images.map((asset) => loadPictures(asset, addressOf(asset, base, query), project.version))),
      loadFonts(project, {
        addressOf: (asset) => addressOf(asset, base, query),
        imageOf: async (asset) => (await loadImage(asset, addressOf(asset, base, query))).image,
      }),
    ]);
    const { width, height, background = DEFAULT_BACKGROUND, pixelArt = false } = stageOf(project);
    const sounds = new Map(assets.filter(isSound).map((asset) => [asset.id, addressOf(asset, base, query)]));
    const loaded = { project, stage: { width, height, background, pixelArt }, sounds };
    pictures.set(loaded, Object.assign(new Map(frames.flat()), { fonts }));
    origins.set(loaded, {
      address: isAddress ? new URL(`${source}`, document.baseURI).href : undefined,
      base,
      options,
    });
    return loaded;
  } catch (error) {
    if (!isAddress) throw error;
    // The message of a DOMException cannot be assigned.
    const value = `${`${source}`.slice(0, 200)}: ${(error as Error).message}`;
    throw Object.defineProperty(error, "message", { value });
  }
}

/** What a development server's script in the page may define, to hear of each export that is loaded. */
export type LoadHook = (loaded: LoadedExport, origin: Origin, reload: typeof reloadExport) => void;

/**
 * Loads an export with its images and fonts. `source` is its address, its text or its parsed JSON.
 * It rejects with an error that names the file and the cause, a FormatError if the file is invalid.
 */
export async function loadExport<N extends Names = Names>(
  source: string | URL | object,
  options: LoadOptions = {},
): Promise<LoadedExport<N>> {
  const loaded = await readExport(source, options);
  (globalThis as { onActionlineLoad?: LoadHook }).onActionlineLoad?.(loaded, origins.get(loaded)!, reloadExport);
  return loaded as LoadedExport<N>;
}

/** Gives a loaded export new contents, once all of them have loaded, and so all that was made from it. */
export function reloadExport(loaded: LoadedExport, source?: string | URL | object): Promise<void> {
  const origin = origins.get(loaded)!;
  const done = Promise.resolve(origin.reloading).then(async () => {
    const from = source ?? origin.address;
    if (from === undefined)
      throw new TypeError("this export was not loaded from an address, so reload needs its new contents");
    const fresh = await readExport(
      from,
      isAnAddress(from) ? origin.options : { base: origin.base },
      `?reload=${Date.now()}`,
    );
    around(followersOf(loaded), () => {
      const { address = origin.address, base } = origins.get(fresh)!;
      Object.assign(origin, { address, base });
      pictures.set(Object.assign(loaded, fresh), pictures.get(fresh)!);
    });
  });
  origin.reloading = done.catch(() => {});
  return done;
}
