import { type Asset, type AssetManager, assetManager, JsonAsset, path } from "cc";
import { loadProject } from "../../format/load.js";
import { isSound, type Names, type Project } from "../../model/project.js";
import { type LoadedExport, type LoadOptions, loadExport as loadFromPage } from "../load.js";

type Bundle = AssetManager.Bundle;

export interface CreatorLoadOptions extends LoadOptions {
  /** Such as `resources`. The source is then the export's path in it. */
  bundle?: Bundle;
}

/** Creator's native builds and mini games imitate a page, but only as far as the engine itself needs one. */
function checkPlatform(): void {
  const page: Partial<Document> = globalThis.document ?? {};
  const context = page.createElement?.("canvas").getContext("2d");
  const needed = {
    "a 2D canvas that draws images": context?.drawImage,
    "web fonts": page.fonts?.check,
    "an address for the page": page.baseURI,
  };
  const lacking = Object.entries(needed).flatMap(([name, found]) => (found ? [] : [name]));
  if (lacking.length)
    throw new Error(
      `scenes are built only in a browser, and this platform lacks ${lacking.join(", ")}. ` +
        'Make the nodes in Creator, and animate them with bindClip, bindAnimator or the component without "Build Scene"',
    );
}

const loadFrom = <Kind extends Asset>(bundle: Bundle, place: string, kind: new () => Kind): Promise<Kind> =>
  new Promise((resolve, reject) =>
    bundle.load(place, kind, (error, asset) => (error ? reject(error) : resolve(asset))),
  );

/** A bundle knows a file by its path without the extension, which an export and its atlas may share. */
async function addressIn(bundle: Bundle, file: string): Promise<string | undefined> {
  const place = file.replace(/\.[^./]+$/, "");
  const extension = path.extname(file).toLowerCase();
  const infos = bundle.getDirWithPath(place).filter((info) => info.path === place && info.ctor !== JsonAsset);
  const assets = await Promise.all(infos.map(({ ctor }) => loadFrom(bundle, place, ctor)));
  const addresses = assets.map(({ nativeUrl }) => nativeUrl).filter(Boolean);
  const address = addresses.find((each) => each.toLowerCase().endsWith(extension)) ?? addresses[0];
  return address && new URL(address, document.baseURI).href;
}

/** The path that `uri` names, counted from the folder of the file at `place`. */
function pathFrom(place: string, uri: string): string {
  const names = place.split("/").slice(0, -1);
  for (const name of uri.split(/[\\/]/)) {
    if (name === ".." && names.length) names.pop();
    else if (name !== ".") names.push(name);
  }
  return names.join("/");
}

/** A build renames every file, so the paths in an export become the addresses of what Creator made of them. */
async function withAddresses(project: Project, { uuid }: JsonAsset): Promise<Project> {
  const placeIn = (bundle: Bundle) => (bundle.getAssetInfo(uuid) as { path?: string } | null)?.path;
  const bundle = assetManager.bundles.find((each) => placeIn(each) !== undefined);
  const assets = (project.assets ?? []).map(async (asset) => {
    if (/^[a-z][a-z\d+.-]+:/i.test(asset.uri)) return asset;
    const file = bundle && pathFrom(placeIn(bundle)!, asset.uri);
    const uri = file && (await addressIn(bundle, file));
    if (uri) return { ...asset, uri };
    if (isSound(asset)) return asset;
    throw new Error(
      bundle
        ? `${JSON.stringify(file)} is not in the bundle ${JSON.stringify(bundle.name)}`
        : `it needs ${JSON.stringify(asset.uri)}: put its folder in "resources" or another bundle, or export it as one file`,
    );
  });
  return project.assets ? { ...project, assets: await Promise.all(assets) } : project;
}

/** Puts the name of the file before the message of what `load` throws. */
export async function naming<Result>(name: string, load: () => Promise<Result> | Result): Promise<Result> {
  try {
    return await load();
  } catch (error) {
    throw Object.defineProperty(error, "message", { value: `${name}: ${(error as Error).message}` });
  }
}

/**
 * Loads an export and its images. `source` is a JsonAsset, a path in `options.bundle`, an address, or the export's text
 * or parsed JSON. It rejects with an error that names the file and the cause, and on a platform that is no browser.
 */
export async function loadExport<N extends Names = Names>(
  source: JsonAsset | string | URL | object,
  { bundle, ...options }: CreatorLoadOptions = {},
): Promise<LoadedExport<N>> {
  checkPlatform();
  const place = bundle && typeof source === "string" ? source.replace(/\.json$/, "") : undefined;
  if (place === undefined && !(source instanceof JsonAsset)) return loadFromPage(source, options);
  return naming(place ?? (source as JsonAsset).name, async () => {
    const file = source instanceof JsonAsset ? source : await loadFrom(bundle!, place!, JsonAsset);
    const project = loadProject(file.json ?? {});
    return loadFromPage<N>(options.base ? project : await withAddresses(project, file), options);
  });
}
