import { createPlayer, type Project, type Screen } from "@actionline/core";
import { DEFAULT_BACKGROUND, newPose } from "@actionline/core/scene";
import { type ReactElement, useEffect, useRef } from "react";
import { stageOf } from "../../edits/create";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { frameSize, framesOf } from "../../preview/screens";
import { paint } from "../../scene/paint";
import { arrange, drawListOf, type Scene, sceneOf } from "../../scene/scene";

interface Props {
  project: Project;
  pictures?: Scene["pictures"];
  /** In CSS pixels. The height follows from the screen. */
  width: number;
  /** The stage itself if left out. */
  screen?: Screen;
  /** The time to show. Without it, the first clip plays over and over. */
  still?: number | undefined;
}

const NO_PICTURES: Scene["pictures"] = new Map();
/** Seconds: the rest before and after each round, and how much of an endless clip is shown. */
const [LEAD_IN, LEAD_OUT, ENDLESS] = [0.25, 0.5, 7.2];

/** A small picture of a project other than the open one. */
export function MiniStage({ project, pictures = NO_PICTURES, width, screen, still }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [across, down] = frameSize(project, screen);
  const zoom = (width * devicePixelRatio) / across;
  useEffect(() => {
    const context = canvas.current!.getContext("2d")!;
    const { background = DEFAULT_BACKGROUND } = stageOf(project);
    const [left, , , top] = framesOf(project, screen).whole;
    const poses = new Map([...nodeIndex(project.nodes)].map(([id, { node }]) => [id, newPose(node)]));
    const player = createPlayer(project, { targets: Object.fromEntries(poses), screen });
    const scene = sceneOf(project, poses, pictures, screen);
    const round = LEAD_IN + Math.min(player.duration + LEAD_OUT, ENDLESS);
    const began = performance.now();
    let request = 0;
    const draw = (): void => {
      player.seek(still ?? (((performance.now() - began) / 1000) % round) - LEAD_IN);
      arrange(scene);
      context.fillStyle = background;
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
      context.imageSmoothingQuality = "medium";
      const list = drawListOf(scene, player.copyBatches());
      paint(context, list, { a: zoom, b: 0, c: 0, d: -zoom, e: -left * zoom, f: top * zoom });
      if (still === undefined) request = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(request);
  }, [project, pictures, screen, zoom, still]);
  return (
    <canvas
      ref={canvas}
      width={Math.round(across * zoom)}
      height={Math.round(down * zoom)}
      style={{ display: "block", width: "100%" }}
    />
  );
}
