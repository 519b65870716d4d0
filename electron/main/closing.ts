import { app, type BrowserWindow } from "electron";
import type { Status } from "../bridge/bridge";
import { isFlag, shaped } from "./guards";
import { answer, editorWindow, tell } from "./ipc";

let mustAsk = false;
let asking = false;
let quitting = false;

/** Call before each load of the page: one that is gone can never answer. */
export function forgetUnsaved(): void {
  mustAsk = asking = quitting = false;
}

/** Holds a close or a quit until the page has asked about unsaved work. */
export function guardClosing(window: BrowserWindow): void {
  window.on("close", (event) => {
    if (!mustAsk) return;
    event.preventDefault();
    // From the taskbar or the Dock, the question would open on a window that cannot be seen.
    if (window.isMinimized()) window.restore();
    if (!asking) tell("closeRequest");
    asking = true;
  });
}

export function offerClosing(): void {
  answer("showStatus", [shaped<Status>({ unsaved: isFlag, typing: isFlag })], ({ unsaved, typing }) => {
    mustAsk = unsaved || typing;
    editorWindow()?.setDocumentEdited(unsaved);
  });
  answer("answerClose", [isFlag], (mayClose) => {
    if (!asking) return;
    const resumesQuit = quitting;
    asking = quitting = false;
    if (!mayClose) return;
    mustAsk = false;
    if (resumesQuit) app.quit();
    else editorWindow()?.close();
  });
  app.on("before-quit", () => {
    quitting = true;
  });
}
