// The rules for reading art, under Windows' paths and on a disk that is only a table.
import { expect, test, vi } from "vitest";
import { Access, rightsOf } from "../../electron/main/access";

const { touched, questions, links } = vi.hoisted(() => ({
  touched: [],
  questions: [],
  links: { "C:\\Games\\英雄\\trap": "\\\\other.invalid\\art" },
}));

vi.mock("node:path", async (original) => (await original()).win32);
vi.mock("node:fs/promises", () => ({
  realpath: async (path) => path,
  readlink: async (path) => links[path],
  lstat: async (path) => touched.push(path) && { isSymbolicLink: () => path in links },
}));
vi.mock("../../electron/main/dialogs", () => ({ ask: async ({ detail }) => questions.push(detail) && "Read" }));

async function accessOf(path, ...uris) {
  vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  const access = new Access();
  access.add(await rightsOf(path, Buffer.from(JSON.stringify({ assets: uris.map((uri) => ({ uri })) }))));
  return access;
}

test("a project reaches no server, by a path or by a link, except the share that it is on", async () => {
  const local = await accessOf(
    "C:\\Games\\英雄\\a.actionline",
    "art\\a b.png",
    "trap/b.png",
    "\\\\other.invalid\\art\\c.png",
  );
  expect(await local.reach("C:/Games/英雄/art/a b.png")).toBe("C:\\Games\\英雄\\art\\a b.png");
  for (const path of ["C:/Games/英雄/trap/b.png", "//other.invalid/art/c.png", "//?/UNC/other.invalid/art/c.png"])
    await expect(local.reach(path)).rejects.toThrow("on a network share");

  const shared = await accessOf(
    "\\\\studio.invalid\\work\\anim\\a.actionline",
    "../art/a.png",
    "//other.invalid/art/c.png",
  );
  expect(await shared.reach("//studio.invalid/work/art/a.png")).toBe("\\\\studio.invalid\\work\\art\\a.png");
  expect(questions).toEqual(["\\\\studio.invalid\\work\\art"]);
  expect(touched.filter((path) => /other|trap\\/.test(path))).toEqual([]);
});
