// The app's own files, in the user's profile.
import { readFileSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { app } from "electron";
import { explain, writeWhole } from "./disk";
import type { Guard } from "./guards";

export const dataPath = (name: string): string => join(app.getPath("userData"), name);

let last: Promise<unknown> = Promise.resolve();
let underWay = 0;

/** One at a time, so that a late write cannot bring back what was removed after it. */
function inOrder(change: () => Promise<unknown>): Promise<void> {
  underWay++;
  const done = last.then(change).finally(() => underWay--);
  last = done.catch(() => {});
  return done.then(() => {});
}

export const dataSettled = (): Promise<unknown> => last;

/** Undefined if the file is missing or damaged. */
export function readData<Value>(name: string, isValue: Guard<Value>): Value | undefined {
  try {
    const value: unknown = JSON.parse(readFileSync(dataPath(name), "utf8"));
    return isValue(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function writeData(name: string, value: unknown): Promise<void> {
  const [path, text] = [dataPath(name), JSON.stringify(value)];
  return inOrder(async () => {
    await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => explain(error, path));
    await writeWhole(path, text);
  });
}

/** For what is only a convenience, and not worth a message if it cannot be kept. */
export const remember = (name: string, value: unknown): void => void writeData(name, value).catch(() => {});

export const removeData = (name: string): Promise<void> => inOrder(() => rm(dataPath(name), { force: true }));

export function finishWritingAtQuit(): void {
  app.on("will-quit", (event) => {
    if (!underWay) return;
    event.preventDefault();
    void last.then(() => app.exit());
  });
}
