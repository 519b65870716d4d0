import { contextBridge, ipcRenderer, webUtils } from "electron";
import type { Calls, DesktopBridge, Events } from "../bridge/bridge";

const call =
  (name: keyof Calls) =>
  (...args: unknown[]) =>
    ipcRenderer.invoke(name, ...args);

const callWithPath = (name: keyof Calls) => (file: File) => ipcRenderer.invoke(name, webUtils.getPathForFile(file));

const hear =
  <Name extends keyof Events>(name: Name) =>
  (listener: (...args: Events[Name]) => void): void => {
    // The event itself would hand the page a way into ipcRenderer.
    ipcRenderer.on(name, (_event, ...args) => listener(...(args as Events[Name])));
  };

const bridge: DesktopBridge = {
  ready: call("ready"),
  open: call("open"),
  openDropped: callWithPath("openDropped"),
  openRecent: call("openRecent"),
  openWaiting: call("openWaiting"),
  reread: call("reread"),
  beginProject: call("beginProject"),
  follow: call("follow"),
  recentFiles: call("recentFiles"),
  clearRecent: call("clearRecent"),
  pickFile: call("pickFile"),
  pickFolder: call("pickFolder"),
  save: call("save"),
  exportFile: call("exportFile"),
  exportInto: call("exportInto"),
  existing: call("existing"),
  standingExport: call("standingExport"),
  keepStandingExport: call("keepStandingExport"),
  pickedPath: callWithPath("pickedPath"),
  readArt: call("readArt"),
  keepCopy: call("keepCopy"),
  dropCopy: call("dropCopy"),
  recover: call("recover"),
  showStatus: call("showStatus"),
  answerClose: call("answerClose"),
  ask: call("ask"),
  showMenus: call("showMenus"),
  editText: call("editText"),
  on: {
    fileWaiting: hear("fileWaiting"),
    fileChanged: hear("fileChanged"),
    artChanged: hear("artChanged"),
    closeRequest: hear("closeRequest"),
    command: hear("command"),
  },
};

contextBridge.exposeInMainWorld("actionline", bridge);
