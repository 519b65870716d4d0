import { fileURLToPath } from "node:url";
import { app, BrowserWindow, dialog, Menu, session } from "electron";
import { offerArt } from "./art";
import { guardClosing } from "./closing";
import { offerFiles } from "./files";
import { declareScheme, pageUrl, servePage } from "./page";

const built = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const CLIPBOARD = ["clipboard-read", "clipboard-sanitized-write"];

async function start(): Promise<void> {
  servePage(built("../renderer"));
  session.defaultSession.setPermissionRequestHandler((_page, permission, allow) =>
    allow(CLIPBOARD.includes(permission)),
  );
  // The default menu has Reload, which would drop unsaved work. Text fields on macOS need the Edit roles.
  const menu =
    process.platform === "darwin"
      ? Menu.buildFromTemplate([{ role: "appMenu" }, { role: "editMenu" }, { role: "windowMenu" }])
      : null;
  Menu.setApplicationMenu(menu);

  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 1000,
    minHeight: 640,
    backgroundColor: "#131419",
    icon: built("../renderer/icon.png"),
    webPreferences: { preload: built("preload.cjs"), sandbox: true, contextIsolation: true, nodeIntegration: false },
  });
  window.webContents.setWindowOpenHandler(() => ({ action: "deny" }));
  window.webContents.on("will-navigate", (event) => {
    // The dev server reloads the page by navigating to it.
    if (event.url !== pageUrl()) event.preventDefault();
  });
  offerFiles(window);
  offerArt(window);
  guardClosing(window);
  await window.loadURL(pageUrl());
}

declareScheme();
app.on("window-all-closed", () => app.quit());
// A top-level await here would deadlock: the app becomes ready only after this module has run.
app
  .whenReady()
  .then(start)
  .catch((error: unknown) => {
    dialog.showErrorBox("Actionline could not start", String(error));
    app.exit(1);
  });
