import { app, dialog } from "electron";
import { readData, remember } from "./app-data";
import { isFlag } from "./guards";

const FILE = "without-sandbox.json";

/**
 * Asks before an installed app runs with no sandbox. An AppImage's start script adds --no-sandbox by itself where the
 * system allows it no user namespace. Under `npm start`, the launcher says so instead.
 */
export async function isSandboxedOrAllowed(): Promise<boolean> {
  if (!app.isPackaged || !app.commandLine.hasSwitch("no-sandbox") || readData(FILE, isFlag)) return true;
  const remedy = process.env.APPIMAGE
    ? "Some systems, such as Ubuntu 24.04 and later, allow an AppImage none. The deb package has one there."
    : "It was started with --no-sandbox.";
  const { response, checkboxChecked } = await dialog.showMessageBox({
    type: "warning",
    title: app.name,
    message: `Run ${app.name} without its sandbox?`,
    detail: `${remedy}\n\nWithout a sandbox, open only projects and art that you trust.`,
    buttons: ["Run", "Quit"],
    defaultId: 0,
    cancelId: 1,
    noLink: true,
    checkboxLabel: "Do not ask again",
  });
  if (response === 0 && checkboxChecked) remember(FILE, true);
  return response === 0;
}
