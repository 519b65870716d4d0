import { type ReactElement, useEffect, useRef } from "react";
import { FRAME_DURATION } from "../../edits/assets/assets";
import type { Size } from "../../edits/assets/fit";
import type { Cell, Grid } from "../../edits/assets/grid";

const ROOM = { width: 440, height: 330 };
const PLAYER_ROOM = { width: 84, height: 84 };
/** In pixels of the screen. A smaller cell has no room for its number. */
const LEAST_NUMBERED = 22;

interface Props {
  image: HTMLImageElement;
  grid: Grid;
  /** Those that become frames. */
  cells: Cell[];
}

const zoomInto = (room: Size, { width, height }: Size): number => Math.min(room.width / width, room.height / height);

/** Sizes a canvas to show `size` at `zoom`, with the screen's pixels as its units. */
function prepared(canvas: HTMLCanvasElement, size: Size, zoom: number): CanvasRenderingContext2D {
  const [width, height] = [Math.ceil(size.width * zoom), Math.ceil(size.height * zoom)];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = canvas.getContext("2d")!;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.imageSmoothingEnabled = zoom < 2;
  return context;
}

function drawGrid(canvas: HTMLCanvasElement, { image, grid, cells }: Props): void {
  const zoom = zoomInto(ROOM, image);
  const context = prepared(canvas, image, zoom);
  const [width, height] = [grid.width * zoom, grid.height * zoom];
  const frames = new Path2D();
  for (const { x, y } of cells) frames.rect(x * zoom, y * zoom, width, height);
  context.drawImage(image, 0, 0, image.width * zoom, image.height * zoom);

  const outside = new Path2D(frames);
  outside.rect(0, 0, ROOM.width, ROOM.height);
  context.fillStyle = "#101218b8";
  context.fill(outside, "evenodd");
  context.strokeStyle = "#6aa5ff";
  context.stroke(frames);

  Object.assign(context, { font: "600 10px 'Inter Variable'", textBaseline: "top", lineWidth: 3, lineJoin: "round" });
  Object.assign(context, { fillStyle: "#ffffff", strokeStyle: "#101218" });
  for (const [index, { x, y }] of Math.min(width, height) < LEAST_NUMBERED ? [] : cells.entries()) {
    context.strokeText(`${index + 1}`, x * zoom + 4, y * zoom + 4);
    context.fillText(`${index + 1}`, x * zoom + 4, y * zoom + 4);
  }
}

/** The image with its frames outlined and numbered. What no frame takes is dimmed. */
export function GridView({ image, grid, cells }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => drawGrid(canvas.current!, { image, grid, cells }), [image, grid, cells]);
  return (
    <div className="cut-picture" style={ROOM}>
      <canvas ref={canvas} role="img" aria-label="The image and its cells" />
    </div>
  );
}

/** Plays the frames, since a grid that is one pixel off shows best as a drift. */
export function FramePlayer({ image, grid, cells }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const { width, height } = cells.length ? grid : PLAYER_ROOM;
    const zoom = zoomInto(PLAYER_ROOM, { width, height });
    const context = prepared(canvas.current!, { width, height }, zoom);
    let shown = 0;
    const showNext = (): void => {
      const cell = cells[shown++ % cells.length];
      context.clearRect(0, 0, PLAYER_ROOM.width, PLAYER_ROOM.height);
      if (cell) context.drawImage(image, cell.x, cell.y, width, height, 0, 0, width * zoom, height * zoom);
    };
    showNext();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return undefined;
    const timer = setInterval(showNext, FRAME_DURATION * 1000);
    return () => clearInterval(timer);
  }, [image, grid, cells]);
  return (
    <div className="cut-picture" style={PLAYER_ROOM}>
      <canvas ref={canvas} role="img" aria-label="The frames, playing" />
    </div>
  );
}
