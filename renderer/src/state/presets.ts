import { loadProject } from "@actionline/core";
import { create } from "zustand";
import type { Preset } from "../edits/blocks/presets";

// The animator's own presets. Each has a key to itself, so that two windows never overwrite each other's.

const PREFIX = "actionline.preset.";

function stored(): Preset[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.sort().flatMap((key) => {
    try {
      const action = JSON.parse(localStorage.getItem(key)!);
      const tracks = [{ target: "node", action }];
      loadProject({ format: "actionline", version: 1, nodes: [{ id: "node" }], clips: [{ name: "preset", tracks }] });
      return { name: key.slice(PREFIX.length), action };
    } catch {
      // It stays stored: a newer release may have saved it.
      return [];
    }
  });
}

export const useOwnPresets = create<{ presets: Preset[] }>(() => ({ presets: stored() }));

const refresh = (): void => useOwnPresets.setState({ presets: stored() });

export function keepPreset({ name, action }: Preset): void {
  localStorage.setItem(PREFIX + name, JSON.stringify(action));
  refresh();
}

export function forgetPreset({ name }: Preset): void {
  localStorage.removeItem(PREFIX + name);
  refresh();
}

export function sharePresetsBetweenWindows(): void {
  window.addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && refresh());
}
