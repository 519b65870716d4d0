// Two small clips, as an Actionline project and as each peer's users would write them. All play from where a sprite is.

const track = (name, action) => ({ name, tracks: [{ target: "it", action }] });
const spawn = (...children) => ({ type: "Spawn", children });

export const PROJECT = {
  format: "actionline",
  version: 1,
  nodes: [{ id: "it" }],
  clips: [
    track("pop", {
      type: "Sequence",
      children: [
        spawn(
          { type: "MoveBy", duration: 0.4, x: 60, y: 40, ease: "QuadOut" },
          { type: "RotateBy", duration: 0.4, angle: 90 },
          { type: "FadeTo", duration: 0.4, opacity: 127.5 },
        ),
        { type: "ScaleTo", duration: 0.3, x: 1.5, y: 1.5, ease: "BackOut" },
        spawn(
          { type: "MoveBy", duration: 0.3, x: -60, y: -40, ease: "SineInOut" },
          { type: "ScaleTo", duration: 0.3, x: 1, y: 1 },
          { type: "FadeTo", duration: 0.3, opacity: 255 },
        ),
      ],
    }),
    track("float", {
      ...spawn(
        { type: "MoveBy", duration: 1, y: 50, ease: "QuadOut" },
        { type: "FadeOut", duration: 1, ease: "QuadOut" },
      ),
    }),
  ],
};

const QUARTER_TURN = Math.PI / 2;

/** PixiJS keeps the scale in an object of its own. */
const scaleOf = (it, size) =>
  "scaleX" in it ? [it, { scaleX: size, scaleY: size }] : [it.scale, { x: size, y: size }];

export const gsapClips = (gsap) => ({
  pop(it, loop) {
    const { x, y } = it;
    const [scaled, large] = scaleOf(it, 1.5);
    return gsap
      .timeline({ repeat: loop ? -1 : 0 })
      .to(it, { x: x + 60, y: y - 40, duration: 0.4, ease: "power1.out" }, 0)
      .to(it, { rotation: it.rotation + QUARTER_TURN, alpha: 0.5, duration: 0.4, ease: "none" }, 0)
      .to(scaled, { ...large, duration: 0.3, ease: "back.out(1.70158)" }, 0.4)
      .to(it, { x, y, duration: 0.3, ease: "sine.inOut" }, 0.7)
      .to(scaled, { ...scaleOf(it, 1)[1], duration: 0.3, ease: "none" }, 0.7)
      .to(it, { alpha: 1, duration: 0.3, ease: "none" }, 0.7);
  },
  float: (it, loop) => gsap.to(it, { y: it.y - 50, alpha: 0, duration: 1, ease: "power1.out", repeat: loop ? -1 : 0 }),
});

export const animeClips = ({ animate, createTimeline, eases }, backOut = eases.outBack(1.70158)) => ({
  pop(it, loop) {
    const { x, y } = it;
    const [scaled, large] = scaleOf(it, 1.5);
    return createTimeline({ loop })
      .add(it, { x: x + 60, y: y - 40, duration: 400, ease: "outQuad" }, 0)
      .add(it, { rotation: it.rotation + QUARTER_TURN, alpha: 0.5, duration: 400, ease: "linear" }, 0)
      .add(scaled, { ...large, duration: 300, ease: backOut }, 400)
      .add(it, { x, y, duration: 300, ease: "inOutSine" }, 700)
      .add(scaled, { ...scaleOf(it, 1)[1], duration: 300, ease: "linear" }, 700)
      .add(it, { alpha: 1, duration: 300, ease: "linear" }, 700);
  },
  float: (it, loop) => animate(it, { y: it.y - 50, alpha: 0, duration: 1000, ease: "outQuad", loop }),
});

export const phaserClips = (tweens) => ({
  pop(it, loop) {
    const { x, y, rotation } = it;
    const eased = (value, ease) => ({ value, ease });
    return tweens.chain({
      targets: it,
      loop: loop ? -1 : 0,
      tweens: [
        {
          duration: 400,
          x: eased(x + 60, "Quad.Out"),
          y: eased(y - 40, "Quad.Out"),
          rotation: { from: rotation, to: rotation + QUARTER_TURN },
          alpha: 0.5,
        },
        { duration: 300, scaleX: 1.5, scaleY: 1.5, ease: "Back.Out" },
        { duration: 300, x: eased(x, "Sine.InOut"), y: eased(y, "Sine.InOut"), scaleX: 1, scaleY: 1, alpha: 1 },
      ],
    });
  },
  float: (it, loop) =>
    tweens.add({ targets: it, y: it.y - 50, alpha: 0, duration: 1000, ease: "Quad.Out", repeat: loop ? -1 : 0 }),
});
