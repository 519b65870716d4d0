import { type Action, loadProject, type Project, type SceneNode } from "@actionline/core";
import { inNewestVersion, inOldestVersion } from "@actionline/core/authoring";
import { createStore, del, get, set, type UseStore } from "idb-keyval";
import { create } from "zustand";
import type { PresetAsset } from "../edits/blocks/preset-assets";
import type { Preset } from "../edits/blocks/presets";
import { unusedName } from "../edits/doc";
import { familyOf } from "../edits/nodes/node-tree";

// The animator's own presets. Each has a key to itself, so that two windows never overwrite each other's.
// Its value is the action. What else is known of it is in a field `preset`, which the first release did not write.
// One that needs version 2 of the format is `{ version, action, preset }`, which that release leaves alone.

const PREFIX = "actionline.preset.";

interface Extras {
  /** The key of its sounds and images in IndexedDB, since localStorage holds only a few megabytes. */
  assets?: string;
  templates?: SceneNode[];
}

let database: UseStore | undefined;
const store = (): UseStore => (database ??= createStore("actionline-presets", "assets"));

const projectAround = (action: Action, version: Project["version"], templates: SceneNode[] = []): Project => {
  const id = unusedName("node", templates.flatMap(familyOf));
  return {
    format: "actionline",
    version,
    nodes: [{ id }, ...templates],
    clips: [{ name: "preset", tracks: [{ target: id, action }] }],
  };
};

const actionIn = ({ clips }: Project): Action => clips[0]!.tracks[0]!.action;

function stored(): { preset: Preset; extras: Extras | undefined }[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.sort().flatMap((key) => {
    try {
      const { preset: extras, ...rest } = JSON.parse(localStorage.getItem(key)!);
      const project = rest.type ? projectAround(rest, 1) : projectAround(rest.action, rest.version, extras?.templates);
      const action = actionIn(inNewestVersion(loadProject(project)));
      return {
        preset: {
          name: key.slice(PREFIX.length),
          action,
          hasFixedRanges: !extras,
          ...(extras?.templates && { templates: extras.templates }),
        },
        extras,
      };
    } catch {
      // It stays stored: a newer release may have saved it.
      return [];
    }
  });
}

export const useOwnPresets = create<{ presets: Preset[] }>(() => ({ presets: stored().map(({ preset }) => preset) }));

let latest: object | undefined;

async function refresh(): Promise<void> {
  const ticket = (latest = {});
  // Without its assets a preset still works, and the warnings name what is missing.
  const assetsAt = (key: string) => get<PresetAsset[]>(key, store()).catch(() => undefined);
  const presets = await Promise.all(
    stored().map(async ({ preset, extras }) =>
      extras?.assets ? { ...preset, assets: (await assetsAt(extras.assets)) ?? [] } : preset,
    ),
  );
  if (ticket === latest) useOwnPresets.setState({ presets });
}

/** Writes or removes a preset's entry, and drops the assets of the one that was there. */
async function write(name: string, text: string | undefined): Promise<void> {
  const old = stored().find(({ preset }) => preset.name === name)?.extras?.assets;
  if (text === undefined) localStorage.removeItem(PREFIX + name);
  else localStorage.setItem(PREFIX + name, text);
  await refresh();
  if (old) await del(old, store());
}

export async function keepPreset({ name, action, assets = [], templates }: Preset): Promise<void> {
  const extras: Extras = { ...(assets.length && { assets: crypto.randomUUID() }), templates };
  if (extras.assets) await set(extras.assets, assets, store());
  const project = inOldestVersion(projectAround(action, 2, templates));
  const entry = project.version > 1 ? { version: project.version, action: actionIn(project) } : actionIn(project);
  await write(name, JSON.stringify({ ...entry, preset: extras }));
}

export const forgetPreset = ({ name }: Preset): Promise<void> => write(name, undefined);

export function sharePresetsBetweenWindows(): void {
  window.addEventListener("storage", ({ key }) => void (key?.startsWith(PREFIX) && refresh()));
  void refresh();
}
