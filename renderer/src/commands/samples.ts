import { openDoc } from "../edits/create";
import { mayLeave, showProject } from "../files/opening";
import { idleBranches } from "../layout/rows";
import { setFolded } from "../state/folding";
import { play } from "../state/playback";
import { SAMPLES, sampleText, showWelcome } from "../state/samples";
import { useSettings } from "../state/settings";
import { showStatesView } from "../state/states-view";
import { enterTry } from "../state/try-mode";
import { setClosed, showShelf } from "../state/view";
import type { Command } from "./command";

function playSample(file: string): void {
  const doc = openDoc(sampleText(file));
  showProject(doc, file);
  setClosed(idleBranches(doc));
  showShelf(doc.project.clips[0]!.params ? "params" : "blocks");
  showStatesView(false);
  if (SAMPLES.some((sample) => sample.file === file && sample.isLive)) enterTry();
  else play();
}

/** What the editor shows when it starts with nothing to open. */
export function greet(): void {
  playSample("star-hop");
  // A newcomer should see blocks as they nest, even if the clip has opened folded.
  setFolded(["slime"], false);
  showWelcome(useSettings.getState().welcome);
}

export const SAMPLE_COMMANDS: Command[] = [
  { id: "welcome", label: "Welcome and samples…", about: "recent", run: () => showWelcome(true) },
  ...SAMPLES.map(({ file, title, about }) => ({
    id: `sample-${file}`,
    label: `Open the sample “${title}”`,
    about,
    run: async () => (await mayLeave()) && playSample(file),
  })),
];
