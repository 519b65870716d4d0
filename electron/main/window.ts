import { app, BrowserWindow, Menu } from "electron";
import { resetAccess } from "./art";
import { lastPlacement, trackPlacement } from "./bounds";
import { forgetUnsaved, guardClosing } from "./closing";
import { ask } from "./dialogs";
import { editorWindow, expectPage } from "./ipc";
import { builtPath, ICON, pageUrl } from "./page";
import { follow, projectPath, requestOpen } from "./projects";
import { beginRecovery } from "./recovery";

/** This many crashes within this time suggest that the work itself causes them. */
const CRASH_LOOP = { count: 3, ms: 60_000 };

function loadPage(window: BrowserWindow, withWork: boolean): void {
  const path = projectPath();
  expectPage(window);
  beginRecovery(withWork);
  follow(undefined);
  resetAccess();
  if (path && withWork) requestOpen(path);
  // A load that fails for a crash is followed by another.
  window.loadURL(pageUrl()).catch(console.error);
}

function surviveCrashes(window: BrowserWindow): void {
  let crashes: number[] = [];

  async function comeBack(): Promise<void> {
    crashes = [...crashes.filter((time) => Date.now() - time < CRASH_LOOP.ms), Date.now()];
    if (crashes.length < CRASH_LOOP.count) return loadPage(window, true);
    const choice = await ask({
      title: "The editor keeps crashing.",
      detail: "Any unsaved work stays in its recovery copy, and is restored at the next start.",
      choices: ["Try again", "Start without the project", "Quit"],
    });
    if (choice === "Quit") app.quit();
    else if (!window.isDestroyed()) loadPage(window, choice === "Try again");
  }

  window.webContents.on("render-process-gone", () => {
    forgetUnsaved();
    // Loading from inside this event can take the main process down too.
    setImmediate(() => !window.isDestroyed() && void comeBack().catch(console.error));
  });

  let asking: AbortController | undefined;
  async function offerRestart(): Promise<void> {
    asking = new AbortController();
    const question = {
      title: "The editor is not responding.",
      detail: "If you restart it, your work comes back from its recovery copy.",
      choices: ["Wait", "Restart the editor"],
    };
    const choice = await ask(question, asking.signal).finally(() => (asking = undefined));
    if (choice !== "Wait") window.webContents.forcefullyCrashRenderer();
  }
  window.on("unresponsive", () => !asking && void offerRestart().catch(console.error));
  window.on("responsive", () => asking?.abort());
}

/** Unlike a browser, Electron shows nothing for a right click in a text field. */
function offerFieldMenu(window: BrowserWindow): void {
  window.webContents.on("context-menu", (_event, { isEditable, editFlags }) => {
    if (!isEditable) return;
    Menu.buildFromTemplate([
      { role: "cut", enabled: editFlags.canCut },
      { role: "copy", enabled: editFlags.canCopy },
      { role: "paste", enabled: editFlags.canPaste },
      { role: "selectAll", enabled: editFlags.canSelectAll },
    ]).popup({ window });
  });
}

function createWindow(): void {
  const { maximized, ...placement } = lastPlacement();
  const window = new BrowserWindow({
    ...placement,
    backgroundColor: "#131419",
    icon: ICON,
    webPreferences: {
      preload: builtPath("electron/preload.cjs"),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // It downloads dictionaries.
      spellcheck: false,
      // Timers of a hidden window would be slowed, and the recovery copy with them.
      backgroundThrottling: false,
    },
  });
  if (maximized) window.maximize();
  trackPlacement(window);
  guardClosing(window);
  surviveCrashes(window);
  offerFieldMenu(window);
  window.on("closed", () => {
    forgetUnsaved();
    follow(undefined);
    resetAccess();
  });
  loadPage(window, true);
}

/** Brings the editor to the front, opening it again if need be. */
export function showWindow(): void {
  const window = editorWindow();
  if (!window) return createWindow();
  if (window.isMinimized()) window.restore();
  window.focus();
}
