// One library on one engine's sprites, in a page of its own. Frames are turned by hand, and nothing is rendered.
import { animeClips, gsapClips, PROJECT, phaserClips } from "./clips.js";
import { ANIMATORS, FRAMES_TO_SWITCH, SWITCHING, switcher } from "./switching.js";

const FRAME = 1000 / 60;
const now = performance.now.bind(performance);

const ENGINES = {
  async pixi() {
    const { Container, Sprite, Texture, Ticker } = await import("pixi.js");
    const [stage, ticker] = [new Container(), new Ticker()];
    ticker.lastTime = 0;
    return {
      host: { ticker },
      newSprite: () => stage.addChild(new Sprite(Texture.WHITE)),
      tick: () => ticker.update(ticker.lastTime + FRAME),
      scaleOf: ({ scale }) => scale.x,
      reset: (it) => it.scale.set(1),
    };
  },
  async phaser() {
    const { default: Phaser } = await import("phaser");
    const scene = await new Promise((resolve) => {
      function create() {
        resolve(this);
      }
      new Phaser.Game({ type: Phaser.CANVAS, banner: false, audio: { noAudio: true }, scene: { create } });
    });
    scene.game.loop.stop();
    scene.tweens.getDelta = () => FRAME;
    return {
      host: scene,
      newSprite: () => scene.add.image(0, 0, "__WHITE"),
      tick: () => scene.events.emit("update", 0, FRAME),
      scaleOf: ({ scaleX }) => scaleX,
      reset: (it) => it.setScale(1),
    };
  },
};

const LIBRARIES = {
  async ours({ host, tick }, engine) {
    const { bindClip } = await import(`@actionline/core/${engine}`);
    const project = (await import("@actionline/core")).loadProject(PROJECT);
    const starter = (clip) => (it, loop) => bindClip(host, project, { clip, loop, targets: { it } });
    return { clips: { pop: starter("pop"), float: starter("float") }, tick, stop: (play) => play.stop() };
  },
  async gsap() {
    const { gsap } = await import("gsap");
    gsap.ticker.remove(gsap.updateRoot);
    let time = gsap.globalTimeline.time();
    return { clips: gsapClips(gsap), tick: () => gsap.updateRoot((time += FRAME / 1000)), stop: (play) => play.kill() };
  },
  async anime() {
    // It starts its timers by the wall clock.
    let time = 0;
    Date.now = performance.now = () => time;
    const anime = await import("animejs");
    anime.engine.useDefaultMainLoop = false;
    return {
      clips: animeClips(anime),
      tick: () => anime.engine.update((time += FRAME)),
      stop: (play) => play.cancel(),
    };
  },
  tweens: ({ host, tick }) => ({ clips: phaserClips(host.tweens), tick, stop: (play) => play.stop() }),
};

export async function open(engineName, libraryName) {
  const engine = await ENGINES[engineName]();
  const { clips, tick, stop } = await LIBRARIES[libraryName](engine, engineName);
  const sprites = Array.from({ length: 5000 }, engine.newSprite);
  let plays = [];
  let beforeFrame;
  const run = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      beforeFrame?.();
      tick();
    }
  };
  const place = (it) => {
    it.x = it.y = 200;
    it.rotation = 0;
    it.alpha = 1;
    engine.reset(it);
    return it;
  };
  const clear = () => {
    for (const play of plays) stop(play);
    plays = [];
    run(2);
    sprites.forEach(place);
  };
  const timed = (work) => {
    const began = now();
    work();
    return now() - began;
  };
  return {
    /** A sprite's pose after 0.2 s, and when the clip is over. */
    poses(clip) {
      clear();
      const [it] = sprites;
      plays.push(clips[clip](it, false));
      return [12, 90].flatMap(
        (frames) => run(frames) ?? [it.x, it.y, it.angle, 100 * it.alpha, 100 * engine.scaleOf(it)],
      );
    },
    /** Starts looping plays over one second, so that they are out of step. */
    fill(clip, count) {
      clear();
      for (let index = 0; index < count; index++) {
        plays.push(clips[clip](sprites[index], true));
        if (index % Math.ceil(count / 60) === 0) tick();
      }
      run(120);
    },
    /** Starts animators that switch by `how`, or else as many plain playbacks of the same clips. */
    async fillSwitching(how) {
      const { bindAnimator, bindClip } = await import(`@actionline/core/${engineName}`);
      const { loadProject } = await import("@actionline/core");
      const project = loadProject(how === "play" ? { ...SWITCHING, machines: [] } : SWITCHING);
      clear();
      plays = sprites.slice(0, ANIMATORS).map((it, index) => {
        if (how) return bindAnimator(engine.host, project, { targets: { it } });
        const playback = bindClip(engine.host, project, { clip: index % 2 ? "pop" : "pop2", targets: { it } });
        playback.seek((index % FRAMES_TO_SWITCH) / FRAMES_TO_SWITCH);
        return playback;
      });
      beforeFrame = how && switcher(plays, how);
      run(240);
    },
    stopSwitching() {
      beforeFrame = undefined;
    },
    /** Milliseconds a frame. */
    frames: (count) => timed(() => run(count)) / count,
    /** Bytes a frame. */
    allocation(count) {
      gc();
      const before = performance.memory.usedJSHeapSize;
      run(count);
      return performance.memory.usedJSHeapSize - before;
    },
    /** Milliseconds for the calls that start `count` plays, and for their first frame, when some libraries set up. */
    start(clip, count) {
      clear();
      const calls = timed(() => {
        for (let index = 0; index < count; index++) plays.push(clips[clip](sprites[index], false));
      });
      return [calls, timed(tick)];
    },
    /** Milliseconds a frame while each starts `count` plays, which are left to end. */
    churn(clip, count, frames) {
      clear();
      let next = 0;
      const play = (length) => {
        for (let frame = 0; frame < length; frame++) {
          for (let index = 0; index < count; index++) clips[clip](place(sprites[next++ % sprites.length]), false);
          tick();
        }
      };
      play(70);
      const time = timed(() => play(frames)) / frames;
      run(70);
      return time;
    },
  };
}
