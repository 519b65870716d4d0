import type { Project } from "@actionline/core";
import { type ReactElement, useEffect, useRef } from "react";
import { Film } from "../../export/film";
import type { Shot } from "../../export/shot";
import { frameSize } from "../../preview/screens";
import { useArt } from "../../state/art";

/** The view's room in export.css. */
const [WIDTH, HEIGHT] = [360, 240];

/** Plays the frames that a shot will have, small. */
export function FilmView({ project, shot }: { project: Project; shot: Shot }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pictures = useArt((art) => art.pictures);
  const [width, height] = frameSize(project, shot.screen);
  const zoom = Math.min(WIDTH / width, HEIGHT / height);
  useEffect(() => {
    const scale = Math.min(shot.scale, zoom * devicePixelRatio);
    let [request, shown, start] = [0, -1, 0];
    let film: Film | undefined;
    const tick = (now: number): void => {
      start ||= now;
      try {
        film ??= new Film(project, { ...shot, scale }, pictures, canvas.current!);
        const index = Math.floor(((now - start) / 1000) * shot.frameRate) % film.count;
        if (index !== shown) film.draw((shown = index));
        request = requestAnimationFrame(tick);
      } catch {
        // A clip past one of the player's limits stands still here. Exporting it gives the reason.
      }
    };
    request = requestAnimationFrame(tick);
    return () => cancelAnimationFrame(request);
  }, [project, shot, pictures, zoom]);
  return <canvas ref={canvas} role="img" aria-label="Preview" style={{ width: width * zoom, height: height * zoom }} />;
}
