// Runs the built main process on the fake `electron`, and plays the parts of the screen and the user.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, cp, mkdir, mkdtemp, realpath, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "vite";
import { buildElectron } from "../../build/build-app.mjs";
import { connect } from "./fake/line";

/** With a space and Chinese in its name, as every path of these tests then has. */
export async function temporaryFolder() {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "actionline 动画 ")));
  await chmod(folder, 0o777);
  return folder;
}

/** Where the app's files are. In Electron it is an archive that Node's calls read as a folder. */
export const ARCHIVE = "app.asar";

/** A folder that holds the built app as an installer lays it out, and the fake as its only package. */
export async function installApp() {
  const app = await temporaryFolder();
  const outDir = join(app, "node_modules/electron");
  await buildElectron(join(app, ARCHIVE, "dist/electron"));
  await symlink(resolve("dist/renderer"), join(app, ARCHIVE, "dist/renderer"), "junction");
  await cp("assets/icon/icon.png", join(app, `${ARCHIVE}.unpacked/dist/renderer/icon.png`));
  const output = { entryFileNames: "index.js" };
  await build({
    configFile: false,
    logLevel: "warn",
    build: { ssr: "tests/electron/fake/main.ts", outDir, emptyOutDir: true, rolldownOptions: { output } },
  });
  for (const folder of [app, outDir]) {
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, "package.json"), '{ "type": "module", "main": "index.js" }');
  }
  return app;
}

const PATIENCE_MS = 30_000;

/** Things that arrive, for whoever waits for the next. */
class Inbox {
  items = [];
  #takers = [];

  put(item) {
    if (this.#takers.length) this.#takers.shift()(item);
    else this.items.push(item);
  }

  async take() {
    if (this.items.length) return this.items.shift();
    // Made now, so that its stack names the line that waited.
    const failure = new Error("What this waits for did not come");
    return new Promise((resolve, reject) => {
      this.#takers.push(resolve);
      setTimeout(reject, PATIENCE_MS, failure).unref();
    });
  }
}

export class Desktop {
  dialogs = new Inbox();
  loads = new Inbox();
  events = new Inbox();
  textEdits = new Inbox();

  /** The app keeps its own files in `folder`/profile. `limit` is a shell command that runs first, such as a ulimit. */
  constructor(app, folder, { args = [], limit, uid, ...setup } = {}) {
    const workAreas = [{ x: 0, y: 0, width: 1920, height: 1080 }];
    const FAKE_ELECTRON = JSON.stringify({
      platform: "linux",
      userData: join(folder, "profile"),
      documents: folder,
      isPackaged: true,
      workAreas,
      ...setup,
    });
    const node = [process.execPath, join(app, ARCHIVE, "dist/electron/main.js"), ...args];
    const [command, ...words] = limit ? ["sh", "-c", `${limit} && exec "$@"`, "sh", ...node] : node;
    this.process = spawn(command, words, {
      cwd: folder,
      uid,
      env: { ...process.env, FAKE_ELECTRON },
      stdio: ["ignore", "inherit", "inherit", "ipc"],
      serialization: "advanced",
    });
    this.exited = once(this.process, "exit").then(([code]) => code);
    const show = (options, id) => new Promise((reply) => this.dialogs.put({ options, id, reply }));
    this.tell = connect(this.process, {
      messageBox: show,
      fileDialog: show,
      dialogEnded: (id) => void (this.dialogs.items = this.dialogs.items.filter((dialog) => dialog.id !== id)),
      load: (url, options) => this.onLoad(url, options),
      send: (channel, args) => this.onSend(channel, args),
      closed: () => this.onClosed(),
      crash: () => this.crash(),
      editText: (name) => this.textEdits.put(name),
      exiting: (seen) => void (this.lastSeen = seen),
    });
  }

  async onLoad(url) {
    this.loads.put(url);
  }

  async onSend(channel, args) {
    this.events.put([channel, ...args]);
  }

  async onClosed() {}

  async crash() {
    await this.tell("emit", "page", "render-process-gone", {}, { reason: "crashed", exitCode: 11 });
  }

  /** Asks the main process as the page would. */
  async call(name, ...args) {
    const { value, error } = await this.tell("invoke", name, args);
    if (error) throw new Error(error);
    return value;
  }

  /** Presses a button of the next message box, or Escape. Gives its text. */
  async press(button, checkboxChecked = false) {
    const { options, reply } = await this.dialogs.take();
    const response = button === "Escape" ? options.cancelId : (options.buttons?.indexOf(button) ?? -1);
    if (response < 0) throw new Error(`There is no “${button}” in ${JSON.stringify(options)}`);
    reply({ response, checkboxChecked });
    return `${options.message}\n${options.detail ?? ""}`;
  }

  /** Picks a path in the next file dialog, or cancels it. Gives its options. */
  async pick(path) {
    const { options, reply } = await this.dialogs.take();
    if (options.buttons) throw new Error(`A message came instead of a file dialog: ${JSON.stringify(options)}`);
    reply({ canceled: !path, filePath: path ?? "", filePaths: path ? [path] : [] });
    return options;
  }

  async picking(path, name, ...args) {
    return (await Promise.all([this.call(name, ...args), this.pick(path)]))[0];
  }

  /** Opens a project, as the page does. */
  async open(path) {
    const file = await this.picking(path, "open");
    await this.call("beginProject", file.key);
    await this.call("follow", file.key);
    return file;
  }

  async kill() {
    this.process.kill("SIGKILL");
    await this.exited;
  }
}
