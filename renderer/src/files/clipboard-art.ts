import type { Asset } from "@actionline/core";
import { baseName, pathOf } from "../edits/assets/links";
import { bySheet } from "../edits/clipboard/art";
import { patched } from "../edits/doc";
import { dataUriFor } from "../export/asset-files";
import { host } from "../host/current";

// Linked art goes on the clipboard twice: embedded, for a browser or another computer, and as its `link`.

/** Past this many characters, linked files go by their links alone, so that a copy stays quick. */
const MOST_EMBEDDED = 50e6;

/** Nodes, or blocks with their templates. */
type WithArt = { assets?: Asset[] | undefined };

type CopiedAsset = Asset & { link?: unknown };

const contentsOrNone = (asset: Asset): Promise<string | undefined> => dataUriFor(asset).catch(() => undefined);

export async function withLinksEmbedded<Copied extends WithArt>(copied: Copied): Promise<Copied> {
  const assets: CopiedAsset[] = [];
  let room = MOST_EMBEDDED;
  for (const asset of copied.assets ?? []) {
    const uri = pathOf(asset.uri) === undefined ? undefined : await contentsOrNone(asset);
    const fits = uri !== undefined && uri.length <= room;
    if (fits) room -= uri.length;
    assets.push(fits ? { ...asset, uri, link: asset.uri } : asset);
  }
  return assets.length ? { ...copied, assets } : copied;
}

const linkOf = ({ link, uri }: CopiedAsset): string => (typeof link === "string" ? link : uri);

async function canRead(uri: string): Promise<boolean> {
  const path = pathOf(uri);
  if (path === undefined || !host.links) return false;
  return host.links.read(path).then(
    () => true,
    () => false,
  );
}

/** The uri under which the project has this very file already. */
async function ownUriOf(page: CopiedAsset, own: readonly Asset[]): Promise<string | undefined> {
  const same = own.find(({ uri }) => uri === page.uri || uri === linkOf(page));
  if (same) return same.uri;
  const namesakes = own.filter(
    ({ id, uri }) => pathOf(uri) !== undefined && (id === page.id || baseName(uri) === baseName(linkOf(page))),
  );
  for (const asset of namesakes) if ((await contentsOrNone(asset)) === page.uri) return asset.uri;
  return undefined;
}

/**
 * Links to each file that this project can read, and embeds the others. A page whose sheet cannot be read is embedded
 * too: linked, it would be out of step with its frames after a repack.
 */
export async function withLinksRestored<Copied extends WithArt>(
  copied: Copied,
  own: readonly Asset[],
): Promise<Copied> {
  const assets: Asset[] = [];
  for (const pages of bySheet<CopiedAsset>(copied.assets ?? [])) {
    const { sheet } = pages[0]!;
    const isLinkable = sheet === undefined || (await canRead(sheet));
    for (const page of pages) {
      const uri =
        (await ownUriOf(page, own)) ?? (isLinkable && (await canRead(linkOf(page))) ? linkOf(page) : page.uri);
      assets.push(patched(page, { uri, link: undefined, sheet: isLinkable ? sheet : baseName(sheet) }));
    }
  }
  return { ...copied, assets };
}
