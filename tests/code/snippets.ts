// Source as games have it, written for these tests.

export const CPP = `#include "Hero.h"
USING_NS_CC;
#define HOP_TIME 0.4f
static const float kHeight = 80;

Action* Hero::makeWobble(float angle)
{
    auto tilt = RotateBy::create(0.1f, angle);
    return Sequence::create(tilt, tilt->reverse(), nullptr);
}

void Hero::jump(float distance, Node* target)
{
    auto size = Director::getInstance()->getVisibleSize();
    Vec2 step(distance, kHeight);
    auto up = MoveBy::create(HOP_TIME / 2, Vec2(-size.width / 2, 7 / 2));
    Vector<FiniteTimeAction*> steps;
    for (int i = 0; i < 2; i++) steps.pushBack(DelayTime::create(i * .5f + _wait));
    steps.pushBack(EaseBackOut::create(up));
    steps.pushBack(up->reverse());
    auto landed = [this]() { dust("(puff"); };
    _sprite->setScale(0);
    _sprite->runAction(Sequence::create(steps));
    addChild(_shadow);
    runAction(Sequence::create(
        MoveTo::create(distance / _speed, target->getPosition()),
        CallFunc::create(landed),
        CallFuncN::create(CC_CALLBACK_1(Hero::hit, this)),
        makeWobble(5),
        Animate::create(_walk),
        JumpBy::create(CCRANDOM_0_1() * 2, step, 10, 1),
        NULL));
}
`;

export const LUA = `local Popup = class("Popup")
local TIME = 0.3

--[[ Opens it.
self:runAction(cc.Hide:create()) ]]
function Popup:show(delay)
    delay = delay or 0.25
    local function shown() self:listen() end
    local steps = {}
    table.insert(steps, cc.DelayTime:create(delay))
    steps[#steps + 1] = cc.EaseElasticOut:create(cc.ScaleTo:create(TIME * 2, 1), 0.5)
    self.panel:runAction(cc.Sequence:create(cc.Sequence:create(steps), cc.CallFunc:create(shown)))
    for i, star in ipairs({ self.left, self.right }) do
        star:runAction(cc.MoveTo:create(i, cc.p(display.cx, display.height)))
    end
    transition.moveTo(self.icon, { x = 10, time = 1, easing = "backOut", onComplete = handler(self, self.arrived) })
end

return Popup
`;

export const JS = `var Level = cc.Layer.extend({
    speed: 3,
    start: function (time) {
        var hop = cc.moveBy(time, 10, 20).easing(cc.easeBackOut());
        var steps = [hop, hop.reverse()];
        steps.push(cc.jumpBy(this.speed, cc.p(1, 2), 3, 4), cc.callFunc(this.done, this));
        this.hero.runAction(cc.sequence(steps).repeatForever());
        if (this.won) this.flag.runAction(new cc.FadeIn(1));
        else this.flag.runAction(cc.FadeOut.create(1));
    }
});
`;

export const CREATOR = `import { _decorator, Component, tween, UIOpacity, v3, Vec3 } from "cc";
const { ccclass, property } = _decorator;

@ccclass("Coin")
export class Coin extends Component {
    @property duration: number = 2;

    collect(): void {
        const fader = this.glow.getComponent(UIOpacity)!;
        tween(fader).to(0.5, { opacity: 0 }, { onComplete: () => this.vanish() }).start();
        tween(this.node)
            .by(0.25, { position: new Vec3(0, 40, 0) }, { easing: "quadOut" })
            .by(0.25, { position: v3(0, -10, 0) })
            .union()
            .repeat(3)
            .parallel(tween().to(this.duration, { angle: 720 }), tween().to(1, { scale: v3(2, 3, 1) }))
            .call(() => { this.score.add(1); })
            .start();
    }
}
`;

export const BRANCHING = `#if FAST
#define TIME 1
#else
#define TIME 2
#endif
function pop(far, { gap }) {
    const goal = v3(1, 2, 0), steps = [], t = tween(this.node);
    if (!far) return;
    for (let i = 0; i < 3; i++) {
        if (i == gap) continue; else if (far && goal.add3f(1, i++, 0)) break;
        steps.push(tween().by(TIME, { scale: far ? 0.5 : gap ?? 2, ...goal }).repeat(3));
    }
    try { Vec3.add(goal, goal, far); } catch (e) { t.hide(); }
    switch (far) { case 1: t.to(1, { angle: 200, color: new Color(1, 2, 3, 4) }); break; default: return; }
    t.sequence(...steps).union().repeatForever().start();
}
`;
