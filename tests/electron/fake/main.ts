// Stands in for the `electron` module of the main process, in a Node process of its own. Each part is typed by
// Electron's declarations, and what would need a screen is passed to the test.
import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import type * as Real from "electron";
import { connect } from "./line";
import { choose, type Key, menuItems, passToWindow, seen } from "./menus";

export { Menu } from "./menus";

interface Setup {
  platform: NodeJS.Platform;
  userData: string;
  /** Null if the system cannot say where it is. */
  documents: string | null;
  /** False when it is run as `electron FOLDER`. */
  isPackaged: boolean;
  isSecondInstance: boolean;
  workAreas: Real.Rectangle[];
  /** Sent as `open-file` before the app is ready. */
  earlyFile?: string;
}

const setup: Setup = JSON.parse(process.env.FAKE_ELECTRON!);
Object.defineProperty(process, "platform", { value: setup.platform });
// Electron names no script: the arguments follow the program.
process.argv.splice(1, 1);
Object.assign(process, { defaultApp: !setup.isPackaged || undefined });
process.on("disconnect", () => process.exit(1));

const note =
  (name: string) =>
  (value: unknown = true): void => {
    seen[name] = value;
  };

const emitter = <Part extends object>(part: Part): EventEmitter & Part => Object.assign(new EventEmitter(), part);

/** True unless a listener prevents it. */
function allows(target: EventEmitter, name: string, fields: object = {}, ...args: unknown[]): boolean {
  let allowed = true;
  target.emit(name, { ...fields, preventDefault: () => (allowed = false) }, ...args);
  return allowed;
}

let isReady = false;
let isQuitting = false;
let window: BrowserWindow | undefined;

function mustBeReady(wanted: boolean, what: string): void {
  if (isReady !== wanted) throw new Error(`${what} cannot be used ${wanted ? "before" : "after"} the app is ready`);
}

// As in Electron, it settles only after the main module has run.
const ready = new Promise<void>((resolve) =>
  setImmediate(() => {
    if (setup.earlyFile) allows(app, "open-file", {}, setup.earlyFile);
    isReady = true;
    resolve();
  }),
);

function finishQuit(): void {
  if (allows(app, "will-quit")) app.exit(0);
}

export const app = emitter({
  name: "Actionline",
  isPackaged: setup.isPackaged,
  commandLine: { hasSwitch: (name) => process.argv.includes(`--${name}`) } as Real.CommandLine,
  getVersion: () => "1.2.3",
  whenReady: () => ready,
  getPath(name): string {
    const path = name === "userData" ? setup.userData : name === "documents" && setup.documents;
    if (!path) throw new Error(`Failed to get '${name}' path`);
    return path;
  },
  requestSingleInstanceLock(data): boolean {
    seen.lockData = data;
    return !setup.isSecondInstance;
  },
  quit(): void {
    if (isQuitting || !allows(app, "before-quit")) return;
    isQuitting = true;
    if (window) window.close();
    else finishQuit();
  },
  exit: (code = 0): void => void tell("exiting", seen).then(() => process.exit(code)),
  addRecentDocument: note("recentDocument"),
  clearRecentDocuments: note("recentDocument"),
  setAppUserModelId: note("appId"),
  setAboutPanelOptions: note("about"),
  showAboutPanel(): void {
    const { iconPath = "" } = seen.about as Real.AboutPanelOptionsOptions;
    // On Linux it is GTK that opens the file, and only Electron can see into an archive (browser_linux.cc).
    const isHidden = setup.platform === "linux" && /\.asar[\\/]/.test(iconPath);
    seen.aboutShown = { hasIcon: !isHidden && existsSync(iconPath) };
  },
} satisfies Partial<Real.App>);

const handlers = new Map<string, Parameters<Real.IpcMain["handle"]>[1]>();

export const ipcMain = {
  handle(channel, handler) {
    if (handlers.has(channel)) throw new Error(`Attempted to register a second handler for '${channel}'`);
    handlers.set(channel, handler);
  },
} satisfies Partial<Real.IpcMain>;

let openHandler: Parameters<Real.WebContents["setWindowOpenHandler"]>[0];

const editing = (name: string) => (): void => void tell("editText", name);

type WindowPart = Pick<
  Real.BrowserWindow,
  | `is${"Destroyed" | "Maximized" | "Minimized" | "Normal"}`
  | `get${"Bounds" | "NormalBounds"}`
  | `set${"Bounds" | "DocumentEdited" | "RepresentedFilename"}`
  | ("loadURL" | "close" | "maximize" | "minimize" | "restore" | "focus")
>;

export class BrowserWindow extends EventEmitter implements WindowPart {
  #bounds: Real.Rectangle;
  #isMaximized = false;
  readonly #webContents = emitter({
    send: (channel, ...args) => void tell("send", channel, args),
    setWindowOpenHandler: (handler) => void (openHandler = handler),
    forcefullyCrashRenderer: () => void tell("crash"),
    undo: editing("undo"),
    redo: editing("redo"),
    cut: editing("cut"),
    copy: editing("copy"),
    paste: editing("paste"),
    delete: editing("delete"),
    selectAll: editing("selectAll"),
  } satisfies Partial<Real.WebContents>);

  constructor(options: Real.BrowserWindowConstructorOptions) {
    super();
    mustBeReady(true, "BrowserWindow");
    const { x = 0, y = 0, width = 800, height = 600 } = options;
    this.#bounds = { x, y, width, height };
    seen.window = options;
    window = this;
    app.emit("web-contents-created", {}, this.webContents);
  }

  #mustBeOpen(): void {
    if (this.isDestroyed()) throw new TypeError("Object has been destroyed");
  }

  get webContents(): EventEmitter {
    this.#mustBeOpen();
    return this.#webContents;
  }

  loadURL(url: string): Promise<void> {
    this.#mustBeOpen();
    return tell("load", url, seen.window);
  }

  isDestroyed = (): boolean => window !== this;
  isMaximized = (): boolean => this.#isMaximized;
  isMinimized = (): boolean => !!seen.minimized;
  isNormal = (): boolean => !this.#isMaximized;
  getBounds = (): Real.Rectangle => this.#bounds;
  getNormalBounds = this.getBounds;
  setDocumentEdited = note("edited");
  setRepresentedFilename = note("representedFile");
  minimize = (): void => note("minimized")();
  restore = (): void => note("minimized")(false);
  focus = note("focused");

  setBounds(bounds: Partial<Real.Rectangle>): void {
    seen.bounds = this.#bounds = { ...this.#bounds, ...bounds };
    this.emit("move");
  }

  maximize(): void {
    seen.maximized = this.#isMaximized = true;
  }

  close(): void {
    // Sheets are ended first (native_window_mac.mm).
    if (setup.platform === "darwin") for (const end of openDialogs) end();
    if (!allows(this, "close")) {
      isQuitting = false;
      return;
    }
    window = undefined;
    void tell("closed");
    this.emit("closed");
    if (isQuitting) finishQuit();
    else app.emit("window-all-closed");
  }
}

/** The way to end each open dialog from outside, as if it were cancelled. */
const openDialogs = new Set<() => void>();
let dialogsShown = 0;

const shown =
  (name: string) =>
  <Result>(...args: unknown[]): Promise<Result> => {
    mustBeReady(true, "dialog");
    const { signal, ...options } = args.at(-1) as Real.MessageBoxOptions;
    const id = dialogsShown++;
    return new Promise((resolve) => {
      const end = (): void => {
        if (!openDialogs.delete(end)) return;
        void tell("dialogEnded", id);
        resolve({ response: options.cancelId, canceled: true, filePath: "", filePaths: [] } as Result);
      };
      openDialogs.add(end);
      signal?.addEventListener("abort", end);
      void tell<Result>(name, options, id).then((result) => openDialogs.delete(end) && resolve(result));
    });
  };

export const dialog = {
  showMessageBox: shown("messageBox"),
  showOpenDialog: shown("fileDialog"),
  showSaveDialog: shown("fileDialog"),
  showErrorBox: (title, content) => console.error(title, content),
} satisfies Partial<Real.Dialog>;

let serve: Parameters<Real.Protocol["handle"]>[1];

export const protocol = {
  registerSchemesAsPrivileged(schemes) {
    mustBeReady(false, "registerSchemesAsPrivileged");
    seen.schemes = schemes;
  },
  handle(_scheme, handler) {
    mustBeReady(true, "protocol.handle");
    serve = handler;
  },
} satisfies Partial<Real.Protocol>;

type RequestFilter = NonNullable<Parameters<Real.WebRequest["onBeforeRequest"]>[0]>;
let filterRequest: RequestFilter;
let requestPermission: NonNullable<Parameters<Real.Session["setPermissionRequestHandler"]>[0]>;

export const session = {
  defaultSession: emitter({
    webRequest: {
      onBeforeRequest: (listener: RequestFilter): void => void (filterRequest = listener),
    } as Real.WebRequest,
    setPermissionRequestHandler: (handler) => void (requestPermission = handler!),
    setPermissionCheckHandler() {},
  } satisfies Partial<Real.Session>),
};

const overlap = (a: Real.Rectangle, b: Real.Rectangle): number =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));

export const screen = emitter({
  getPrimaryDisplay: () => ({ workArea: setup.workAreas[0] }) as Real.Display,
  getDisplayMatching: (bounds) =>
    ({ workArea: setup.workAreas.toSorted((a, b) => overlap(b, bounds) - overlap(a, bounds))[0] }) as Real.Display,
} satisfies Partial<Real.Screen>);

export const nativeTheme = { themeSource: "system" } satisfies Partial<Real.NativeTheme>;

function invoke(channel: string, args: unknown[], frame: Partial<Real.WebFrameMain> = {}, isOurs = true): unknown {
  const senderFrame = { url: "app://editor/", parent: null, ...frame };
  const event = { sender: isOurs ? window?.webContents : {}, senderFrame } as Real.IpcMainInvokeEvent;
  return handlers.get(channel)!(event, ...args);
}

const tell = connect(process, {
  invoke,
  seen: () => seen,
  close: () => window!.close(),
  quit: () => app.quit(),
  maximize: () => window!.maximize(),
  minimize: () => window!.minimize(),
  setBounds: (bounds: Real.Rectangle) => window!.setBounds(bounds),
  unplugLastDisplay: () => setup.workAreas.pop() && screen.emit("display-removed"),
  emit: (on: "app" | "window" | "page", name: string, fields: object, ...args: unknown[]) =>
    allows({ app, window: window!, page: window?.webContents as EventEmitter }[on], name, fields, ...args),
  openWindow: (url: string) => openHandler({ url } as Real.HandlerDetails),
  permits: (permission: Parameters<typeof requestPermission>[1]) =>
    new Promise((allow) => requestPermission({} as Real.WebContents, permission, allow, {} as Real.PermissionRequest)),
  isBlocked: (url: string) =>
    new Promise((tell) => filterRequest({ url } as Real.OnBeforeRequestListenerDetails, ({ cancel }) => tell(cancel))),
  async fetch(url: string) {
    const response = await serve({ url } as Request);
    const body = Buffer.from(await response.arrayBuffer());
    return { status: response.status, headers: Object.fromEntries(response.headers as never), body };
  },
  menu: menuItems,
  click: choose,
  passToWindow: (events: Key[]) => events.forEach(passToWindow),
  /** Saves each of `versions` in turn, for ever. */
  keepSaving(key: string, versions: Uint8Array[]) {
    void (async () => {
      for (let turn = 0; ; turn++) await invoke("save", [key, versions[turn % versions.length], undefined]);
    })();
  },
});
