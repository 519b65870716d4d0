import { quote } from "../../model/fault.js";
import { isFont, type Project } from "../../model/project.js";
import { hasTextBox } from "../../model/text.js";
import { Glyphs } from "../../scene/text/glyphs.js";
import { nodesIn } from "../authoring/walk.js";
import type { CheckedFont, CheckedFonts } from "../lint/font-checks.js";
import { contentsOf, type LinkFault } from "./links.js";

/** A project's fonts as the checks of its texts need them, and a fault for each file that is not a font after all. */
export async function fontsOf(project: Project, projectPath: string): Promise<[CheckedFonts, LinkFault[]]> {
  const { version, nodes, assets = [], translations } = project;
  const [own, faults] = [new Map<string, CheckedFont>(), [] as LinkFault[]];
  // Loading the reader takes longer than checking most files.
  if (version < 2 || !(translations || assets.some(isFont) || nodesIn(nodes).some(hasTextBox)))
    return [{ builtIn: { width: () => 0 }, own }, faults];
  const { readFontFile } = await import("../fonts/font-file.js");
  const { default: inter } = await import("../../engines/font.js");
  const builtIn = readFontFile(contentsOf({ id: "", uri: inter }, projectPath)!);
  for (const [index, asset] of assets.entries()) {
    if (!isFont(asset) || own.has(asset.font!.name)) continue;
    const { name, size } = asset.font!;
    if (size) {
      const pages = assets.flatMap(({ font }) => (font?.name === name ? font : []));
      own.set(name, new Glyphs(pages, builtIn));
      continue;
    }
    try {
      const bytes = contentsOf(asset, projectPath);
      if (bytes) own.set(name, readFontFile(bytes, builtIn));
    } catch (error) {
      const message = `the font ${quote(name)} cannot be used: ${(error as Error).message}`;
      faults.push({ code: "damaged-file", path: `$.assets[${index}].uri`, message });
    }
  }
  return [{ builtIn, own }, faults];
}
