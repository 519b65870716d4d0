import { describe, expect, test } from "vitest";
import { playProject } from "../core/helpers";
import { read } from "./helpers";

/** Each row: code, a time, what the node "n" shows then in the engine, and something that the report has to say. */
function table(rows) {
  test.each(rows.map((row) => [row[0], row[1], row[2], row[3]]))("%s", async (text, time, expected, remark) => {
    const { project, said } = await read(text);
    const pose = playProject(project).at(time, "n");
    for (const [field, value] of Object.entries(expected)) expect(+pose[field], field).toBeCloseTo(+value, 6);
    const doubts = [...said("guessed"), ...said("skipped").filter((line) => !line.endsWith("it is not an action"))];
    if (remark) expect(doubts).toContainEqual(expect.stringMatching(remark));
    else expect(doubts).toEqual([]);
  });
}

const cpp = (x) => `n->runAction(MoveBy::create(1, Vec2(${x}, 0)));`;
const lua = (x) => `n:runAction(cc.MoveBy:create(1, cc.p(${x}, 0)))`;
const js = (x) => `n.runAction(cc.moveBy(1, ${x}, 0));`;
const by = (position) => `tween(n).by(1, { position: ${position} }).start();`;

describe("return, break and continue", () =>
  table([
    [`for (int i = 1; i < 9; i++) { if (i == 2) continue; if (i > 3) break; ${cpp("i")} }`, 1, { x: 4 }],
    [`for i = 1, 9 do if i > 2 then break end ${lua("i")} end`, 1, { x: 3 }],
    [`[1, 2, 4].forEach((d) => { if (d === 2) return; ${js("d")} });`, 1, { x: 5 }],
    [`void A::f() { if (!n) return; ${cpp(1)} }`, 1, { x: 1 }],
    [`function f() { const all = []; fill(all); if (all.length == 0) return; ${js(1)} }`, 1, { x: 1 }, /leave all/],
    [`void A::f() { ${cpp(1)} return; ${cpp(2)} }`, 1, { x: 1 }, /never reached/],
    [`void A::f() { if (left) { ${cpp(-1)} return; } ${cpp(5)} }`, 1, { x: -1 }, /instead of an earlier one/],
    [`void A::f() { float d = 3; if (dead) { d = 0; return; } ${cpp("d")} }`, 1, { x: 3 }],
    [`switch (k) { case 1: ${cpp(1)} break; default: ${cpp(2)} break; } ${cpp(10)}`, 1, { x: 11 }, /a switch/],
  ]));

describe("choices that the game makes", () =>
  table([
    [`local d = left and -5 or 5 ${lua("d")}`, 1, { x: -5 }, /"left and -5 or 5" .* parameter/],
    [`local left = false local d = left and -5 or 5 ${lua("d")}`, 1, { x: 5 }],
    ["far && n.runAction(cc.moveBy(1, 2, 0));", 1, { x: 2 }, /only as the test far/],
    ["far ? n.runAction(cc.moveBy(1, 2, 0)) : n.runAction(cc.moveBy(1, 7, 0));", 1, { x: 2 }, /disabled/],
    [`const d = 0 ?? 4; ${js("d + 1")}`, 1, { x: 1 }],
    [`const way = "up"; if (way === "left") ${js(1)} else ${js(2)}`, 1, { x: 2 }, /never reached/],
    [`if (far) { var d = 1; } else { var d = 2; } ${js("d")}`, 1, { x: 1 }, /"d" .* parameter/],
    [`Vec2 p(1, 0); if (far) p.x = 5; else p.x = 7; ${cpp("p.x")}`, 1, { x: 5 }, /p is decided by the game/],
    [
      "var all = []; if (far) all.push(cc.moveBy(1, 1, 0)); else all.push(cc.moveBy(1, 2, 0)); n.runAction(cc.sequence(all));",
      9,
      { x: 1 },
      /all is decided by the game/,
    ],
    [
      "const t = tween(n); if (far) t.by(1, { x: 1 }); else t.by(1, { x: 2 }); t.start();",
      9,
      { x: 1 },
      /t is decided by the game/,
    ],
    [`if (far) n->setPositionX(10); else n->setPositionX(20); ${cpp(1)}`, 1, { x: 11 }, /how "n" starts/],
    ['tween(n).to(1, { x: 8 }, { easing: far ? "cubicIn" : "linear" }).start()', 0.5, { x: 1 }, /decides the ease/],
    [`float d = 0; while (busy()) d += 2; ${cpp("d")}`, 1, { x: 2 }, /"d" .* parameter/],
    [`int d = 0; for (int i = 0; i < 999; i++) d++; ${cpp("d")}`, 1, { x: 201 }, /"d" .* parameter/],
  ]));

describe("the preprocessor", () =>
  table([
    [`#if 0\n${cpp(1)}\n#else\n${cpp(2)}\n#endif`, 1, { x: 2 }, /^2: .*never reached/],
    [
      `#ifdef HD\n#define D 2\n#else\n#define D 1\n#endif\nvoid f() { ${cpp("D")} }`,
      1,
      { x: 2 },
      /^1: the build decides/,
    ],
    [
      `#define HD 0\n#if HD\n#if X\n#define D 1\n#else\n#define D 2\n#endif\n#elif 1\n#define D 3\n#else\n#define D 4\n#endif\n${cpp("D")}`,
      1,
      { x: 3 },
    ],
    [`#ifndef A_H\n#define A_H\nconst int D = 4;\nvoid f() { ${cpp("D")} }\n#endif`, 1, { x: 4 }],
  ]));

describe("variables", () =>
  table([
    [`float d; d = 3; ${cpp("d / 2")}`, 1, { x: 1.5 }],
    [`int d = 5; d *= 0.5; ${cpp("d")}`, 1, { x: 2 }],
    [`float all[] = {1, 3}; Vec2 p{1, 2}; p.y = 5; ${cpp("all[1] / 2 + p.x / 2 + p.y / 2")}`, 1, { x: 4.5 }],
    [`int i = 1; ${cpp("i++")} ${cpp("10 * ++i")}`, 1, { x: 31 }],
    [`const d = 1; { const d = 2; } ${js("d")}`, 1, { x: 1 }],
    [`const [a, b] = [1, 2], { x: c } = { x: 4 }; ${js("a + b + c")}`, 1, { x: 7 }],
    [`const D = { x: 1 }; function grow() { D.x = 9; } function f() { ${js("D.x")} }`, 1, { x: 1 }],
    ["auto p = where(); p.x += 7; n->runAction(MoveTo::create(1, p));", 1, { x: 107 }, /"p.x" .* parameter/],
    [`auto n = Sprite::create("a"); ${cpp(1)} n = Sprite::create("a"); ${cpp(2)}`, 1, { x: 1 }],
    [`{ auto n = find(1); ${cpp(1)} } { auto n = find(2); ${cpp(2)} } { auto n = find(1); ${cpp(4)} }`, 1, { x: 5 }],
    [`${cpp(1)} auto same = n; same->runAction(MoveBy::create(1, Vec2(2, 0)));`, 1, { x: 3 }],
    ["auto a = MoveBy::create(1, Vec2(8, 0)); a->setDuration(4); n->runAction(a);", 1, { x: 2 }],
    ["n:runAction(cc.Sequence:create(cc.MoveBy:create(1, cc.p(1, 0)), NULL))", 1, { x: 1 }],
    ["tween(n).by(1, { x: 1 }).start()\n!done && finish()", 1, { x: 1 }],
  ]));

describe("points that change in place", () =>
  table([
    [`Vec2 p(1, 2); p.set(3, 4); p.add(Vec2(1, 1)); p.scale(2); ${cpp("p.x")}`, 1, { x: 8 }],
    [`Vec2 p(3, 4); p.normalize(); ${cpp("p.x")}`, 0, { x: 0 }, /"p.normalize\(\).x" .* parameter/],
    [`const p = v3(1, 2, 0); p.add3f(1, 1, 0).multiplyScalar(2); ${by("p")}`, 1, { x: 4, y: 6 }],
    [`const p = cc.v2(1, 2); p.add(cc.v2(9, 9)); p.addSelf(cc.v2(1, 1)); cc.${by("p")}`, 1, { x: 2, y: 3 }],
    [`const p = new Vec3(); Vec3.subtract(p, v3(5, 5, 0), v3(1, 2, 0)); ${by("p")}`, 1, { x: 4, y: 3 }],
    [`const p = new Vec3(); goal.getWorldPosition(p); ${by("p")}`, 0, { x: 0 }, /getWorldPosition.* parameter/],
  ]));

describe("Creator's tweens", () =>
  table([
    ["cc.tween(n).by(1, { scale: 0.5 }).repeat(3).start()", 2.5, { scaleX: 2.25 }, /`by` adds/],
    ["cc.tween(n).by(1, { opacity: -50 }).repeat(3).start()", 3, { opacity: 105 }, /`by` adds/],
    ["cc.tween(n).by(1, { scale: 0.5 }).repeatForever().start()", 1, { scaleX: 1.5 }, /every lap is the first/],
    ["tween(n).to(1, { angle: 100 }).to(1, { angle: -100 }).union().repeatForever().start()", 2.25, { rotation: 50 }],
    ["tween(n).by(1, { angle: 90 }).repeat(3).to(1, { angle: 0 }).start()", 3.5, { rotation: -135 }],
    ["tween(n).by(0.1, { angle: 10 }).repeat(30).to(1, { angle: 0 }).start()", 3.5, { rotation: -150 }],
    ["n.angle = 170; tween(n).to(1, { angle: -170 }).start()", 0.25, { rotation: -85 }],
    ["tween(n).set({ angle: 0 }).to(1, { angle: 360 }).union().repeatForever().start()", 1.25, { rotation: -90 }],
    ["n.active = false; tween(n).delay(1).show().start()", 0.5, { visible: false }],
    ["tween(n).to(1, { color: new Color(255, 0, 0, 55) }).start()", 0.5, { g: 127.5, opacity: 155 }],
    ["cc.tween(n).to(1, { color: cc.color(255, 0, 0, 55) }).start()", 0.5, { g: 127.5, opacity: 255 }],
    ['tween(n).to(1, { color: new Color("red", 5, 5) }).start()', 1, { g: 5 }, /"r" is not a number/],
    ["const goal = { x: 4 }; tween(n).to(1, { ...goal, y: 2 }).start()", 1, { x: 4, y: 2 }],
    ["tween(n).to(1, { ...goal, y: 2 }).start()", 1, { y: 2 }, /"\.\.\." is not a number/],
    ["tween(n).then(tween().by(1, { x: 8 }).timeScale(2)).start()", 0.25, { x: 4 }],
    ["tween(n).by(1, { x: 8 }).reverseTime().start()", 0.25, { x: 6 }],
    ["const t = tween().by(1, { x: 8 }); t.clone(n).start()", 0.25, { x: 2 }],
    ["tween().target(n).set({ position: v3(2, 0, 0) }).to(1, { position: v3(6, 0, 0) }).start()", 0.5, { x: 4 }],
    ["const n = { value: 10 }; tween(n).by(1, { value: 4 }).start()", 0.5, { value: 12 }, /taken to be 10/],
  ]));

describe("other ways to say it", () =>
  table([
    [`name = name.replace(/["']/g, ""); ${js(1)}`, 1, { x: 1 }],
    [`try { ${js(1)} } catch (e) { m.runAction(cc.hide()); }`, 1, { x: 1 }, /only as the test catch/],
    ["n.runAction(cc.moveBy(1, 2, 0)).repeatForever()", 3, { x: 6 }],
    ["var a = cc.moveBy(1, 2, 0); n.runAction(cc.sequence(a, cc.show())); a.repeat(2)", 3, { x: 2 }, /part of another/],
    [
      "var all = [cc.moveBy(1, 2, 0)]; shuffle(all); n.runAction(cc.sequence(all))",
      1,
      { x: 2 },
      /to leave all as it is/,
    ],
    [`float d = 1; measure(&d); ${cpp("d")}`, 1, { x: 1 }, /to leave d as it is/],
    ["tween(n).to(1, { rotation: new Quat(0, 0, 1, 0) }).start()", 1, { rotation: 0 }, /quaternion/],
    ["n->runAction(EaseOut::create(MoveBy::create(1, Vec2(8, 0)), 2));", 0.25, { x: 4 }],
    ["n:runAction(cc.EaseIn:create(cc.MoveBy:create(1, cc.p(8, 0)), 3))", 0.5, { x: 1 }],
    ["n.runAction(cc.moveBy(1, 8, 0).easing(cc.easeInOut(3)))", 0.25, { x: 0.5 }],
    ["n->runAction(CCFadeIn::create(1));", 1, { opacity: 255 }, /in 2.x CCFadeIn starts from 0/],
    [
      `function Role:moveTo(x) ${lua(1)} end function Role:hide() self:fadeOut(0.3) end`,
      1,
      { x: 1 },
      /:fadeOut\(0.3\)/,
    ],
  ]));
