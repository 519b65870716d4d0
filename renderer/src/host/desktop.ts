import type { DesktopBridge, Outcome } from "../../../electron/bridge/bridge";
import type { Host, SavedFile } from "./host";

async function unwrap<Value>(pending: Promise<Outcome<Value>>): Promise<Value> {
  const outcome = await pending;
  if ("error" in outcome) throw new Error(outcome.error);
  return outcome.value;
}

export function desktopHost(bridge: DesktopBridge): Host {
  const known = new Map<string | undefined, SavedFile>();
  const remember = <Picked extends SavedFile>(file: Picked | undefined): Picked | undefined => {
    if (file) known.set(file.key, { name: file.name, key: file.key, folder: file.folder });
    return file;
  };
  return {
    open: async () => remember(await unwrap(bridge.open())),
    async save(textFor, kind, suggestedName, key) {
      const file = known.get(key) ?? remember(await unwrap(bridge.pickTarget(kind, suggestedName)));
      if (file) await unwrap(bridge.write(file.key!, textFor(file.folder)));
      return file;
    },
    links: {
      pathOf: (file) => unwrap(bridge.pickedPath(file)),
      read: (path) => unwrap(bridge.readArt(path)),
      onChange: bridge.onArtChanged,
    },
    showUnsaved: bridge.setUnsaved,
    guardClosing(mayClose) {
      bridge.onCloseRequest(() => {
        mayClose().then(bridge.answerClose, () => bridge.answerClose(false));
      });
    },
  };
}
