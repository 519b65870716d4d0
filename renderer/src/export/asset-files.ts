import type { Asset } from "@actionline/core";
import { extensionOf, FONT_TYPES, IMAGE_TYPES, SOUND_TYPES } from "../../../electron/bridge/files";
import { pathOf } from "../edits/assets/links";
import { host } from "../host/current";
import { decodeDataUri } from "../host/data-uri";
import { dataUriOf } from "../host/images";

const TYPES = new Map([...IMAGE_TYPES, ...SOUND_TYPES, ...FONT_TYPES]);

export async function contentsOf({ uri }: Asset): Promise<Uint8Array<ArrayBuffer>> {
  if (uri.startsWith("data:")) return decodeDataUri(uri);
  const path = pathOf(uri);
  if (path === undefined || !host.links) throw new Error("it is not embedded, and cannot be read from here");
  return new Uint8Array(await host.links.read(path));
}

export async function dataUriFor(asset: Asset): Promise<string> {
  return asset.uri.startsWith("data:") ? asset.uri : dataUriOf(new Blob([await contentsOf(asset)]), asset.uri);
}

/** One sound type goes by several names, such as audio/x-wav and audio/wave. */
export function extensionFor({ uri }: Asset): string {
  const type = uri.match(/^data:([^;,]*)/)?.[1]?.toLowerCase();
  const known = [...TYPES];
  const [extension] =
    known.find(([name, knownType]) => (type === undefined ? name === extensionOf(uri) : type === knownType)) ??
    known.findLast(([name]) => type?.includes(name)) ??
    [];
  if (!extension) throw new Error(`it is none of ${[...TYPES.keys()].join(", ")}`);
  return extension;
}
