import sampleText from "../../../assets/samples/star-hop.actionline?raw";
import { openDoc } from "../edits/create";
import { play } from "../state/playback";
import type { Command } from "./command";
import { mayLeave, showProject } from "./files";

/** What the editor shows when it starts with nothing to open. */
export function greet(): void {
  showProject(openDoc(sampleText), "star-hop");
  play();
}

export const SAMPLE_COMMANDS: Command[] = [
  { id: "sample", label: "Open the sample", run: async () => (await mayLeave()) && greet() },
];
