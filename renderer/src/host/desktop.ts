import type { DesktopBridge, Outcome } from "../../../electron/bridge/bridge";
import type { Host } from "./host";
import { readFile } from "./plain-files";

async function unwrap<Value>(pending: Promise<Outcome<Value>>): Promise<Value> {
  const outcome = await pending;
  if ("error" in outcome) throw new Error(outcome.error);
  return outcome.value;
}

export function desktopHost(bridge: DesktopBridge): Host {
  let onFileChanged = (): void => {};
  bridge.on.fileChanged(() => onFileChanged());

  return {
    ready: () => void unwrap(bridge.ready()),

    open: () => unwrap(bridge.open()),
    openerOf: (_item, file) => async () => (await unwrap(bridge.openDropped(file))) ?? readFile(file),
    openRecent: (id) => unwrap(bridge.openRecent(id)),
    openWaiting: () => unwrap(bridge.openWaiting()),
    onFileWaiting: bridge.on.fileWaiting,
    hasRecentFiles: true,
    recentFiles: () => unwrap(bridge.recentFiles()),
    clearRecent: () => unwrap(bridge.clearRecent()),

    beginProject: (place) => void unwrap(bridge.beginProject(place?.key)),
    async follow(place) {
      await unwrap(bridge.follow(place?.key));
      onFileChanged();
    },
    onFileChanged(listener) {
      onFileChanged = listener;
    },
    reread: ({ key }) => unwrap(bridge.reread(key!)),

    pickFile: (kind, suggestedName) => unwrap(bridge.pickFile(kind, suggestedName)),
    pickFolder: () => unwrap(bridge.pickFolder()),
    save: ({ key }, bytes, stamp) => unwrap(bridge.save(key!, bytes, stamp)),
    exportFile: ({ key }, contents) => unwrap(bridge.exportFile(key!, contents)),
    async exportFolder({ key }, files) {
      for (const [name, contents] of files) await unwrap(bridge.exportInto(key!, name, contents));
    },
    existing: ({ key }, names) => unwrap(bridge.existing(key!, names)),

    standingExports: {
      find: ({ key }) => unwrap(bridge.standingExport(key!)),
      keep: ({ key }, wanted) =>
        unwrap(
          bridge.keepStandingExport(
            key!,
            wanted && { key: wanted.place.key!, isFolder: wanted.isFolder, settings: wanted.settings },
          ),
        ),
    },
    recovery: {
      keep: (copy, place) => unwrap(bridge.keepCopy(copy, place?.key)),
      drop: (id) => unwrap(bridge.dropCopy(id)),
      take: () => unwrap(bridge.recover()),
    },
    links: {
      pathOf: (file) => unwrap(bridge.pickedPath(file)),
      read: (path) => unwrap(bridge.readArt(path)),
      onChange: bridge.on.artChanged,
    },
    native: {
      ask: (question) => unwrap(bridge.ask(question)),
      showMenus: (menus) => void unwrap(bridge.showMenus(menus)),
      onCommand: bridge.on.command,
      editText: (edit) => void unwrap(bridge.editText(edit)),
    },

    showStatus: (status) => void unwrap(bridge.showStatus(status)),
    guardClosing(mayClose) {
      bridge.on.closeRequest(() => {
        mayClose().then(bridge.answerClose, () => bridge.answerClose(false));
      });
    },
  };
}
