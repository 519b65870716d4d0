import { loadProject, type Project } from "@actionline/core";
import { fontOf } from "@actionline/core/scene";
import { type ReactElement, useEffect, useState } from "react";
import { runCommand } from "../../commands/registry";
import type { Scene } from "../../scene/scene";
import { picturesIn } from "../../state/art";
import { type Sample, sampleText } from "../../state/samples";
import { MiniStage } from "../common/MiniStage";

interface Shown {
  project: Project;
  pictures: Scene["pictures"];
}

const SCREEN = { width: 16, height: 9 };

async function load(sample: Sample): Promise<Shown> {
  const project = loadProject(sampleText(sample.file));
  const [pictures] = await Promise.all([picturesIn(project), document.fonts.load(fontOf(16))]);
  return { project, pictures };
}

export function SampleCard({
  sample,
  isLive,
  onPoint,
}: {
  sample: Sample;
  isLive: boolean;
  onPoint: () => void;
}): ReactElement {
  const [shown, setShown] = useState<Shown>();
  // A card without its picture still opens, or says why not.
  useEffect(() => void load(sample).then(setShown, () => {}), [sample]);
  return (
    <button
      type="button"
      className="sample"
      onPointerEnter={onPoint}
      onFocus={onPoint}
      onClick={() => runCommand(`sample-${sample.file}`)}
    >
      <span className="sample-picture">
        {shown && <MiniStage {...shown} width={256} screen={SCREEN} still={isLive ? undefined : sample.poster} />}
      </span>
      <b>{sample.title}</b>
      <span className="quiet">{sample.about}</span>
    </button>
  );
}
