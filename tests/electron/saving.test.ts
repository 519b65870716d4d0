import { chmod, lstat, mkdir, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "vitest";
import { stampOf } from "../../electron/bridge/files";
import { test } from "./fixtures";

const bytes = (text) => new TextEncoder().encode(text);
const isWindows = process.platform === "win32";

/** A project's file, alone in a folder. */
async function fileIn(folder, name, contents = "old") {
  await mkdir(join(folder, name));
  await writeFile(join(folder, name, "hero.actionline"), contents);
  return join(folder, name, "hero.actionline");
}

test("killed 200 times at random moments of saving, the file is always the old or the new one", async ({
  folder,
  launch,
}) => {
  const versions = [Buffer.alloc(600_000, "a"), Buffer.alloc(900_000, "b")];
  let killedInMidWrite = 0;
  const found = [0, 0];
  async function killRepeatedly(name) {
    const path = await fileIn(folder, name, versions[0]);
    for (let kills = 0; kills < 50; kills++) {
      const desktop = await launch();
      const { key } = await desktop.picking(path, "pickFile", "project", "hero");
      await desktop.tell("keepSaving", key, versions.toReversed());
      await pause(Math.random() * 40);
      await desktop.kill();
      const left = await readFile(path);
      const version = versions.findIndex((each) => each.equals(left));
      expect(version, `a file of ${left.length} bytes`).not.toBe(-1);
      found[version]++;
      if ((await readdir(join(folder, name))).some((file) => file.includes(`-${desktop.process.pid}-`)))
        killedInMidWrite++;
    }
  }
  await Promise.all(["a", "b", "c", "d"].map(killRepeatedly));
  expect(found[0] + found[1]).toBe(200);
  // Otherwise the kills would have proved nothing.
  expect(killedInMidWrite).toBeGreaterThan(0);
});

test("a save keeps the file's mode and a link to it, and clears what a killed save left", async ({
  folder,
  launch,
}) => {
  const path = await fileIn(folder, "real");
  await chmod(path, 0o640);
  const { mode } = await lstat(path);
  await symlink(path, join(folder, "link.actionline"));
  const dead = await launch();
  await dead.kill();
  await writeFile(join(folder, "real", `.actionline-${dead.process.pid}-0.tmp`), "half");

  const desktop = await launch();
  const { key } = await desktop.open(join(folder, "link.actionline"));
  expect(await desktop.call("save", key, bytes("new"), await stampOf(bytes("old")))).toBe(true);
  expect([await readFile(path, "utf8"), (await lstat(path)).mode]).toEqual(["new", mode]);
  expect(await readdir(join(folder, "real"))).toEqual(["hero.actionline"]);

  expect(await desktop.call("save", key, bytes("newer"), await stampOf(bytes("old")))).toBe(false);
  expect([await readFile(path, "utf8"), await readdir(join(folder, "real"))]).toEqual(["new", ["hero.actionline"]]);
});

// A limit on file size cuts a write short exactly as a full disk does.
test.skipIf(isWindows)("a write that runs out of room leaves the old file whole", async ({ folder, launch }) => {
  const path = await fileIn(folder, "small");
  const desktop = await launch({ limit: "ulimit -f 16" });
  const { key } = await desktop.open(path);
  await expect(desktop.call("save", key, new Uint8Array(100_000), undefined)).rejects.toThrow(
    `The file is larger than this disk allows.\n${path}`,
  );
  expect([await readFile(path, "utf8"), await readdir(join(folder, "small"))]).toEqual(["old", ["hero.actionline"]]);
});

test("a read-only file, a read-only folder and a vanished drive are each named", async ({ folder, launch }) => {
  const [locked, shut, gone] = await Promise.all(["locked", "shut", "gone"].map((name) => fileIn(folder, name)));
  await Promise.all([chmod(join(folder, "locked"), 0o777), chmod(locked, 0o444)]);
  await Promise.all([chmod(join(folder, "shut"), 0o555), chmod(shut, 0o666)]);
  // Nothing is read-only to root.
  const desktop = await launch({ uid: process.getuid?.() === 0 ? 65534 : undefined });
  const saveTo = async (path, meanwhile) => {
    const { key } = await desktop.open(path);
    await meanwhile?.();
    return desktop.call("save", key, bytes("new"), undefined);
  };
  for (const path of isWindows ? [locked] : [locked, shut]) {
    await expect(saveTo(path)).rejects.toThrow(`is read-only, or you lack permission.\n${path}`);
    expect(await readFile(path, "utf8")).toBe("old");
  }
  await expect(saveTo(gone, () => rm(join(folder, "gone"), { recursive: true }))).rejects.toThrow("drive disconnected");
  await chmod(join(folder, "shut"), 0o777);
});

test("a name typed without its extension gets it, and then asks before replacing", async ({ folder, launch }) => {
  await fileIn(folder, "here");
  const desktop = await launch();
  const pick = (name, kind) => desktop.picking(join(folder, "here", name), "pickFile", kind, "a");
  expect((await pick("v1.2", "project")).name).toBe("v1.2.actionline");
  expect((await pick("names", "dts")).name).toBe("names.d.ts");
  const picking = pick("hero", "project");
  expect(await desktop.press("Escape")).toContain("hero.actionline already exists");
  expect(await picking).toBeUndefined();
});

test("exports go only where the user picked, and never over the project", async ({ folder, launch }) => {
  const path = await fileIn(folder, "game");
  const desktop = await launch();
  const project = await desktop.open(path);
  const [file, { defaultPath }] = await Promise.all([
    desktop.call("pickFile", "gif", "../../up:?.gif"),
    desktop.pick(join(folder, "hero.gif")),
  ]);
  expect(defaultPath).toBe(join(folder, "game", "_.._.._up__.gif"));
  await desktop.call("exportFile", file.key, new Uint8Array([71, 0, 255]));
  expect([...(await readFile(join(folder, "hero.gif")))]).toEqual([71, 0, 255]);

  const { key } = await desktop.picking(join(folder, "game"), "pickFolder");
  await symlink(join(folder, "hero.gif"), join(folder, "game", "linked.png"));
  for (const name of ["英雄 1.json", "linked.png"]) await desktop.call("exportInto", key, name, "text");
  expect(await desktop.call("existing", key, ["英雄 1.json", "new.png"])).toEqual(["英雄 1.json"]);
  expect(await readFile(join(folder, "hero.gif"))).toHaveLength(3);
  for (const name of [
    "../up.png",
    "..\\up.png",
    "a/b.png",
    "..",
    "NUL.png",
    "run.sh",
    "hero.actionline",
    "a.png:b.png",
  ])
    await expect(desktop.call("exportInto", key, name, "text")).rejects.toThrow("malformed");

  const own = await desktop.picking(path, "pickFile", "json", "hero.json");
  await expect(desktop.call("exportFile", own.key, "text")).rejects.toThrow("the project’s own file");
  for (const wrong of [own.key, key, path])
    await expect(desktop.call("save", wrong, bytes("text"), undefined)).rejects.toThrow("was not picked for this");
  await expect(desktop.call("exportFile", project.key, "text")).rejects.toThrow("was not picked for this");
  expect(await readFile(path, "utf8")).toBe("old");
});

test("only a place that was picked for an export is kept for a project, and no other project gets it", async ({
  folder,
  launch,
}) => {
  const desktop = await launch();
  const project = await desktop.open(await fileIn(folder, "game"));
  const { key } = await desktop.picking(join(folder, "game"), "pickFolder");
  const keep = (owner, place, isFolder) =>
    desktop.call("keepStandingExport", owner, { key: place, isFolder, settings: "{}" });
  for (const wrong of [
    [project.key, folder, true],
    [project.key, project.key, false],
    [project.key, key, false],
    [key, key, true],
  ])
    await expect(keep(...wrong)).rejects.toThrow("was not picked for this");
  await keep(project.key, key, true);
  expect(await desktop.call("standingExport", project.key)).toMatchObject({ place: { name: "game" }, isFolder: true });
  const other = await desktop.open(await fileIn(folder, "other"));
  expect(await desktop.call("standingExport", other.key)).toBeUndefined();
});
