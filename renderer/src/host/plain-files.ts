// What every browser can do with files: read one that is chosen, and download one.
import { type Contents, MOST_FILE_BYTES, type OpenedFile, tooLarge } from "../../../electron/bridge/files";
import { decodeDataUri } from "./data-uri";

export async function readFile(file: File): Promise<OpenedFile> {
  if (file.size > MOST_FILE_BYTES) throw new Error(tooLarge(file.name));
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), key: undefined };
}

function choose(settings: { accept?: string; multiple?: boolean; webkitdirectory?: boolean }): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", ...settings });
    input.addEventListener("change", () => resolve([...input.files!]));
    input.addEventListener("cancel", () => resolve([]));
    input.click();
  });
}

export const chooseFiles = (accept: string, multiple = false): Promise<File[]> => choose({ accept, multiple });

/** Every file in a folder, and in the folders inside it. */
export const chooseFolderFiles = (): Promise<File[]> => choose({ webkitdirectory: true });

export const blobOf = (contents: Contents): Blob =>
  new Blob([contents as BlobPart], { type: "application/octet-stream" });

export function download(name: string, contents: Contents): void {
  const href = URL.createObjectURL(blobOf(contents));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function downloadZip(name: string, files: ReadonlyMap<string, Contents>): Promise<void> {
  const { strToU8, zipSync } = await import("fflate");
  // Images and sounds are compressed already.
  const entries = [...files].map(([file, contents]) => [
    file,
    typeof contents === "string" ? strToU8(contents) : [contents, { level: 0 }],
  ]);
  download(name, zipSync(Object.fromEntries(entries)));
}

/** The file that `actionline-editor FILE` had build/serve.mjs put in the page, once. */
export function takeLaunchFile(): OpenedFile | undefined {
  const element = document.getElementById("launch-file");
  if (!element) return undefined;
  element.remove();
  const { name, base64, error }: { name: string; base64: string; error?: string } = JSON.parse(element.textContent);
  if (error) throw new Error(error);
  return { name, key: undefined, bytes: decodeDataUri(`data:;base64,${base64}`) };
}
