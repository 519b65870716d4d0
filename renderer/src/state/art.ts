import type { Asset, Project } from "@actionline/core";
import { isSound } from "@actionline/core/authoring";
import { create } from "zustand";
import { MOST_PIXELS, misfitOf, PAST_MOST_PIXELS } from "../edits/assets/fit";
import { isFontFile } from "../edits/assets/fonts";
import { baseName, pathOf } from "../edits/assets/links";
import { host } from "../host/current";
import { dataUriOf, loadImage } from "../host/images";
import { loadSound } from "../host/sounds";
import { Picture, type Source } from "../scene/picture";
import { useDocument } from "./document";
import { fontsOf, type LoadedFont, loadFont } from "./fonts";

interface Art {
  /** Every frame of the project, by name. */
  pictures: ReadonlyMap<string, Picture>;
  /** Those that have loaded, by name. `pictures` carries them too, for drawing. */
  fonts: ReadonlyMap<string, LoadedFont>;
  /** By the asset's id. */
  sounds: ReadonlyMap<string, AudioBuffer>;
  /** Why an asset cannot be played, or shown whole, by the asset's id. */
  faults: ReadonlyMap<string, string>;
  /** Of all the images that could be read, shown or not. */
  pixels: number;
}

export const useArt = create<Art>(() => ({
  pictures: new Map(),
  fonts: new Map(),
  sounds: new Map(),
  faults: new Map(),
  pixels: 0,
}));

type Loaded = Source & { image: HTMLImageElement | undefined; sound?: AudioBuffer; font?: LoadedFont };

const LOADING: Loaded = { image: undefined, isVector: false, fault: undefined };

const LEFT_OUT: Loaded = { ...LOADING, fault: PAST_MOST_PIXELS, isLeftOut: true };

/** By uri. */
let sources = new Map<string, Loaded>();
const cut = new WeakMap<Asset, { source: Source; pictures: [string, Picture][] }>();
/** The latest load of each uri. An earlier one that ends later is dropped. */
const loads = new Map<string, object>();

export const fileNameOf = ({ id, uri }: Asset): string => (uri.startsWith("data:") ? id : baseName(uri));

async function read(asset: Asset): Promise<Loaded> {
  const { uri } = asset;
  try {
    const path = pathOf(uri);
    if (!uri.startsWith("data:") && (path === undefined || !host.links))
      throw new Error("it is not embedded, and cannot be read from here");
    const data =
      path === undefined
        ? uri
        : await dataUriOf(new Blob([(await host.links!.read(path)) as Uint8Array<ArrayBuffer>]), path);
    if (isFontFile(asset)) return { ...LOADING, font: await loadFont(data) };
    if (isSound(asset)) return { ...LOADING, sound: await loadSound(data) };
    return { image: await loadImage(data), isVector: /^data:image\/svg/i.test(data), fault: undefined };
  } catch (error) {
    return { ...LOADING, fault: (error as Error).message };
  }
}

async function load(uri: string): Promise<void> {
  const ticket = {};
  loads.set(uri, ticket);
  const source = await read(useDocument.getState().doc.project.assets!.find((asset) => asset.uri === uri)!);
  if (loads.get(uri) !== ticket) return;
  loads.delete(uri);
  if (!sources.has(uri)) return;
  sources.set(uri, source);
  publish();
}

function picturesOf(asset: Asset, source: Source): [string, Picture][] {
  if (isSound(asset) || asset.font) return [];
  if (cut.get(asset)?.source !== source) {
    const file = fileNameOf(asset);
    const pictures = asset.frames?.map((frame): [string, Picture] => [frame.name, new Picture(source, file, frame)]);
    cut.set(asset, { source, pictures: pictures ?? [[asset.id, new Picture(source, file)]] });
  }
  return cut.get(asset)!.pictures;
}

function publish(): void {
  const { project } = useDocument.getState().doc;
  const { assets = [] } = project;
  const known = sources;
  sources = new Map(assets.map(({ uri }) => [uri, known.get(uri) ?? LOADING]));
  for (const uri of sources.keys()) if (!known.has(uri)) void load(uri);
  // Loading reads only an image's size. It is decoded when it is drawn, so those past the limit are never drawn.
  const shown = new Map<string, Loaded>();
  let [pixels, room] = [0, MOST_PIXELS];
  for (const [uri, source] of sources) {
    const own = source.image ? source.image.width * source.image.height : 0;
    shown.set(uri, own > room ? LEFT_OUT : source);
    if (own <= room) room -= own;
    pixels += own;
  }
  const faults = new Map<string, string>();
  const sounds = new Map<string, AudioBuffer>();
  for (const { id, uri, frames } of assets) {
    const { image, sound, fault = image && misfitOf(frames, image) } = shown.get(uri)!;
    if (fault) faults.set(id, fault);
    if (sound) sounds.set(id, sound);
  }
  const pictures = new Map(assets.flatMap((asset) => picturesOf(asset, shown.get(asset.uri)!)));
  const fonts = fontsOf(project, (uri) => shown.get(uri)!);
  useArt.setState({ pictures: Object.assign(pictures, { fonts }), fonts, sounds, faults, pixels });
}

/** Some asset has neither loaded nor failed to. */
export const isArtLoading = (): boolean => [...sources.values()].includes(LOADING);

export const imageOf = (uri: string): HTMLImageElement | undefined => sources.get(uri)?.image;

/** The ids of the assets that could not be read at all. */
export function missingAssets(): Set<string> {
  const { assets = [] } = useDocument.getState().doc.project;
  return new Set(assets.filter(({ uri }) => sources.get(uri)?.fault).map(({ id }) => id));
}

/** The frames and fonts of a project that is not the open one, and has its art embedded. */
export async function picturesIn(project: Project): Promise<Art["pictures"]> {
  const assets = (project.assets ?? []).filter((asset) => !isSound(asset));
  const loaded = new Map(await Promise.all(assets.map(async (asset) => [asset.uri, await read(asset)] as const)));
  const pictures = new Map(assets.flatMap((asset) => picturesOf(asset, loaded.get(asset.uri)!)));
  return Object.assign(pictures, { fonts: fontsOf(project, (uri) => loaded.get(uri)!) });
}

export const faultOf = (asset: Asset, cause: string): string =>
  asset.font
    ? `Texts in ${asset.font.name} show in the built-in font. Cannot read ${fileNameOf(asset)}: ${cause}`
    : `Cannot ${isSound(asset) ? "play" : "show"} ${fileNameOf(asset)}: ${cause}`;

/** Reads a linked file again. The old one stays until then. */
export function reloadAsset(uri: string): void {
  if (sources.has(uri)) void load(uri);
}

export function loadArtOfProject(): void {
  useDocument.subscribe(({ doc: { project } }, { doc: { project: before } }) => {
    // A bitmap font is smoothed, or not, as the stage's art is.
    if (project.assets !== before.assets || project.stage?.pixelArt !== before.stage?.pixelArt) publish();
  });
}
