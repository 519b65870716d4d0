import { expect, test } from "vitest";
import { workspace } from "./program";

const { run } = workspace({
  "game/Hero.cpp": "void Hero::hop() { runAction(Moves::hop(30)); }",
  "game/fx/Moves.cpp": "Action* Moves::hop(float y) { return MoveBy::create(1, Vec2(0, y)); }",
  "game/cocos2d/Moves.cpp": "Action* Moves::hop(float y) { return FadeIn::create(1); }",
});

test.each(["game", "game/fx/Moves.cpp"])("import follows an action into %s, but not into the engine", (other) => {
  const { stdout, stderr } = run("import", "game/Hero.cpp", "--with", other);
  expect(JSON.parse(stdout).clips[0].tracks[0].action).toEqual({ type: "MoveBy", duration: 1, x: 0, y: 30 });
  expect(stderr).toContain("game/Hero.cpp:1: understood: hop is read from Moves.cpp");
});

test("a --with that is not there is named", () => {
  const { status, stderr } = run("import", "game/Hero.cpp", "--with", "gaem");
  expect(status).not.toBe(0);
  expect(stderr).toContain("gaem");
});
