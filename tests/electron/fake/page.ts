// Stands in for the `electron` module that a sandboxed preload gets. It runs in Chromium, so it names nothing outside itself.
import type { ContextBridge, IpcRenderer, IpcRendererEvent, WebUtils } from "electron";

interface Harness {
  invokeMain(channel: string, args: unknown[]): Promise<unknown>;
  fromMain(channel: string, args: unknown[]): void;
}

interface Module {
  contextBridge: Pick<ContextBridge, "exposeInMainWorld">;
  ipcRenderer: Pick<IpcRenderer, "invoke" | "on">;
  webUtils: Pick<WebUtils, "getPathForFile">;
}

export function electronInPage(): Module {
  const harness = window as unknown as Harness;
  const events = new EventTarget();
  harness.fromMain = (channel, detail) => events.dispatchEvent(new CustomEvent(channel, { detail }));
  return {
    contextBridge: { exposeInMainWorld: (name, api) => Object.assign(window, { [name]: api }) },
    ipcRenderer: {
      invoke: (channel, ...args) => harness.invokeMain(channel, structuredClone(args)),
      on(channel, listener) {
        events.addEventListener(channel, (event) => listener({} as IpcRendererEvent, ...(event as CustomEvent).detail));
        return this as IpcRenderer;
      },
    },
    webUtils: { getPathForFile: (file) => Reflect.get(file, "pathOnDisk") ?? "" },
  };
}
