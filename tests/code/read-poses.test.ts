import { createPlayer } from "@actionline/core";
import { keptCode } from "@actionline/core/code";
import { describe, expect, test } from "vitest";
import { read } from "./helpers";

async function poseAt(text, node, time, clip) {
  const player = createPlayer((await read(text, { version: 2 })).project, { clip });
  player.seek(time);
  return player.pose(node);
}

const guessesIn = async (text) => (await read(text, { version: 2 })).said("guessed").join("\n");

const sourcesIn = (action) =>
  [keptCode(action)?.source ?? [], (action.children ?? [action.child ?? []].flat()).map(sourcesIn)].flat(9);

describe("a starting pose", () => {
  test("belongs to its clip, and not to the node", async () => {
    const text = `void Door::open() { _leaf->setOpacity(0); _leaf->runAction(FadeIn::create(2)); }
      void Door::shut() { _leaf->runAction(FadeOut::create(2)); }`;
    const { project } = await read(text);
    expect(project.nodes).toEqual([{ id: "_leaf" }]);
    expect(project.clips[0].tracks[0].action).toMatchObject({ type: "Spawn", name: "Starting pose" });
    expect((await poseAt(text, "_leaf", 0.5, "open")).opacity).toBe(63.75);
    expect((await poseAt(text, "_leaf", 0.5, "shut")).opacity).toBe(191.25);
  });

  test.each([
    ["a.attr({ x: 30, scale: 0.5 }); a.runAction(cc.moveBy(2, 100, 0));", { x: 80, scaleY: 0.5 }],
    ["Object.assign(a, { x: 30 }); a.runAction(cc.moveBy(2, 100, 0));", { x: 80 }],
    ["a.runAction(cc.moveBy(2, 100, 0)); a.y = 7;", { x: 50, y: 7 }],
    ["a.y += 100; a.scale *= 2; a.runAction(cc.moveBy(2, 0, -100));", { y: 50, scaleX: 2, scaleY: 2 }],
    ["a.getComponent(UIOpacity).opacity = 9; a.angle = 20; tween(a).delay(2).start();", { opacity: 9, rotation: -20 }],
    ["auto a = LayerColor::create(Color4B(1, 2, 3, 0)); a->runAction(FadeTo::create(2, 100));", { opacity: 50, b: 3 }],
    [
      'local a = display.newSprite("#up.png", 4, 5):hide()\na:moveBy(2, 10, 0)',
      { x: 9, visible: false, frame: "up.png" },
    ],
    [
      "a.scale = Vec3.ZERO; tween(a.scale).to(2, v3(1, 3, 1), { onUpdate: (v: Vec3) => { a.scale = v; } }).start();",
      { scaleX: 0.5, scaleY: 1.5 },
    ],
    ["a->setLocalZOrder(3); a->runAction(DelayTime::create(2));", { drawOrder: 3 }],
    ["reorderChild(a, -1); a->runAction(DelayTime::create(2));", { drawOrder: -1 }],
    ["a->setScale(strength); a->setOpacity(level); a->runAction(DelayTime::create(2));", { scaleX: 1, opacity: 255 }],
    [
      "void shrink(Node* n) { n->setScale(0); }\nvoid f() { shrink(a); a->runAction(ScaleTo::create(2, 1)); }",
      { scaleX: 0.5 },
    ],
  ])("%s", async (text, pose) => {
    expect(await poseAt(text, "a", 1)).toMatchObject(pose);
  });

  test("has no draw order for a file of version 1, and says so", async () => {
    const { clip, said } = await read("a->setLocalZOrder(3); a->runAction(Show::create());");
    expect(JSON.stringify(clip)).not.toContain("SetOrder");
    expect(said("skipped").join()).toContain("version 2");
  });
});

describe("a callback", () => {
  test("sets a pose and starts an action at its time, and keeps only the rest of its source", async () => {
    const text = `a->runAction(Sequence::create(DelayTime::create(1), CallFunc::create([=] {
        score++;
        a->setOpacity(0);
        a->runAction(FadeIn::create(1));
        b->runAction(MoveBy::create(2, Vec2(10, 0)));
      }), ScaleTo::create(2, 3), nullptr));`;
    expect((await poseAt(text, "a", 0.9)).opacity).toBe(255);
    expect(await poseAt(text, "a", 1.5)).toMatchObject({ opacity: 127.5, scaleX: 1.5 });
    expect((await poseAt(text, "b", 2)).x).toBe(5);
    const { project, clip, said } = await read(text);
    expect(project.clips).toHaveLength(1);
    expect(clip.tracks.flatMap(({ action }) => sourcesIn(action)).map((source) => source.replace(/\s+/g, " "))).toEqual(
      ["CallFunc::create([=] { score++; })"],
    );
    expect(said("understood")).toContain('4: a callback starts it on "a": FadeIn');
  });

  test.each([
    "void A::f() { a->runAction(Sequence::create(DelayTime::create(1), CallFunc::create(CC_CALLBACK_0(A::g, this)), nullptr)); }\nvoid A::g() { ring(); a->runAction(MoveBy::create(2, Vec2(10, 0))); }",
    "a->runAction(Sequence::create(DelayTime::create(2), CallFuncN::create([](Node* n) { n->setPositionX(n->getPositionX() + 5); }), nullptr));",
    "a->runAction(CCSequence::create(CCDelayTime::create(1), CCCallFuncO::create(a, callfuncO_selector(CCNode::runAction), CCMoveBy::create(2, ccp(10, 0))), NULL));",
    "void Foe::land() { setPositionX(5); }\nvoid Level::f() { a->runAction(CCSequence::create(CCDelayTime::create(1), CCCallFunc::create(a, callfunc_selector(Foe::land)), NULL)); }",
    "cc.tween(a).delay(1).call(() => { a.x = 0; }).to(2, { x: 10 }).start();",
    "this.scheduleOnce(() => { cc.tween(a).by(2, { x: 10 }).start(); }, 1);",
    "setTimeout(() => a.runAction(cc.moveBy(2, 10, 0)), 1000);",
    "performWithDelay(a, function() a:runAction(cc.MoveBy:create(2, cc.p(10, 0))) end, 1)",
    "a.runAction(cc.sequence(cc.delayTime(0.5), cc.callFunc(() => a.runAction(cc.moveBy(1, 2, 0)))).repeat(4));",
  ])("%s", async (text) => {
    expect((await poseAt(text, "a", 0.4)).x).toBe(0);
    expect((await poseAt(text, "a", 2)).x).toBeCloseTo(5);
  });
});

test("a callback's event is called after its method", async () => {
  const { action } = await read(
    "cc.Class({ f: function () { a.runAction(cc.callFunc(this.fire, this)); }, fire: function () { bang(); } });",
  );
  expect(action.event).toBe("fire");
});

test("of two helpers that each stop a node and start it, the last one plays", async () => {
  const text = `void A::go() { idle(); a->stopAllActions(); a->runAction(MoveBy::create(2, Vec2(10, 0))); }
    void A::idle() { a->stopAllActions(); a->runAction(FadeOut::create(1)); }`;
  expect(await poseAt(text, "a", 1, "go")).toMatchObject({ x: 5, opacity: 255 });
});

test.each([
  ["a.runAction(cc.callFunc(() => { if (won) a.setScale(2); }));", /changes "a", as the game decides/],
  ["a.runAction(cc.callFunc(() => a.stopAllActions()));", /stops actions/],
  ["a.runAction(cc.callFunc(() => a.runAction(cc.moveTo(1, a.x + 5, 0))));", /reads "a.x" as it is by then/],
  [
    "a.runAction(cc.sequence(cc.delayTime(1), cc.callFunc(() => { a.x = Math.random(); })).repeat(2));",
    /each lap has another/,
  ],
  ["a->setAnchorPoint(Vec2(0, 1)); a->runAction(RotateBy::create(1, 9));", /an anchor is not a block/],
  ["tween(a.position).to(1, v3(1, 2, 0)).start();", /nothing here gives the node the tweened "position"/],
  ["var go = cc.show(); if (won) go = cc.hide(); a.runAction(go);", /go is decided by the game/],
  ["a.runAction(cc.moveTo(1, a.getPosition()));", /MoveTo shows nothing/],
  ["a->setRotationSkewX(9); a->runAction(Show::create());", /plays without it/],
  ["a->runAction(FadeIn::create(1));", /FadeIn shows nothing/],
  [
    "void A::init() { a->setScale(3); }\nvoid A::f() { a->runAction(ScaleTo::create(1, 2)); }",
    /init gives "a" its scaleX 3/,
  ],
  ["a->setScale(strength); a->runAction(Show::create());", /"strength" is known only when the game runs/],
])("where the game may differ, a guess says so: %s", async (text, pattern) => {
  expect(await guessesIn(text)).toMatch(pattern);
});

test("an unknown offset from the middle leaves a node on the stage", async () => {
  const text = "a->setPosition(winSize.width / 2 + GAP, 0); a->runAction(Show::create());";
  expect((await poseAt(text, "a", 0)).x).toBe(580);
});

test("a plain entrance needs no guess", async () => {
  const text = `auto a = Sprite::create("a.png");
    if (a) { a->setAnchorPoint(Vec2(0.5f, 0.5f)); a->setScale(0); a->runAction(ScaleTo::create(1, 1)); }`;
  expect(await guessesIn(text)).toBe("");
});
