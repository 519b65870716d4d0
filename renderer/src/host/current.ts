import type { DesktopBridge } from "../../../electron/bridge/bridge";
import { browserHost } from "./browser";
import { desktopHost } from "./desktop";

const bridge = (window as { actionline?: DesktopBridge }).actionline;

export const host = bridge ? desktopHost(bridge) : browserHost();

export const isMac = /Mac/.test(navigator.platform);
