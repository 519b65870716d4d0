import { openDoc } from "../edits/create";
import { idleBranches } from "../layout/rows";
import { play } from "../state/playback";
import { SAMPLES, sampleText, useWelcome } from "../state/samples";
import { useSettings } from "../state/settings";
import { useView } from "../state/view";
import type { Command } from "./command";
import { mayLeave, showProject } from "./files";

function playSample(file: string): void {
  const doc = openDoc(sampleText(file));
  showProject(doc, file);
  useView.setState({ folded: idleBranches(doc), shelf: doc.project.clips[0]!.params ? "params" : "blocks" });
  play();
}

/** What the editor shows when it starts with nothing to open. */
export function greet(): void {
  playSample("star-hop");
  useWelcome.setState({ isShown: useSettings.getState().welcome });
}

export const SAMPLE_COMMANDS: Command[] = [
  { id: "welcome", label: "Welcome and samples…", about: "recent", run: () => useWelcome.setState({ isShown: true }) },
  ...SAMPLES.map(({ file, title, about }) => ({
    id: `sample-${file}`,
    label: `Open the sample “${title}”`,
    about,
    run: async () => (await mayLeave()) && playSample(file),
  })),
];
