import { expect, test } from "vitest";
import { workspace } from "./program";

const labelled = (hex) =>
  Buffer.concat([
    Buffer.from('title->setString("'),
    Buffer.from(hex, "hex"),
    Buffer.from('");\ntitle->setLocalZOrder(3);\ntitle->runAction(RotateBy::create(1, 90));\n'),
  ]);

const { run } = workspace({
  "gbk.cpp": labelled("d3cecfb7bde1caf8"),
  "korean.cpp": labelled("c1a1c7c1"),
  "notes.txt": "We call runAction (see above), and then the hero jumps; so, if it lands: good!\n".repeat(5000),
  "picture.cpp": Uint8Array.of(0x89, 0x50, 0, 0xff, 0xfe),
});

test("a code page is detected, and said to be a guess", () => {
  const { stdout, stderr } = run("import", "gbk.cpp");
  expect(stdout).toContain('"游戏结束"');
  expect(stderr).toContain("gbk.cpp:1: guessed: the text is in gb18030; --encoding names another");
});

test("--encoding names one, and bytes that do not fit it are pointed out", () => {
  expect(run("import", "korean.cpp", "--encoding", "euc-kr").stdout).toContain('"점프"');
  expect(run("import", "korean.cpp", "--encoding", "utf-8").stderr).toContain(
    "korean.cpp:1: skipped: some bytes are not utf-8 text",
  );
  const { status, stderr } = run("import", "korean.cpp", "--encoding", "korean-ish");
  expect([status, stderr]).toEqual([2, expect.stringContaining('unknown encoding "korean-ish"')]);
});

test("a draw order is imported, and goes out again as Creator code", () => {
  run("import", "gbk.cpp", "--out", "title.actionline");
  const { stdout } = run("export", "title.actionline", "--to", "creator");
  expect(stdout).toContain("actionline.setOrder(title, 3);");
  expect(stdout).toContain("tween(title).by(1, { angle: -90 }).start();");
});

test.each([
  ["notes.txt", "too far from code"],
  ["picture.cpp", "not a text file"],
])("%s is refused by name", (name, reason) => {
  const { status, stderr } = run("import", name);
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`${name}: .*${reason}`));
});
