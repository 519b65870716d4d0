import { contextBridge, ipcRenderer } from "electron";
import { CHANNELS, type DesktopBridge } from "../bridge/bridge";

const bridge: DesktopBridge = {
  open: () => ipcRenderer.invoke(CHANNELS.open),
  save: (request) => ipcRenderer.invoke(CHANNELS.save, request),
  setUnsaved: (unsaved) => ipcRenderer.send(CHANNELS.unsaved, unsaved),
  onCloseRequest(listener) {
    // The event itself would hand the page a way into ipcRenderer.
    ipcRenderer.on(CHANNELS.closeRequest, () => listener());
  },
  answerClose: (mayClose) => ipcRenderer.send(CHANNELS.closeAnswer, mayClose),
};

contextBridge.exposeInMainWorld("actionline", bridge);
