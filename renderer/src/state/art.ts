import type { Asset, Project } from "@actionline/core";
import { isSound } from "@actionline/core/authoring";
import { create } from "zustand";
import { baseName, pathOf } from "../edits/assets/links";
import { host } from "../host/current";
import { dataUriOf, loadImage } from "../host/images";
import { loadSound } from "../host/sounds";
import { Picture, type Source } from "../scene/picture";
import { useDocument } from "./document";

interface Art {
  /** Every frame of the project, by name. */
  pictures: ReadonlyMap<string, Picture>;
  /** By the asset's id. */
  sounds: ReadonlyMap<string, AudioBuffer>;
  /** Why an asset cannot be shown or played, by the asset's id. */
  faults: ReadonlyMap<string, string>;
}

export const useArt = create<Art>(() => ({ pictures: new Map(), sounds: new Map(), faults: new Map() }));

type Loaded = Source & { sound?: AudioBuffer };

const LOADING: Source = { image: undefined, isVector: false, fault: undefined };

/** By uri. */
let sources = new Map<string, Loaded>();
const cut = new WeakMap<Asset, { source: Source; pictures: [string, Picture][] }>();
/** The latest load of each uri. An earlier one that ends later is dropped. */
const loads = new Map<string, object>();

export const fileNameOf = ({ id, uri }: Asset): string => (uri.startsWith("data:") ? id : baseName(uri));

async function read(uri: string): Promise<Loaded> {
  try {
    const path = pathOf(uri);
    if (!uri.startsWith("data:") && (path === undefined || !host.links))
      throw new Error("it is not embedded, and cannot be read from here");
    const data =
      path === undefined
        ? uri
        : await dataUriOf(new Blob([(await host.links!.read(path)) as Uint8Array<ArrayBuffer>]), path);
    if (isSound({ id: uri, uri })) return { ...LOADING, sound: await loadSound(data) };
    return { image: await loadImage(data), isVector: /^data:image\/svg/i.test(data), fault: undefined };
  } catch (error) {
    return { ...LOADING, fault: (error as Error).message };
  }
}

async function load(uri: string): Promise<void> {
  const ticket = {};
  loads.set(uri, ticket);
  const source = await read(uri);
  if (loads.get(uri) !== ticket) return;
  loads.delete(uri);
  if (!sources.has(uri)) return;
  sources.set(uri, source);
  publish();
}

function picturesOf(asset: Asset, source: Source): [string, Picture][] {
  if (isSound(asset)) return [];
  if (cut.get(asset)?.source !== source) {
    const file = fileNameOf(asset);
    const pictures = asset.frames?.map((frame): [string, Picture] => [frame.name, new Picture(source, file, frame)]);
    cut.set(asset, { source, pictures: pictures ?? [[asset.id, new Picture(source, file)]] });
  }
  return cut.get(asset)!.pictures;
}

function publish(): void {
  const { assets = [] } = useDocument.getState().doc.project;
  const known = sources;
  sources = new Map(assets.map(({ uri }) => [uri, known.get(uri) ?? LOADING]));
  for (const uri of sources.keys()) if (!known.has(uri)) void load(uri);
  useArt.setState({
    pictures: new Map(assets.flatMap((asset) => picturesOf(asset, sources.get(asset.uri)!))),
    sounds: new Map(
      assets.flatMap(({ id, uri }) => (sources.get(uri)!.sound ? [[id, sources.get(uri)!.sound!] as const] : [])),
    ),
    faults: new Map(
      assets.flatMap(({ id, uri }) => (sources.get(uri)!.fault ? [[id, sources.get(uri)!.fault!] as const] : [])),
    ),
  });
}

/** The frames of a project that is not the open one, and has its art embedded. */
export async function picturesIn({ assets = [] }: Project): Promise<Art["pictures"]> {
  const images = assets.filter((asset) => !isSound(asset));
  return new Map((await Promise.all(images.map(async (asset) => picturesOf(asset, await read(asset.uri))))).flat());
}

export const faultOf = (asset: Asset, cause: string): string =>
  `Cannot ${isSound(asset) ? "play" : "show"} ${fileNameOf(asset)}: ${cause}`;

/** Reads a linked image or sound again. The old one stays until then. */
export function reloadAsset(uri: string): void {
  if (sources.has(uri)) void load(uri);
}

export function loadArtOfProject(): void {
  useDocument.subscribe(({ doc }, before) => doc.project.assets !== before.doc.project.assets && publish());
}
