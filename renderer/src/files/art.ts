import type { Asset } from "@actionline/core";
import type { Sheet } from "@actionline/core/atlas";
import { isSound } from "@actionline/core/authoring";
import { addAsset, addSheet, relinkAsset, stemOf } from "../edits/assets/assets";
import { baseName, folderOf, linkTo, pathOf, resolvePath } from "../edits/assets/links";
import { addSprite } from "../edits/create";
import type { Doc } from "../edits/doc";
import { host } from "../host/current";
import { dataUriOf, IMAGE_EXTENSIONS, imageTypeOf, loadImage, SOUND_EXTENSIONS, soundTypeOf } from "../host/images";
import { chooseFiles, readFile } from "../host/plain-files";
import { loadSound } from "../host/sounds";
import { reloadAsset, useArt } from "../state/art";
import { commit, commitNode, currentDoc } from "../state/document";
import { notify, reportFailure } from "../state/notices";
import { showImported } from "../state/view";

const ART_FILES = [...IMAGE_EXTENSIONS, ...SOUND_EXTENSIONS, ".plist", ".atlas", ".json"].join();

/** The readers are loaded only once a sheet turns up. */
const parseSheet = async (bytes: Uint8Array, name: string): Promise<Sheet> =>
  (await import("@actionline/core/atlas")).readSheet(bytes, name);

/** A link on the desktop, else the embedded data. Either way the file is known to load. */
async function uriOfAsset(file: File): Promise<string> {
  try {
    const data = await dataUriOf(file, file.name);
    await (soundTypeOf(file.name) ? loadSound(data) : loadImage(data));
    const path = await host.links?.pathOf(file);
    return path ? linkTo(path) : data;
  } catch (error) {
    throw new Error(`${file.name}: ${(error as Error).message}`);
  }
}

/** The file that a sheet or an asset means by `wanted`: of that name, or else of that name with another extension. */
function matching(files: ReadonlyMap<string, string>, wanted: string): string | undefined {
  const names = [...files.keys()].filter((name) => !!soundTypeOf(name) === isSound({ id: wanted, uri: wanted }));
  const same = (nameOf: (path: string) => string) =>
    names.find((name) => nameOf(name).toLowerCase() === nameOf(wanted).toLowerCase());
  return same(baseName) ?? same(stemOf);
}

const besideSheet =
  (sheetPath: string) =>
  (image: string): string =>
    linkTo(resolvePath(folderOf(sheetPath), image));

/** Adds images, sheets and sounds, as one undo step. A single loose image also becomes a sprite, at `spot` if given. */
export async function importArt(files: File[], spot?: { x: number; y: number }): Promise<void> {
  const media = new Map<string, string>();
  const sheets: { sheet: Sheet; name: string; path: string | undefined }[] = [];
  const failures: string[] = [];
  for (const file of files) {
    try {
      if (imageTypeOf(file.name) ?? soundTypeOf(file.name)) media.set(file.name, await uriOfAsset(file));
      else if (!/\.(plist|atlas|json|txt|xml)$/i.test(file.name))
        throw new Error(
          `${file.name}: it is not a PNG, JPEG, WebP or SVG image, a sprite sheet, or a WAV, OGG or MP3 sound`,
        );
      else
        sheets.push({
          sheet: await parseSheet((await readFile(file)).bytes, file.name),
          name: file.name,
          path: await host.links?.pathOf(file),
        });
    } catch (error) {
      failures.push((error as Error).message);
    }
  }

  const hasSounds = [...media.keys()].some(soundTypeOf);
  const known = new Set(currentDoc().project.assets?.map(({ id }) => id));
  commitNode("Import art", (before) => {
    const loose = new Map(media);
    const take = (wanted: string): string | undefined => {
      const name = matching(media, wanted);
      loose.delete(name ?? "");
      return media.get(name ?? "");
    };
    let doc: Doc = before;
    for (const { id, uri } of before.project.assets ?? []) {
      const found = useArt.getState().faults.has(id) ? take(uri.startsWith("data:") ? id : uri) : undefined;
      if (found) doc = relinkAsset(doc, id, found);
    }
    for (const { sheet, name, path } of sheets) {
      doc = addSheet(
        doc,
        sheet,
        path ? linkTo(path) : name,
        (image) => take(image) ?? (path ? besideSheet(path)(image) : image),
      );
    }
    let frame = "";
    for (const [name, uri] of loose) [doc, frame] = addAsset(doc, name, uri);
    return loose.size === 1 && files.length === 1 && !hasSounds ? addSprite(doc, frame, spot) : [doc, undefined];
  });
  const imported = currentDoc().project.assets?.find(({ id }) => !known.has(id))?.id;
  if (sheets.length || hasSounds || files.length > 1) showImported(imported);
  await refreshSheets();
  if (failures.length)
    await reportFailure(
      files.length > 1 ? "Some files could not be added" : "Could not add the file",
      failures.join("\n"),
    );
}

export const chooseArt = async (): Promise<void> => importArt(await chooseFiles(ART_FILES, true));

export async function relink(asset: Asset): Promise<void> {
  const [file] = await chooseFiles((isSound(asset) ? SOUND_EXTENSIONS : IMAGE_EXTENSIONS).join());
  const uri = file && (await uriOfAsset(file).catch((error) => reportFailure("Could not relink", error)));
  if (!uri) return;
  commit("Relink", (doc) => relinkAsset(doc, asset.id, uri));
  reloadAsset(uri);
}

/** Reads linked sheets again, all or one, since their artist may have repacked them. Reading also watches them. */
export async function refreshSheets(only?: string): Promise<void> {
  const linked = (currentDoc().project.assets ?? []).flatMap(({ sheet }) => pathOf(sheet) ?? []);
  for (const path of host.links ? new Set(linked.filter((each) => each === (only ?? each))) : []) {
    try {
      const sheet = await parseSheet(await host.links!.read(path), baseName(path));
      commit(`Reload ${baseName(path)}`, (doc) => {
        const pages = doc.project.assets?.filter((asset) => asset.sheet === linkTo(path)) ?? [];
        // A page that was relinked by hand stays so.
        const uriOf = (image: string): string =>
          pages.find(({ id, uri }) => id === stemOf(image) || stemOf(uri) === stemOf(image))?.uri ??
          besideSheet(path)(image);
        return pages.length ? addSheet(doc, sheet, linkTo(path), uriOf) : doc;
      });
    } catch (error) {
      notify(`${baseName(path)} could not be read, so its frames stay as they were. ${(error as Error).message}`, true);
    }
  }
}

export function followLinkedArt(): void {
  host.links?.onChange((path) => {
    reloadAsset(linkTo(path));
    void refreshSheets(path);
  });
}
