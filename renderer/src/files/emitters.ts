// Particle files among dropped art.
import type { Emitter } from "@actionline/core/atlas";
import { addEmitter, type EmitterFile } from "../edits/assets/add-emitter";
import { assetsOf, stemOf } from "../edits/assets/assets";
import type { MediaFile } from "../edits/assets/import";
import { messageOf } from "../edits/message";
import { readFile } from "../host/plain-files";
import { commitNode, currentDoc } from "../state/document";
import { useFile } from "../state/file";
import { reportFailure } from "../state/notices";
import { listed } from "./questions";
import { failureOf, readMedia } from "./read-art";

/** As in the engine, an image file comes before the embedded one. The project's own art is the last resort. */
async function textureFor(
  { textureName, texture }: Emitter,
  fileName: string,
  beside: File | undefined,
): Promise<MediaFile | undefined> {
  const stem = stemOf(textureName ?? fileName);
  const file = beside ?? (texture && new File([texture.bytes as BlobPart], `${stem}.${texture.type}`));
  if (file) return readMedia(file);
  const own = assetsOf(currentDoc()).find(({ id, frames }) => id === stem && !frames);
  return own && textureName ? { name: textureName, uri: own.uri } : undefined;
}

/** Adds the particle files, as one undo step, and gives back the files that are neither those nor their images. */
export async function importEmitters(files: File[], spot?: { x: number; y: number }): Promise<File[]> {
  const lists = files.filter(({ name }) => /\.plist$/i.test(name));
  if (!lists.length) return files;
  const { serial } = useFile.getState();
  const { readEmitter } = await import("@actionline/core/atlas");
  const [read, taken, failures, warnings] = [[] as EmitterFile[], new Set<File>(), [] as string[], [] as string[]];
  for (const file of lists) {
    const { name } = file;
    try {
      const emitter = readEmitter((await readFile(file)).bytes, name);
      if (!emitter) continue;
      const { textureName } = emitter;
      const beside = files.find((each) => each.name.toLowerCase() === textureName?.toLowerCase());
      const texture = await textureFor(emitter, name, beside).catch((error) => {
        warnings.push(`${name}: its image cannot be used: ${messageOf(error)}.`);
        return undefined;
      });
      if (beside) taken.add(beside);
      read.push({ name, emitter, texture });
      warnings.push(...emitter.warnings.map((warning) => `${name}: ${warning}.`));
      if (!texture)
        warnings.push(
          `${name}: a soft dot stands in for its image. Drop ${textureName ?? "one"} along with it to use that.`,
        );
    } catch (error) {
      failures.push(failureOf(file, error));
    }
    taken.add(file);
  }
  if (useFile.getState().serial !== serial) return [];
  if (read.length)
    commitNode("Import particles", (start) =>
      read.reduce(([doc], file) => addEmitter(doc, file, spot), [start, ""] as ReturnType<typeof addEmitter>),
    );
  if (failures.length) await reportFailure("Could not add the file", listed(failures));
  if (warnings.length) await reportFailure("The particles differ from the engine’s", listed(warnings));
  return files.filter((file) => !taken.has(file));
}
