import { type BrowserWindow, type IpcMainInvokeEvent, ipcMain } from "electron";
import type { Calls, Events, Outcome } from "../bridge/bridge";
import type { Guard } from "./guards";
import { pageUrl } from "./page";

let editor: BrowserWindow | undefined;
/** What waits to be sent until the page listens. Undefined once it does. */
let held: (() => void)[] | undefined = [];

/** Undefined on macOS while the app runs with its window closed. */
export const editorWindow = (): BrowserWindow | undefined => (editor?.isDestroyed() ? undefined : editor);

/** Call before each load of the page. */
export function expectPage(window: BrowserWindow): void {
  editor = window;
  held = [];
}

export function pageListens(): void {
  const waiting = held ?? [];
  held = undefined;
  for (const send of waiting) send();
}

export function tell<Name extends keyof Events>(name: Name, ...args: Events[Name]): void {
  const send = (): void => editorWindow()?.webContents.send(name, ...args);
  if (held) held.push(send);
  else send();
}

const isFromEditor = ({ sender, senderFrame }: IpcMainInvokeEvent): boolean =>
  sender === editorWindow()?.webContents &&
  !!senderFrame &&
  !senderFrame.parent &&
  senderFrame.url.startsWith(pageUrl());

type Guards<Args> = { [Index in keyof Args]: Guard<Args[Index]> };

/** Answers the editor's page, and no other, if each argument passes its guard. */
export function answer<Name extends keyof Calls>(
  name: Name,
  guards: Guards<Parameters<Calls[Name]>> & Guard<unknown>[],
  handler: (...args: Parameters<Calls[Name]>) => ReturnType<Calls[Name]> | Promise<ReturnType<Calls[Name]>>,
): void {
  ipcMain.handle(name, async (event, ...args: unknown[]): Promise<Outcome<unknown>> => {
    if (!isFromEditor(event)) return { error: "Only the editor’s page may ask for this." };
    try {
      if (args.length > guards.length || !guards.every((guard, index) => guard(args[index])))
        throw new Error(`The request “${name}” is malformed.`);
      return { value: await handler(...(args as Parameters<Calls[Name]>)) };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  });
}
