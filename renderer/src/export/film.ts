import { createPlayer, type Project } from "@actionline/core";
import type { Replay } from "@actionline/core/authoring";
import { DEFAULT_BACKGROUND } from "@actionline/core/scene";
import { stageOf } from "../edits/create";
import { playOptionsOf } from "../edits/texts/text-options";
import { framesOf } from "../preview/screens";
import { posesAtRest, replayOf } from "../preview/take-player";
import { wordingOf } from "../preview/wording";
import { paint } from "../scene/paint";
import { arrange, drawListOf, type Scene, sceneOf } from "../scene/scene";
import type { Job } from "./job";
import { endsWithLap, frameCountOf, lapOf, type Shot, sizeOf, timeOfFrame } from "./shot";

/** A shot's frames: posed by a player of its own, and drawn by the stage's painter. */
export class Film {
  readonly width: number;
  readonly height: number;
  readonly count: number;
  private readonly context: CanvasRenderingContext2D;
  private readonly player: Pick<Replay, "seek" | "copyBatches">;
  private readonly lap: number | undefined;
  private readonly scene: Scene;

  constructor(
    readonly project: Project,
    readonly shot: Shot,
    pictures: Scene["pictures"],
    canvas = document.createElement("canvas"),
  ) {
    [this.width, this.height] = [canvas.width, canvas.height] = sizeOf(project, shot);
    this.count = frameCountOf(shot);
    this.context = canvas.getContext("2d", { willReadFrequently: true })!;
    const { screen } = shot;
    const poses = posesAtRest(project);
    const targets = Object.fromEntries(poses);
    this.player = shot.take
      ? replayOf(project, shot.take, poses, screen)
      : createPlayer(project, { clip: shot.clip, ...playOptionsOf(project), targets, screen, loop: false });
    this.lap = shot.take ? undefined : lapOf(project, shot.clip);
    const clip = project.clips.find(({ name }) => name === shot.clip);
    this.scene = sceneOf(
      project,
      poses,
      pictures,
      screen,
      (this.player as Partial<Replay>).wording ?? wordingOf(project, clip),
    );
  }

  /** The player plays one lap, since one that goes round cannot show a lap's last pose. */
  private playerTime(index: number): number {
    const { shot, lap } = this;
    const time = timeOfFrame(shot, index);
    if (!lap) return time;
    return time > shot.to - 1e-6 && endsWithLap(shot, lap) ? lap : time - lap * Math.floor((time + 1e-9) / lap);
  }

  draw(index: number): void {
    const { context, shot, width, height } = this;
    const { scale, transparent } = shot;
    const stage = stageOf(this.project);
    const [left, , , top] = framesOf(this.project, shot.screen).whole;
    this.player.seek(this.playerTime(index));
    arrange(this.scene);
    context.clearRect(0, 0, width, height);
    context.fillStyle = stage.background ?? DEFAULT_BACKGROUND;
    if (!transparent) context.fillRect(0, 0, width, height);
    context.imageSmoothingEnabled = !stage.pixelArt;
    const list = drawListOf(this.scene, this.player.copyBatches());
    paint(context, list, { a: scale, b: 0, c: 0, d: -scale, e: -left * scale, f: top * scale });
  }

  async *frames(job: Job): AsyncGenerator<[pixels: ImageData, index: number]> {
    for (let index = 0; index < this.count; index++) {
      await job.advance(index / this.count);
      this.draw(index);
      yield [this.context.getImageData(0, 0, this.width, this.height), index];
    }
  }
}
