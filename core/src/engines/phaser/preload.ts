import { type Game, Loader, type Scene, type Sound } from "phaser";
import { followersOf, reportFault } from "../followers.js";
import { type LoadedExport, loadExport } from "../load.js";

const TYPE = "actionline";

const cacheOf = (scene: Scene) => scene.sys.cache.addCustom(TYPE);

/** Each sound stays as it was until its new version is decoded. HTML5 audio keeps those that it has. */
function reloadSounds({ sound, cache }: Game, key: string, { sounds }: LoadedExport): void {
  const { context } = sound as Partial<Sound.WebAudioSoundManager>;
  for (const [asset, address] of context ? sounds : []) {
    fetch(address)
      .then((response) => response.arrayBuffer())
      // Safari 14.0 has only the form with callbacks.
      .then(
        (bytes) =>
          new Promise((resolve, reject) => void context!.decodeAudioData(bytes, resolve, reject)?.catch(reject)),
      )
      .then((buffer) => cache.audio.add(`${key}/${asset}`, buffer))
      .catch(() => reportFault(new Error(`the sound ${JSON.stringify(asset)} is missing or damaged`)));
  }
}

/** Queues an export in the scene's loader, with its images, and with each sound as `key/asset`. */
export function preloadExport(scene: Scene, key: string, url: string): void {
  const loader = scene.load;
  const file = new Loader.File(loader, { type: TYPE, key, url, cache: cacheOf(scene) } as never);
  const succeed = (loaded: LoadedExport): void => {
    file.data = loaded;
    followersOf(loaded).add(() => () => reloadSounds(scene.sys.game, key, loaded));
    for (const [asset, address] of loaded.sounds) loader.audio(`${key}/${asset}`, address);
    loader.nextFile(file, true);
  };
  const fail = (error: unknown): void => {
    console.error(error);
    loader.nextFile(file, false);
  };
  // The scene may have been shut down meanwhile, which empties its loader.
  const ifWanted =
    <Result>(then: (result: Result) => void) =>
    (result: Result) =>
      loader.inflight?.has(file) && then(result);
  file.load = () => {
    file.state = Loader.FILE_LOADING;
    loadExport(Loader.GetURL(file, loader.baseURL) as string).then(ifWanted(succeed), ifWanted(fail));
  };
  loader.addFile(file);
}

export function preloaded(scene: Scene, key: string): LoadedExport {
  const cache = cacheOf(scene);
  if (!cache.has(key))
    throw new Error(
      `no export ${JSON.stringify(key)} is loaded: preloadExport failed, as the console then says, or was not called in preload`,
    );
  return cache.get(key);
}
