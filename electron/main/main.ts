import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { app, dialog, nativeTheme } from "electron";
import type { HostQuestion } from "../bridge/bridge";
import { finishWritingAtQuit } from "./app-data";
import { offerArt } from "./art";
import { offerClosing } from "./closing";
import { ask } from "./dialogs";
import { offerExports } from "./exports";
import { isPath, isText, listOf, maybe, shaped } from "./guards";
import { answer, pageListens } from "./ipc";
import { offerMenus, showMenus } from "./menus";
import { confinePage, declareScheme, ICON, servePage } from "./page";
import { offerProjects, requestOpen } from "./projects";
import { offerRecent } from "./recent";
import { offerRecovery } from "./recovery";
import { isSandboxedOrAllowed } from "./sandbox";
import { offerStandingExports } from "./standing-exports";
import { showWindow } from "./window";

/** Linux file managers may pass a file: URL. */
function pathOf(argument: string): string {
  try {
    return fileURLToPath(argument);
  } catch {
    return resolve(argument);
  }
}

/** Whatever it is called: if it is no project, the page says so. Under `npm start`, the first argument is the app itself. */
function fileOnCommandLine(): string | undefined {
  const named = process.argv
    .filter((word) => !word.startsWith("-"))
    .slice(process.defaultApp ? 2 : 1)
    .at(-1);
  return named && pathOf(named);
}

/** False if the user chose not to go on. */
async function start(): Promise<boolean> {
  nativeTheme.themeSource = "dark";
  // The installer gives its shortcuts this id, by which the taskbar finds the recent files.
  if (process.platform === "win32") app.setAppUserModelId("dev.actionline.editor");
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    copyright: "A timeline editor for 2D game animation. MIT licence.",
    iconPath: ICON,
  });
  servePage();
  confinePage();
  offerProjects();
  offerRecent();
  offerExports();
  offerStandingExports();
  offerArt();
  offerRecovery();
  offerClosing();
  offerMenus();
  answer("ready", [], pageListens);
  answer("ask", [shaped<HostQuestion>({ title: isText, detail: maybe(isText), choices: listOf(isText) })], ask);
  finishWritingAtQuit();
  if (!(await isSandboxedOrAllowed())) return false;
  app.on("activate", showWindow);
  app.on("window-all-closed", () => (process.platform === "darwin" ? showMenus() : app.quit()));
  return true;
}

function run(firstFile: string | undefined): void {
  declareScheme();
  // A top-level await here would deadlock: the app becomes ready only after this module has run.
  const started = app.whenReady().then(start);
  started
    .then((goesOn) => (goesOn ? showWindow() : app.quit()))
    .catch((error: unknown) => {
      dialog.showErrorBox("Actionline could not start", String(error));
      app.exit(1);
    });

  const open = (path: string | undefined): void => {
    if (path) requestOpen(path);
    started.then((goesOn) => goesOn && showWindow()).catch(console.error);
  };
  if (firstFile) requestOpen(firstFile);
  // On macOS this can come before the app is ready.
  app.on("open-file", (event, path) => {
    event.preventDefault();
    open(path);
  });
  // The second instance's own argv arrives reordered, and relative to another folder.
  app.on("second-instance", (_event, _argv, _folder, data) => {
    const { file } = Object(data);
    open(isPath(file) ? file : undefined);
  });
}

const file = fileOnCommandLine();
if (app.requestSingleInstanceLock({ file: file ?? "" })) run(file);
else app.quit();
