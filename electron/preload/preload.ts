import { contextBridge, ipcRenderer, webUtils } from "electron";
import { CHANNELS, type DesktopBridge } from "../bridge/bridge";

const bridge: DesktopBridge = {
  open: () => ipcRenderer.invoke(CHANNELS.open),
  pickTarget: (kind, suggestedName) => ipcRenderer.invoke(CHANNELS.pickTarget, kind, suggestedName),
  write: (key, text) => ipcRenderer.invoke(CHANNELS.write, key, text),
  // Only a File that came from the user has a path, so the page cannot name a folder of its own choosing.
  pickedPath: (file) => ipcRenderer.invoke(CHANNELS.pickedPath, webUtils.getPathForFile(file)),
  readArt: (path) => ipcRenderer.invoke(CHANNELS.readArt, path),
  onArtChanged(listener) {
    ipcRenderer.on(CHANNELS.artChanged, (_event, path: string) => listener(path));
  },
  setUnsaved: (unsaved) => ipcRenderer.send(CHANNELS.unsaved, unsaved),
  onCloseRequest(listener) {
    // The event itself would hand the page a way into ipcRenderer.
    ipcRenderer.on(CHANNELS.closeRequest, () => listener());
  },
  answerClose: (mayClose) => ipcRenderer.send(CHANNELS.closeAnswer, mayClose),
};

contextBridge.exposeInMainWorld("actionline", bridge);
