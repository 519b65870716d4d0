import { LIMITS } from "@actionline/core/authoring";
import { MOST_PIXELS, megapixels } from "../edits/assets/fit";
import { embeddedSizeOf, MOST_EMBEDDED_CHARACTERS, megabytes, partsOf } from "../edits/size";
import { useArt } from "../state/art";
import { currentDoc } from "../state/document";
import { onWorkChanged, showFileNotice, useFile } from "../state/file";

/** The share of a limit from which it is warned of. */
const NEAR = 0.8;

/** By the limit that each is about. */
function warnings(): Map<string, string> {
  const { project } = currentDoc();
  const [embedded, { pixels }] = [embeddedSizeOf(project), useArt.getState()];
  const art = `Art and sounds take ${megabytes(embedded)}`;
  const found = new Map<string, string>();
  if (embedded > NEAR * MOST_EMBEDDED_CHARACTERS)
    found.set("project", `${art} of the ${megabytes(MOST_EMBEDDED_CHARACTERS)} that a project can hold.`);
  else if (embedded > NEAR * LIMITS.fileCharacters) {
    const most = megabytes(LIMITS.fileCharacters);
    found.set("game", `${art}. The project saves and opens, but past ${most} it exports for a game only as a folder.`);
  }
  if (pixels > NEAR * MOST_PIXELS)
    found.set(
      "pixels",
      `The images have ${megapixels(pixels)}, and the editor shows up to ${megapixels(MOST_PIXELS)}.`,
    );
  if (partsOf(project) > NEAR * LIMITS.parts)
    found.set("parts", "The project has nearly as many blocks, nodes and frames as a file can hold.");
  return found;
}

/** Warns once as a project comes near a limit, and again only if it has been clear of it in between. */
export function warnNearLimits(): void {
  let said = { serial: 0, limits: new Map<string, string>() };
  let isDue = false;
  function check(): void {
    isDue = false;
    const { serial, notice = "" } = useFile.getState();
    const [old, limits] = [serial === said.serial ? said.limits : new Map<string, string>(), warnings()];
    const isNews = [...limits.keys()].some((limit) => !old.has(limit));
    const isShown = [...old.values()].some((text) => notice.includes(text));
    said = { serial, limits };
    if (!isNews && !isShown) return;
    // The bar may also be saying that work was restored.
    const rest = [...old.values()].reduce((text, each) => text.replace(each, ""), notice);
    const text = [rest.trim(), ...limits.values()].join(" ").trim();
    if (text !== notice) showFileNotice(text);
  }
  function checkSoon(): void {
    // The file and the document change one after the other.
    if (!isDue) queueMicrotask(check);
    isDue = true;
  }
  onWorkChanged(checkSoon);
  useArt.subscribe(checkSoon);
}
