import { enterTyping, focusedField, listenForKeys } from "../commands/keys";
import { driveNativeMenus } from "../commands/native-menus";
import { greet } from "../commands/samples";
import { followLinkedArt } from "../files/art";
import { followFileOnDisk } from "../files/disk-changes";
import { followStandingExport } from "../files/export-on-save";
import { warnNearLimits } from "../files/limits";
import { openWaiting, takeDroppedFiles } from "../files/opening";
import { reportFileFailure } from "../files/questions";
import { copyNow, keepRecoveryCopy, mayClose, restoreWork } from "../files/recovery";
import { host } from "../host/current";
import { hasUnsavedWork, onWorkChanged, useFile } from "../state/file";
import { refreshRecent } from "../state/recent";
import { wireStores } from "../state/wiring";

/** Outside React, so that the title and the question at closing hold even if the interface fails. */
function reportStatus(): void {
  let typing = false;
  let reported = "";
  function report(): void {
    const unsaved = hasUnsavedWork();
    const title = `${unsaved ? "• " : ""}${useFile.getState().title} – Actionline`;
    if (reported === `${typing} ${title}`) return;
    reported = `${typing} ${title}`;
    host.showStatus({ unsaved, typing });
    document.title = title;
  }
  const setTyping = (isTyping: boolean): void => {
    typing = isTyping;
    // The file and the document change one after the other.
    queueMicrotask(report);
  };
  onWorkChanged(() => setTyping(typing && !!focusedField()));
  window.addEventListener("input", () => setTyping(!!focusedField()));
  window.addEventListener("focusout", () => setTyping(typing && !!focusedField()));
}

function takeDrops(): void {
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    enterTyping();
    takeDroppedFiles(event.dataTransfer, event).catch((error) => reportFileFailure("Could not read the file", error));
  });
}

/** Joins the editor to its host. Call before anything is shown. */
export function connect(): void {
  wireStores();
  listenForKeys();
  takeDrops();
  reportStatus();
  keepRecoveryCopy();
  window.addEventListener("beforeunload", () => {
    enterTyping();
    copyNow();
  });
  warnNearLimits();
  followLinkedArt();
  followFileOnDisk();
  followStandingExport();
  if (host.native) driveNativeMenus(host.native);
  host.guardClosing(() => {
    enterTyping();
    return mayClose();
  });
  host.onFileWaiting?.(() => {
    enterTyping();
    void openWaiting();
  });
}

/** Unsaved work comes first: opening a file then asks about it. */
export async function showFirstProject(): Promise<void> {
  try {
    await refreshRecent();
    await restoreWork();
    await openWaiting();
    if (useFile.getState().serial === 0 && !hasUnsavedWork()) greet();
  } finally {
    host.ready();
  }
}
