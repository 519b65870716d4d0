import { type IpcMainEvent, type IpcMainInvokeEvent, ipcMain } from "electron";
import type { Outcome } from "../bridge/bridge";
import { pageUrl } from "./page";

const isFromEditor = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
  !!senderFrame && !senderFrame.parent && senderFrame.url.startsWith(pageUrl());

/** Answers the editor's page, and no other. */
export function answer<Value>(channel: string, handler: (...args: unknown[]) => Promise<Value>): void {
  ipcMain.handle(channel, async (event, ...args: unknown[]): Promise<Outcome<Value>> => {
    if (!isFromEditor(event)) return { error: "This page may not use files." };
    try {
      return { value: await handler(...args) };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  });
}

export function listen(channel: string, listener: (flag: boolean) => void): void {
  ipcMain.on(channel, (event, flag: unknown) => {
    if (isFromEditor(event) && typeof flag === "boolean") listener(flag);
  });
}
