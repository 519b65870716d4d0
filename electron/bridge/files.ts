// What both hosts know about files.

export const FILE_TYPES = {
  project: { name: "Actionline project", extension: "actionline", mime: "application/x-actionline" },
  json: { name: "Action graph", extension: "json", mime: "application/json" },
  dts: { name: "TypeScript declarations", extension: "ts", mime: "text/x-typescript" },
  gif: { name: "GIF animation", extension: "gif", mime: "image/gif" },
  webm: { name: "WebM video", extension: "webm", mime: "video/webm" },
  mp4: { name: "MP4 video", extension: "mp4", mime: "video/mp4" },
  png: { name: "PNG image", extension: "png", mime: "image/png" },
  zip: { name: "ZIP archive", extension: "zip", mime: "application/zip" },
  csv: { name: "Table of translations", extension: "csv", mime: "text/csv" },
  cpp: { name: "C++ source", extension: "cpp", mime: "text/x-c++src" },
  lua: { name: "Lua source", extension: "lua", mime: "text/x-lua" },
  js: { name: "JavaScript source", extension: "js", mime: "text/javascript" },
  ts: { name: "TypeScript source", extension: "ts", mime: "text/x-typescript" },
} as const;

export type FileKind = keyof typeof FILE_TYPES;

export type ExportKind = Exclude<FileKind, "project">;

/** An export is a valid project too. */
export const OPENED_EXTENSIONS: string[] = [FILE_TYPES.project.extension, FILE_TYPES.json.extension];

export const IMAGE_TYPES = new Map([
  ["png", "image/png"],
  ["jpg", "image/jpeg"],
  ["jpeg", "image/jpeg"],
  ["webp", "image/webp"],
  ["svg", "image/svg+xml"],
]);

export const SOUND_TYPES = new Map([
  ["wav", "audio/wav"],
  ["ogg", "audio/ogg"],
  ["mp3", "audio/mpeg"],
]);

export const FONT_TYPES = new Map(["ttf", "otf", "woff", "woff2"].map((extension) => [extension, `font/${extension}`]));

/** Just over the longest text that Chromium can hold, and so over any project that an editor has saved. */
export const MOST_FILE_BYTES = 540e6;

export const MOST_ART_BYTES = 20e6;

export const MOST_RECENT_FILES = 10;

export const tooLarge = (name: string): string => `${name} is past the limit of ${MOST_FILE_BYTES / 1e6} MB.`;

export const EXPORT_OVER_PROJECT = "That is the project’s own file. Export under another name.";

export const extensionOf = (name: string): string => name.match(/\.([^./\\]+)$/)?.[1]?.toLowerCase() ?? "";

/** An image, a sound or a font. */
export const isMediaFile = (name: string): boolean =>
  [IMAGE_TYPES, SOUND_TYPES, FONT_TYPES].some((types) => types.has(extensionOf(name)));

/** File systems allow 255. */
const MOST_NAME_BYTES = 200;

function shortened(name: string): string {
  const encoder = new TextEncoder();
  if (encoder.encode(name).length <= MOST_NAME_BYTES) return name;
  const ending = name.match(/(\.d)?\.\w{1,10}$/)?.[0] ?? "_";
  const { read } = encoder.encodeInto(name, new Uint8Array(MOST_NAME_BYTES - ending.length));
  return name.slice(0, read) + ending;
}

/** Hidden files, and the devices of Windows. */
const NEEDS_PREFIX = /^([. ]|$|(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$))/i;

/** Any text as the name of one file that Windows, macOS and Linux all accept. It keeps its extension. */
export function safeFileName(text: string): string {
  const name = shortened(text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}<>:"/\\|?*]|[. ]$/gu, "_"));
  return NEEDS_PREFIX.test(name) ? shortened(`_${name}`) : name;
}

/** Whether a file of this name may be written into an export's folder. */
export const isExportName = (name: string): boolean =>
  name === safeFileName(name) &&
  (isMediaFile(name) ||
    Object.entries(FILE_TYPES).some(([kind, { extension }]) => kind !== "project" && extension === extensionOf(name)));

/** Stands for a file's contents. Times and sizes would miss some changes, and report a checkout of the same text. */
export async function stampOf(bytes: Uint8Array): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>);
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
}

export type Contents = string | Uint8Array;

/** A file or a folder that the user picked. */
export interface Place {
  name: string;
  /** What the host knows it by. The page can write to nothing else. Without a key, writing is a download. */
  key: string | undefined;
  /** On the desktop, the folder that is written in, with "/" between its parts. Paths to art are relative to this. */
  folder?: string | undefined;
}

/** The export that every save of a project repeats. */
export interface StandingExport {
  place: Place;
  isFolder: boolean;
  /** The page's own, as it gave them. */
  settings: string;
}

export interface OpenedFile extends Place {
  bytes: Uint8Array;
}

export interface RecentFile {
  id: string;
  name: string;
  folder?: string | undefined;
}

/** Unsaved work, kept in case the editor is never closed properly. */
export interface RecoveryCopy {
  title: string;
  /** The project as JSON, with its links as they are while it is open. */
  text: string;
  clipIndex: number;
  /** When it was made, in milliseconds since 1970. */
  time: number;
  /** The stamp of the file that the work is based on. */
  stamp: string | undefined;
}

export interface Recovered extends RecoveryCopy {
  id: string;
  place: Place | undefined;
  /** How many more copies wait. */
  others: number;
}
