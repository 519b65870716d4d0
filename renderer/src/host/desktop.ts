import type { DesktopBridge, Outcome } from "../../../electron/bridge/bridge";
import type { Host } from "./host";

async function unwrap<Value>(pending: Promise<Outcome<Value>>): Promise<Value> {
  const outcome = await pending;
  if ("error" in outcome) throw new Error(outcome.error);
  return outcome.value;
}

export function desktopHost(bridge: DesktopBridge): Host {
  return {
    open: () => unwrap(bridge.open()),
    save: (text, kind, suggestedName, key) => unwrap(bridge.save({ text, kind, suggestedName, key })),
    showUnsaved: bridge.setUnsaved,
    guardClosing(mayClose) {
      bridge.onCloseRequest(() => {
        mayClose().then(bridge.answerClose, () => bridge.answerClose(false));
      });
    },
  };
}
