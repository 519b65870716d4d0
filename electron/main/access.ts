// Which files the open project may read: those it lists or the user picked, and outside its folder only after asking.
import { lstat, readlink, realpath } from "node:fs/promises";
import { dirname, join, relative, resolve, sep } from "node:path";
import { decodeText } from "@actionline/core/authoring";
import { extensionOf, isMediaFile } from "../bridge/files";
import { ask } from "./dialogs";
import { unlessMissing } from "./disk";
import { isPath, isText, listOf, shaped } from "./guards";

export interface Rights {
  /** The assets that may be asked for. */
  listed: string[];
  /** The folders and files that need no question. */
  trusted: string[];
}

export const isRights = shaped<Rights>({ listed: listOf(isPath), trusted: listOf(isPath) });

const SHEET_EXTENSIONS = ["plist", "atlas", "json", "txt", "xml", "fnt"];
const MOST_LINKS = 32;
const MOST_FOLDERS_SHOWN = 8;

const isSheet = (path: string): boolean => SHEET_EXTENSIONS.includes(extensionOf(path));

/** The server and share of a network path. Windows sends the user's credentials to any server that a path names. */
const shareOf = (path: string): string | undefined =>
  path
    .replaceAll("\\", "/")
    .toLowerCase()
    .match(/^\/\/[^/]*\/?[^/]*/)?.[0];

/** Only Windows keeps the two slashes of a share when it resolves a path. */
const resolved = (folder: string, path: string): string =>
  shareOf(path) && process.platform !== "win32" ? path : resolve(folder, path);

function contains(outer: string, path: string): boolean {
  const fold = (text: string): string => (process.platform === "win32" ? text.toLowerCase() : text);
  return fold(path + sep).startsWith(fold(outer.endsWith(sep) ? outer : outer + sep));
}

const withRealPath = async (path: string): Promise<string[]> => [path, await realpath(path).catch(() => path)];

/** The list that these keys lead to in a JSON file. */
function listIn(bytes: Uint8Array, ...keys: string[]): unknown[] {
  try {
    return [keys.reduce((owner, key) => owner[key], JSON.parse(decodeText(bytes)))].flat();
  } catch {
    // The page says what is wrong with the file.
    return [];
  }
}

/** What a project's file brings with it. */
export async function rightsOf(path: string, bytes: Uint8Array): Promise<Rights> {
  const folder = dirname(path);
  const listed = listIn(bytes, "assets")
    .flatMap((asset) => [Object(asset).uri, Object(asset).sheet])
    .filter(isText)
    .filter((uri) => !/^[a-z][a-z\d+.-]+:/i.test(uri) && !uri.includes("\0"))
    .map((uri) => resolved(folder, uri.replaceAll("\\", "/")));
  return { listed, trusted: await withRealPath(folder) };
}

/** The outermost symbolic link on the way to `path`. Nothing behind it is touched. */
async function firstLink(path: string): Promise<string | undefined> {
  if (dirname(path) === path) return undefined;
  const outer = await firstLink(dirname(path));
  return outer ?? ((await lstat(path).catch(unlessMissing))?.isSymbolicLink() ? path : undefined);
}

export class Access {
  readonly #listed = new Set<string>();
  readonly #trusted = new Set<string>();
  #refused = false;
  #lastQuestion: Promise<unknown> = Promise.resolve();

  get rights(): Rights {
    return { listed: [...this.#listed], trusted: [...this.#trusted] };
  }

  add({ listed, trusted }: Rights): void {
    for (const path of listed) this.#listed.add(path);
    for (const path of trusted) this.#trusted.add(path);
  }

  /** A sheet brings the images beside it. */
  async addPicked(path: string): Promise<void> {
    const beside = isSheet(path) ? await withRealPath(dirname(path)) : [];
    this.add({ listed: [path], trusted: [...(await withRealPath(path)), ...beside] });
  }

  /** A sheet brings the packs that it links to, if they are in its folder. */
  addPacksOf(path: string, bytes: Uint8Array): void {
    if (extensionOf(path) !== "json") return;
    const folder = dirname(resolved("", path));
    for (const written of listIn(bytes, "meta", "related_multi_packs").filter(isText)) {
      const pack = resolved(folder, written.replaceAll("\\", "/"));
      if (extensionOf(pack) === "json" && contains(folder, pack)) this.#listed.add(pack);
    }
  }

  /** Throws unless the page may read this. Gives where it really is. The disk is touched only after any question. */
  async reach(asked: string): Promise<string> {
    if (!isMediaFile(asked) && !isSheet(asked))
      throw new Error("it is not an image, a sound, a font or a sprite sheet");
    let path = resolved("", asked);
    this.#refuseShare(path);
    if (!this.#isAsset(path)) {
      // A link pasted from another project, or a sheet's page in another folder.
      const isAllowed = isMediaFile(path) && (await this.#agree(path, () => this.#isAsset(path)));
      if (!isAllowed) throw new Error("it is not one of this project’s assets");
    }
    for (let links = 0; links < MOST_LINKS; links++) {
      this.#refuseShare(path);
      if (!(await this.#agree(path, () => !!this.#rootOf(path)))) throw new Error("it is outside the project’s folder");
      const link = await firstLink(path);
      if (!link) return path;
      const target = resolve(dirname(link), await readlink(link));
      const moved = (inner: string): string => join(target, relative(link, inner));
      // A link above a trusted folder, such as /tmp on macOS, leads to that same folder.
      const root = this.#rootOf(path)!;
      if (contains(link, root) && !this.#isOnOtherShare(target)) this.#trusted.add(moved(root));
      path = moved(path);
    }
    throw new Error("its symbolic links go round in a circle");
  }

  #rootOf(path: string): string | undefined {
    return [...this.#trusted].find((root) => contains(root, path));
  }

  /** A share on which the user has picked something is no news to the network. */
  #isOnOtherShare(path: string): boolean {
    return !!shareOf(path) && ![...this.#trusted].some((root) => shareOf(root) === shareOf(path));
  }

  #refuseShare(path: string): void {
    if (this.#isOnOtherShare(path))
      throw new Error("it is on a network share, which a project may not reach by itself");
  }

  /** A repacked sheet may have new pages, which the project does not list yet. */
  #isAsset(path: string): boolean {
    if (this.#listed.has(path)) return true;
    return isMediaFile(path) && [...this.#listed].some((each) => isSheet(each) && contains(dirname(each), path));
  }

  /** Asks, unless `isSettled`. One question covers all the listed folders, and a refusal holds for the project. */
  async #agree(path: string, isSettled: () => boolean): Promise<boolean> {
    if (isSettled()) return true;
    const agreed = this.#lastQuestion.then(async () => {
      if (isSettled() || this.#refused) return isSettled();
      const outside = [...this.#listed].filter((each) => !this.#isOnOtherShare(each) && !this.#rootOf(each));
      const folders = [...new Set([path, ...outside].map(dirname))].slice(0, MOST_FOLDERS_SHOWN);
      const choice = await ask({
        title: this.#rootOf(path)
          ? "This project asks for a file that it does not list. Read it?"
          : "This project uses files from outside its folder. Read them?",
        detail: this.#rootOf(path) ? path : folders.join("\n"),
        choices: ["Read", "Cancel"],
      });
      this.#refused = choice !== "Read";
      if (!this.#refused) this.add({ listed: [path], trusted: this.#rootOf(path) ? [] : folders });
      return !this.#refused;
    });
    this.#lastQuestion = agreed.catch(() => {});
    return agreed;
  }
}
