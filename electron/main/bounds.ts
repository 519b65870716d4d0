import { type BrowserWindow, type Rectangle, screen } from "electron";
import { readData, remember } from "./app-data";
import { isFlag, isInteger, shaped } from "./guards";

const FILE = "window.json";
const FIRST_SIZE = { width: 1440, height: 900 };
const LEAST_SIZE = { width: 1000, height: 640 };
const SETTLE_MS = 500;

interface Placement extends Rectangle {
  maximized: boolean;
}

const isPlacement = shaped<Placement>({
  x: isInteger,
  y: isInteger,
  width: isInteger,
  height: isInteger,
  maximized: isFlag,
});

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Wholly inside the display that it is most on, or else nearest to. */
function onScreen(wanted: Rectangle): Rectangle {
  const area = screen.getDisplayMatching(wanted).workArea;
  const width = clamp(wanted.width, LEAST_SIZE.width, area.width);
  const height = clamp(wanted.height, LEAST_SIZE.height, area.height);
  const x = clamp(wanted.x, area.x, area.x + area.width - width);
  return { x, y: clamp(wanted.y, area.y, area.y + area.height - height), width, height };
}

function centred(): Placement {
  const { x, y, width, height } = screen.getPrimaryDisplay().workArea;
  const middle = (start: number, spare: number): number => start + Math.max(0, Math.round(spare / 2));
  const corner = { x: middle(x, width - FIRST_SIZE.width), y: middle(y, height - FIRST_SIZE.height) };
  return { ...corner, ...FIRST_SIZE, maximized: false };
}

export function lastPlacement(): Placement & { minWidth: number; minHeight: number } {
  const { maximized, ...wanted } = readData(FILE, isPlacement) ?? centred();
  const bounds = onScreen(wanted);
  const minWidth = Math.min(LEAST_SIZE.width, bounds.width);
  return { ...bounds, maximized, minWidth, minHeight: Math.min(LEAST_SIZE.height, bounds.height) };
}

/** Remembers where the window is, and brings it back when its display is unplugged. */
export function trackPlacement(window: BrowserWindow): void {
  let timer: NodeJS.Timeout | undefined;
  const keep = (): void => remember(FILE, { ...window.getNormalBounds(), maximized: window.isMaximized() });
  const keepSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(keep, SETTLE_MS);
  };
  const bringBack = (): void => {
    if (window.isNormal()) window.setBounds(onScreen(window.getBounds()));
  };
  screen.on("display-removed", bringBack);
  window.on("resize", keepSoon).on("move", keepSoon).on("close", keep);
  window.on("closed", () => {
    clearTimeout(timer);
    screen.off("display-removed", bringBack);
  });
}
