// Stands in for the `electron` module, whose binary the tests do not need. It records what the app asks of it.
import { EventEmitter } from "node:events";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

export const state = {
  handlers: new Map(),
  picks: [],
  questions: [],
  replies: [],
  windows: [],
  bridge: undefined,
  senderUrl: "app://editor/",
  quits: 0,
};

export const app = Object.assign(new EventEmitter(), {
  isPackaged: true,
  whenReady: async () => {},
  getPath: () => "/",
  quit: () => state.quits++,
});

export const ipcMain = Object.assign(new EventEmitter(), {
  handle: (channel, handler) => state.handlers.set(channel, handler),
});

const sender = () => ({ senderFrame: { url: state.senderUrl, parent: null } });

export const ipcRenderer = Object.assign(new EventEmitter(), {
  invoke: async (channel, ...args) =>
    structuredClone(await state.handlers.get(channel)(sender(), ...structuredClone(args))),
  send: (channel, ...args) => ipcMain.emit(channel, sender(), ...args),
});

export const webUtils = { getPathForFile: (file) => file.path ?? "" };

export const contextBridge = {
  exposeInMainWorld(_name, bridge) {
    state.bridge = bridge;
  },
};

export class BrowserWindow extends EventEmitter {
  closed = false;
  webContents = Object.assign(new EventEmitter(), {
    setWindowOpenHandler: (handler) => state.handlers.set("window-open", handler),
    send: (channel, ...args) => ipcRenderer.emit(channel, {}, ...args),
  });

  constructor(options) {
    super();
    this.options = options;
    state.windows.push(this);
  }

  async loadURL(url) {
    this.url = url;
  }

  setDocumentEdited() {}

  isDestroyed() {
    return false;
  }

  close() {
    let prevented = false;
    this.emit("close", { preventDefault: () => (prevented = true) });
    this.closed = !prevented;
  }
}

export const dialog = {
  async showMessageBox(_window, { detail }) {
    state.questions.push(detail);
    return { response: state.replies.shift() ?? 1 };
  },
  showOpenDialog: async () => ({ filePaths: state.picks.splice(0, 1) }),
  showSaveDialog: async () => ({ filePath: state.picks.shift() ?? "" }),
};

export const protocol = {
  registerSchemesAsPrivileged() {},
  handle: (scheme, handler) => state.handlers.set(scheme, handler),
};
export const net = { fetch: async (url) => new Response(await readFile(fileURLToPath(url))) };
export const session = { defaultSession: { setPermissionRequestHandler() {} } };
export const Menu = { setApplicationMenu() {}, buildFromTemplate() {} };
