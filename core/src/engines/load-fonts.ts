import { type Asset, isFont, type Project, type SceneNode } from "../model/project.js";
import { bitmapFont, type Font, type Fonts, fontOf, loadFontFile } from "../scene/index.js";
import { warnOnce } from "./driver.js";

/** By hand, since a page's content security policy may forbid fetching even this. */
const bytesOfBase64Uri = (uri: string): Uint8Array =>
  Uint8Array.from(atob(uri.slice(uri.indexOf(",") + 1)), (letter) => letter.charCodeAt(0));

const textNodesIn = (nodes: readonly SceneNode[] = []): SceneNode[] =>
  nodes.flatMap((node) => [...(node.kind === "text" ? [node] : []), ...textNodesIn(node.children)]);

let addingFont: Promise<unknown> | undefined;

/** The page's own copy, or else the one in this package. Other fonts need it too, for the letters that they lack. */
async function loadDefaultFont(texts: SceneNode[]): Promise<void> {
  const sample = `0${texts.map(({ text }) => text).join("")}`;
  if (!texts.length || (await document.fonts.load(fontOf(16), sample)).length) return;
  await (addingFont ??= import("./font.js").then(
    async ({ default: inter }) =>
      document.fonts.add(
        await new FontFace("Inter Variable", bytesOfBase64Uri(inter) as BufferSource, { weight: "100 900" }).load(),
      ),
    (error: unknown) => {
      addingFont = undefined;
      throw error;
    },
  ));
}

async function fileAt(address: string): Promise<Uint8Array> {
  if (/^data:[^,]*;base64,/i.test(address)) return bytesOfBase64Uri(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

interface Sources {
  addressOf(asset: Asset): string;
  imageOf(asset: Asset): Promise<HTMLImageElement>;
}

/** Text is drawn once, so its fonts must be there first. One that fails is left out with a warning, and its texts fall back. */
export async function loadFonts({ version, stage, nodes, assets = [] }: Project, sources: Sources): Promise<Fonts> {
  const texts = textNodesIn(nodes);
  const all = version > 1 ? assets.filter(isFont) : [];
  const names = new Set([...all.map(({ font }) => font!.name), ...texts.flatMap(({ font }) => font ?? [])]);
  const fonts = new Map<string, Font>();
  async function load(name: string): Promise<void> {
    const pages = all.filter(({ font }) => font!.name === name);
    const address = pages[0] && !pages[0].font!.size ? sources.addressOf(pages[0]) : undefined;
    try {
      if (!pages.length) throw new Error("it is not among the assets");
      const withImage = async (page: Asset) => ({ font: page.font!, image: await sources.imageOf(page) });
      fonts.set(
        name,
        address
          ? await loadFontFile(await fileAt(address))
          : bitmapFont(await Promise.all(pages.map(withImage)), !stage?.pixelArt),
      );
    } catch (error) {
      const where = address && !address.startsWith("data:") ? ` (${address})` : "";
      const cause = (error as Error).message;
      warnOnce(`the font ${JSON.stringify(name)}${where} is replaced by the default one: ${cause}`);
    }
  }
  await Promise.all([loadDefaultFont(texts), ...(version > 1 ? [...names].map(load) : [])]);
  return fonts;
}
