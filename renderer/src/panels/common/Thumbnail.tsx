import { memo, type ReactElement, useEffect, useRef } from "react";
import type { Picture } from "../../scene/picture";

function draw(canvas: HTMLCanvasElement, picture: Picture | undefined): void {
  const bitmap = picture?.bitmap();
  const context = canvas.getContext("2d")!;
  const { width } = canvas;
  context.clearRect(0, 0, width, width);
  if (!bitmap) return;
  const scale = width / Math.max(bitmap.width, bitmap.height);
  context.imageSmoothingEnabled = scale < 2;
  context.imageSmoothingQuality = "high";
  context.drawImage(
    bitmap,
    (width - bitmap.width * scale) / 2,
    (width - bitmap.height * scale) / 2,
    bitmap.width * scale,
    bitmap.height * scale,
  );
}

/** Drawn only once it is in sight, since that cuts the frame out of its sheet. */
export const Thumbnail = memo(function Thumbnail({
  picture,
  size = 52,
}: {
  picture: Picture | undefined;
  size?: number;
}): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current!;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      draw(element, picture);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [picture]);
  const pixels = Math.round(size * devicePixelRatio);
  return (
    <canvas
      ref={canvas}
      className="thumbnail"
      style={{ width: size, height: size }}
      data-missing={!!picture?.source.fault || undefined}
      width={pixels}
      height={pixels}
    />
  );
});
