import firstText from "../../../assets/samples/star-hop.actionline?raw";
import { openDoc } from "../edits/create";
import type { Doc } from "../edits/doc";
import { familyOf, nodeIndex } from "../edits/node-tree";
import { play } from "../state/playback";
import { readSample, SAMPLES, type Sample, useWelcome } from "../state/samples";
import { useSettings } from "../state/settings";
import { useView } from "../state/view";
import type { Command } from "./command";
import { mayLeave, showProject } from "./files";

/** The nodes under which no clip has a track. */
function idleBranches({ project }: Doc): Set<string> {
  const animated = new Set(project.clips.flatMap(({ tracks }) => tracks.map(({ target }) => target)));
  const parents = [...nodeIndex(project.nodes).values()].filter(({ node }) => node.children);
  return new Set(
    parents.flatMap(({ node }) =>
      familyOf(node)
        .slice(1)
        .some((id) => animated.has(id))
        ? []
        : node.id,
    ),
  );
}

function playSample(text: string, title: string): void {
  const doc = openDoc(text);
  showProject(doc, title);
  useView.setState({ folded: idleBranches(doc), shelf: doc.project.clips[0]!.params ? "params" : "blocks" });
  play();
}

export async function openSample(sample: Sample): Promise<void> {
  const text = await readSample(sample);
  if (await mayLeave()) playSample(text, sample.file);
}

/** What the editor shows when it starts with nothing to open. */
export function greet(): void {
  playSample(firstText, "star-hop");
  useWelcome.setState({ isShown: useSettings.getState().welcome });
}

export const SAMPLE_COMMANDS: Command[] = [
  { id: "welcome", label: "Welcome and samples…", about: "recent", run: () => useWelcome.setState({ isShown: true }) },
  ...SAMPLES.map((sample) => ({
    id: `sample-${sample.file}`,
    label: `Open the sample “${sample.title}”`,
    about: sample.about,
    run: () => openSample(sample),
  })),
];
