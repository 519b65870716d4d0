// Stands in for the `electron` module of the main process, in a Node process of its own. Each part is typed by
// Electron's declarations, and what would need a screen is passed to the test.
import { EventEmitter } from "node:events";
import type * as Real from "electron";
import { connect } from "./line";

interface Setup {
  platform: NodeJS.Platform;
  userData: string;
  isSecondInstance: boolean;
  workAreas: Real.Rectangle[];
  /** Sent as `open-file` before the app is ready. */
  earlyFile?: string;
}

const setup: Setup = JSON.parse(process.env.FAKE_ELECTRON!);
Object.defineProperty(process, "platform", { value: setup.platform });
process.on("disconnect", () => process.exit(1));

/** What the app has set, for the test to look at. */
const seen: Record<string, unknown> = {};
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
  isPackaged: true,
  getVersion: () => "1.2.3",
  whenReady: () => ready,
  getPath: (name): string => (name === "userData" ? setup.userData : process.cwd()),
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
  showAboutPanel: note("aboutShown"),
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
  | ("loadURL" | "close" | "maximize" | "restore" | "focus")
>;

export class BrowserWindow extends EventEmitter implements WindowPart {
  #bounds: Real.Rectangle;
  #isMaximized = false;
  readonly webContents = emitter({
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

  loadURL = (url: string): Promise<void> => tell("load", url, seen.window);
  isDestroyed = (): boolean => window !== this;
  isMaximized = (): boolean => this.#isMaximized;
  isMinimized = (): boolean => false;
  isNormal = (): boolean => !this.#isMaximized;
  getBounds = (): Real.Rectangle => this.#bounds;
  getNormalBounds = this.getBounds;
  setDocumentEdited = note("edited");
  setRepresentedFilename = note("representedFile");
  restore = note("restored");
  focus = note("focused");

  setBounds(bounds: Partial<Real.Rectangle>): void {
    seen.bounds = this.#bounds = { ...this.#bounds, ...bounds };
    this.emit("move");
  }

  maximize(): void {
    seen.maximized = this.#isMaximized = true;
  }

  close(): void {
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

const shown =
  (name: string) =>
  <Result>(...args: unknown[]): Promise<Result> =>
    tell(name, args.at(-1));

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

let menuBar: Real.Menu;

export const Menu = {
  buildFromTemplate(template): Real.Menu {
    const items = (template as Real.MenuItemConstructorOptions[]).map(({ submenu, ...item }) => ({
      ...item,
      submenu: Array.isArray(submenu) ? Menu.buildFromTemplate(submenu) : undefined,
    }));
    return { items: items as object[] } as Real.Menu;
  },
  setApplicationMenu(menu) {
    menuBar = menu!;
    seen.menusBuilt = Number(seen.menusBuilt ?? 0) + 1;
  },
} satisfies Partial<typeof Real.Menu>;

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
  menu: () => JSON.parse(JSON.stringify(menuBar.items)),
  click(labels: string[], triggeredByAccelerator = false) {
    const item = labels.reduce(
      (owner, label) => owner.submenu!.items.find((each) => each.label?.replace("&", "") === label)!,
      { submenu: menuBar } as Real.MenuItem,
    );
    if (item.enabled === false) return false;
    if (item.type === "checkbox") item.checked = !item.checked;
    item.click(item, window, { triggeredByAccelerator });
    return true;
  },
  /** Saves each of `versions` in turn, for ever. */
  keepSaving(key: string, versions: Uint8Array[]) {
    void (async () => {
      for (let turn = 0; ; turn++) await invoke("save", [key, versions[turn % versions.length], undefined]);
    })();
  },
});
