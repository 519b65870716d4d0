export const CHANGED = "actionline:changed";
export const WATCHING = "actionline:watching";
export const FAILED = "actionline:failed";

/** The script that the plugin adds to each page. `loadExport` calls its `onActionlineLoad`. */
export const CLIENT = `
const entries = new Set();
const bar = document.createElement("div");
bar.setAttribute("role", "alert");
bar.style.cssText = "position:fixed;inset:auto 0 0;z-index:2147483647;padding:8px 12px;background:#5c1a22;color:#fff;" +
  "font:13px/1.4 system-ui,sans-serif;white-space:pre-wrap;pointer-events:none";

function showFaults() {
  bar.textContent = [...new Set([...entries].flatMap(({ fault }) => fault ?? []))].join("\\n");
  if (bar.textContent) document.body.append(bar);
  else bar.remove();
}

function pathOf(address) {
  const { pathname } = new URL(address);
  try {
    return decodeURIComponent(pathname);
  } catch {
    return pathname;
  }
}

function watch(entry, { project }) {
  const { address, base } = entry.origin;
  const linked = (project.assets ?? []).filter(({ uri }) => !/^[a-z][a-z\\d+.-]+:/i.test(uri));
  const art = linked.map(({ uri }) => new URL(uri.split(/[\\\\/]/).map(encodeURIComponent).join("/"), base));
  entry.paths = [address, ...art].map(pathOf);
  import.meta.hot.send("${WATCHING}", entry.paths);
}

globalThis.onActionlineLoad = (loaded, origin, reload) => {
  if (!origin.address?.startsWith(location.origin + "/"))
    return console.info("Actionline: an export is reloaded on saving only if loadExport gets its address on this server.");
  const entry = { loaded: new WeakRef(loaded), origin, reload };
  entries.add(entry);
  watch(entry, loaded);
};

async function update(entry, changed) {
  const loaded = entry.loaded.deref();
  if (!loaded) return entries.delete(entry);
  // What a failed one waits for may be a file that it has never had.
  if (!entry.fault && !entry.paths.some((path) => changed.includes(path))) return;
  try {
    await entry.reload(loaded);
    entry.fault = undefined;
    watch(entry, loaded);
  } catch (error) {
    const fault = "Actionline: not reloaded, so the game keeps the last version. " + error.message;
    if (fault === entry.fault) return;
    console.error((entry.fault = fault));
    import.meta.hot.send("${FAILED}", fault);
  }
}

import.meta.hot.on("${CHANGED}", (changed) => {
  for (const entry of entries) update(entry, changed).then(showFaults);
});
`;
