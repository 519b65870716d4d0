import { Menu } from "electron";

let editorMenu: Menu | undefined;
let dialogsOpen = 0;

export function setMenuBar(menu: Menu): void {
  editorMenu = menu;
  if (!dialogsOpen) Menu.setApplicationMenu(menu);
}

/** On macOS the menu bar stays live under a dialog, whose name field copies and pastes only through the Edit roles. */
export async function duringDialog<Result>(showing: Promise<Result>): Promise<Result> {
  if (process.platform !== "darwin") return showing;
  if (!dialogsOpen++) Menu.setApplicationMenu(Menu.buildFromTemplate([{ role: "appMenu" }, { role: "editMenu" }]));
  try {
    return await showing;
  } finally {
    if (!--dialogsOpen && editorMenu) Menu.setApplicationMenu(editorMenu);
  }
}
