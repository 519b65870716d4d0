import type { Asset } from "@actionline/core";
import { extensionOf, IMAGE_TYPES, SOUND_TYPES } from "../../../electron/bridge/files";
import { pathOf } from "../edits/links";
import { host } from "../host/current";
import { dataUriOf } from "../host/images";

const TYPES = new Map([...IMAGE_TYPES, ...SOUND_TYPES]);

/** By hand, since the page may fetch nothing, not even this. */
function decodeDataUri(uri: string): Uint8Array<ArrayBuffer> {
  const comma = uri.indexOf(",");
  const text = uri.slice(comma + 1);
  if (/;base64$/i.test(uri.slice(0, comma))) {
    const letters = atob(decodeURIComponent(text));
    return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  }
  const encoder = new TextEncoder();
  const parts = text.split(/%([\da-f]{2})/i);
  return new Uint8Array(parts.flatMap((part, at) => (at % 2 ? Number.parseInt(part, 16) : [...encoder.encode(part)])));
}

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
  const [extension] =
    [...TYPES].find(([known, knownType]) =>
      type === undefined ? known === extensionOf(uri) : type === knownType || type.includes(known),
    ) ?? [];
  if (!extension) throw new Error(`it is none of ${[...TYPES.keys()].join(", ")}`);
  return extension;
}
