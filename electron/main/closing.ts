import { app, type BrowserWindow } from "electron";
import { CHANNELS } from "../bridge/bridge";
import { listen } from "./ipc";

/** Holds a close or a quit until the page has asked about unsaved work. */
export function guardClosing(window: BrowserWindow): void {
  let unsaved = false;
  let quitting = false;

  listen(CHANNELS.unsaved, (flag) => {
    unsaved = flag;
    window.setDocumentEdited(flag);
  });
  listen(CHANNELS.closeAnswer, (mayClose) => {
    const resumesQuit = quitting;
    quitting = false;
    if (!mayClose) return;
    unsaved = false;
    if (resumesQuit) app.quit();
    else window.close();
  });
  app.on("before-quit", () => {
    quitting = true;
  });
  // A page that has crashed can never answer.
  window.webContents.on("render-process-gone", () => {
    unsaved = false;
  });
  window.on("close", (event) => {
    if (!unsaved) return;
    event.preventDefault();
    window.webContents.send(CHANNELS.closeRequest);
  });
}
