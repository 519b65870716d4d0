import type { Asset } from "@actionline/core";
import { assetsOf, relinkAsset } from "../edits/assets/assets";
import { MOST_PIXELS, misfitOf, PAST_MOST_PIXELS, type Size, sizeText } from "../edits/assets/fit";
import { type Clash, importDrop, type MediaKind, mediaKindNamed, mediaKindOf } from "../edits/assets/import";
import { linkTo } from "../edits/assets/links";
import { addSprite } from "../edits/create";
import type { Doc } from "../edits/doc";
import { messageOf } from "../edits/message";
import { withTemplateArt } from "../edits/nodes/templates";
import { embeddedSizeOf, MOST_EMBEDDED_CHARACTERS, megabytes } from "../edits/size";
import { host } from "../host/current";
import { FONT_EXTENSIONS, IMAGE_EXTENSIONS, SOUND_EXTENSIONS } from "../host/images";
import { chooseFiles } from "../host/plain-files";
import { fileNameOf, imageOf, missingAssets, reloadAsset } from "../state/art";
import { commit, commitNode, currentDoc } from "../state/document";
import { useFile } from "../state/file";
import { notify, reportFailure } from "../state/notices";
import { noteSheet } from "../state/sheets";
import { showImported } from "../state/view";
import { importEmitters } from "./emitters";
import { choose, listed } from "./questions";
import { type ReadDrop, type ReadMedia, readDrop, readMedia } from "./read-art";
import { refreshSheets, reportSkipped } from "./sheets";

const EXTENSIONS: Record<MediaKind, string[]> = {
  "an image": IMAGE_EXTENSIONS,
  "a sound": SOUND_EXTENSIONS,
  "a font": FONT_EXTENSIONS,
};

const ART_FILES = [...Object.values(EXTENSIONS).flat(), ".plist", ".atlas", ".json", ".fnt", ".xml"].join();

const sizeAmong = (media: ReadMedia[], uri: string): Size | undefined =>
  media.find((file) => file.uri === uri)?.size ?? imageOf(uri);

function pixelsOf(doc: Doc, media: ReadMedia[]): number {
  const sizes = [...new Set(assetsOf(doc).map(({ uri }) => uri))].flatMap((uri) => sizeAmong(media, uri) ?? []);
  return sizes.reduce((sum, { width, height }) => sum + width * height, 0);
}

/** The limit that the open project would pass by becoming `doc`, with the files `media` in it. */
function limitPassed(doc: Doc, media: ReadMedia[]): string | undefined {
  const before = currentDoc();
  if (pixelsOf(doc, media) > Math.max(MOST_PIXELS, pixelsOf(before, []))) return PAST_MOST_PIXELS;
  return embeddedSizeOf(doc.project) > Math.max(MOST_EMBEDDED_CHARACTERS, embeddedSizeOf(before.project))
    ? `with it, the project’s art and sounds are past the limit of ${megabytes(MOST_EMBEDDED_CHARACTERS)} together`
    : undefined;
}

/** Leaves out the last files until the rest fit. */
function withinLimits(drop: ReadDrop, replaces: boolean): ReadDrop {
  const [media, failures] = [[...drop.media], [...drop.failures]];
  while (media.length) {
    const limit = limitPassed(importDrop(currentDoc(), { ...drop, media }, missingAssets(), replaces).doc, media);
    if (!limit) break;
    failures.push(`${media.pop()!.name}: ${limit}`);
  }
  return { ...drop, media, failures };
}

/** Asks before a sheet that is in the project gets an image that is too small for it. */
async function acceptsMisfits(doc: Doc, media: ReadMedia[]): Promise<boolean> {
  const before = new Map(assetsOf(currentDoc()).map((asset) => [asset.id, asset]));
  const misfits = assetsOf(doc).flatMap((asset) => {
    const size = (before.get(asset.id) ?? asset) !== asset && sizeAmong(media, asset.uri);
    const misfit = size && misfitOf(asset.frames, size);
    return misfit ? `${fileNameOf(asset)}: ${misfit}.` : [];
  });
  if (!misfits.length) return true;
  const title = "The image is too small for its sheet.";
  return (await choose({ title, detail: listed(misfits), choices: ["Cancel", "Use it anyway"] })) !== "Cancel";
}

function askAbout(clashes: Clash[]): Promise<string> {
  const [one] = clashes.length === 1 ? clashes : [];
  const lost = clashes.flatMap((clash) => clash.lost);
  const lines = [
    !one && listed(clashes.map(({ name }) => name)),
    `Replace changes whatever uses ${one ? "it" : "them"}. Keep both adds the new ${one ? "one" : "ones"} under another name.`,
    lost.length > 0 && `Replacing also removes these frames: ${listed(lost, ", ")}.`,
  ];
  return choose({
    title: `The project already has ${one ? `a different ${one.name}` : "different files of these names"}.`,
    detail: lines.filter(Boolean).join("\n\n"),
    choices: ["Keep both", "Replace", "Cancel"],
  });
}

/**
 * Adds images, sheets, sounds and fonts, as one undo step. A single loose image also becomes the art of the `template`
 * that it was dropped on, or else a sprite, at `spot` if given.
 */
export async function importArt(dropped: File[], spot?: { x: number; y: number }, template?: string): Promise<void> {
  const files = await importEmitters(dropped, spot);
  if (!files.length) return;
  const { serial } = useFile.getState();
  const read = await readDrop(files);
  const { clashes } = importDrop(currentDoc(), read, missingAssets(), false);
  const choice = clashes.length ? await askAbout(clashes) : undefined;
  if (choice === "Cancel") return;
  const drop = withinLimits(read, choice === "Replace");
  const added = () => importDrop(currentDoc(), drop, missingAssets(), choice === "Replace");
  if (!(await acceptsMisfits(added().doc, drop.media)) || useFile.getState().serial !== serial) return;

  const [before, { doc, loose, sheets }] = [currentDoc(), added()];
  const known = new Set(assetsOf(before).map(({ id }) => id));
  const isOneImage = files.length === 1 && !!drop.media[0]?.size;
  // A second image of one name is seldom meant as a new sprite, unless it was dropped on the stage.
  const sprite = isOneImage && (spot || template !== undefined || !choice) ? loose[0] : undefined;
  if (sprite !== undefined && template !== undefined)
    commit("Change the template’s art", () => withTemplateArt(doc, template, sprite));
  else commitNode("Import art", () => (sprite === undefined ? [doc, undefined] : addSprite(doc, sprite, spot)));
  const fresh = assetsOf(currentDoc()).find(({ id }) => !known.has(id))?.id;
  const isUsable = drop.media.length + drop.sheets.length + drop.bitmapFonts.length > 0;
  if (isUsable && sprite === undefined && (!isOneImage || fresh !== undefined)) showImported(fresh);
  if (isUsable && currentDoc() === before && !drop.failures.length)
    notify(`The project already has ${files.length > 1 ? "these files" : files[0]!.name}`);
  else if (choice === "Replace")
    notify(
      `Replaced ${listed(
        clashes.map(({ name }) => name),
        ", ",
      )}`,
    );
  for (const { id, file, reading } of sheets) noteSheet(id, file, reading);
  reportSkipped(sheets);
  await refreshSheets();
  if (drop.failures.length)
    await reportFailure(
      files.length > 1 ? "Some files could not be added" : "Could not add the file",
      listed(drop.failures),
    );
}

export const chooseArt = async (): Promise<void> => importArt(await chooseFiles(ART_FILES, true));

export async function relink(asset: Asset): Promise<void> {
  const [file] = await chooseFiles(EXTENSIONS[mediaKindOf(asset)].join());
  if (!file) return;
  try {
    const media = await readMedia(file);
    const { uri, size } = media;
    if (mediaKindNamed(file.name) !== mediaKindOf(asset)) throw new Error(`it is not ${mediaKindOf(asset)}`);
    const relinked = (doc: Doc): Doc => relinkAsset(doc, asset.id, uri);
    const limit = limitPassed(relinked(currentDoc()), [media]);
    if (limit) throw new Error(limit);
    const old = imageOf(asset.uri);
    if (!(await acceptsMisfits(relinked(currentDoc()), [media])) || !commit("Relink", relinked)) return;
    reloadAsset(uri);
    if (old && size && sizeText(old) !== sizeText(size))
      notify(`${file.name} is ${sizeText(size)}. The image before it was ${sizeText(old)}.`);
  } catch (error) {
    await reportFailure("Could not relink", `${file.name}: ${messageOf(error)}`);
  }
}

export function followLinkedArt(): void {
  host.links?.onChange((path) => {
    reloadAsset(linkTo(path));
    void refreshSheets(path);
  });
}
