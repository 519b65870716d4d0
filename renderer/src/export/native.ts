// What cocos2d-x and Axmol need of an export, since they read neither SVG nor WOFF2.
import type { Asset, Project } from "@actionline/core";
import { nodeIndex } from "../edits/nodes/node-tree";
import { decodeDataUri } from "../host/data-uri";

/** As scripts, since the editor's content policy allows it no other request. */
const INTER = [
  () => import("@expo-google-fonts/inter/100Thin/Inter_100Thin.ttf?inline"),
  () => import("@expo-google-fonts/inter/200ExtraLight/Inter_200ExtraLight.ttf?inline"),
  () => import("@expo-google-fonts/inter/300Light/Inter_300Light.ttf?inline"),
  () => import("@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf?inline"),
  () => import("@expo-google-fonts/inter/500Medium/Inter_500Medium.ttf?inline"),
  () => import("@expo-google-fonts/inter/600SemiBold/Inter_600SemiBold.ttf?inline"),
  () => import("@expo-google-fonts/inter/700Bold/Inter_700Bold.ttf?inline"),
  () => import("@expo-google-fonts/inter/800ExtraBold/Inter_800ExtraBold.ttf?inline"),
  () => import("@expo-google-fonts/inter/900Black/Inter_900Black.ttf?inline"),
];

/** Those of the texts in the default font, in hundreds. Other texts need one too, for the letters that their font lacks. */
export function defaultFontWeights({ nodes }: Project): number[] {
  const texts = [...nodeIndex(nodes).values()].map(({ node }) => node).filter(({ kind }) => kind === "text");
  const plain = texts.filter(({ font }) => font === undefined);
  const weights = (plain.length ? plain : texts.slice(0, 1)).map(
    ({ fontWeight = 700 }) => 100 * Math.min(9, Math.max(1, Math.round(fontWeight / 100))),
  );
  return [...new Set(weights)].sort();
}

export const defaultFontFile = async (weight: number): Promise<Uint8Array> =>
  decodeDataUri((await INTER[weight / 100 - 1]!()).default);

export const isReadNatively = ({ uri }: Asset): boolean => /^data:image\/(png|jpeg)|\.(png|jpe?g)$/i.test(uri);

export function webFontsNotice({ assets = [] }: Project): string | undefined {
  const names = assets.flatMap(({ font, uri }) =>
    font && /^data:[^,]*woff2|\.woff2$/i.test(uri) ? `“${font.name}”` : [],
  );
  if (!names.length) return undefined;
  return `cocos2d-x and Axmol cannot read WOFF2, and will show the default font for ${names.join(", ")}. Import a TTF or an OTF instead.`;
}
