// The clock's rules in the real engines.
import { CLOCK_CASES } from "../engines/clock-cases.js";
import { expect, test } from "./fixtures";
import { ENGINES, Site } from "./games/site";

async function setUp() {
  const { CLOCK_CASES, gameOn } = await import("/game/tests/engines/clock-cases.js");
  const reported = [];
  addEventListener("error", (event) => reported.push(event.error.message) && event.preventDefault());
  window.cases = CLOCK_CASES;
  window.rules = gameOn({
    bindClip: (project, options) => game.adapter.bindClip(game.host, project, options),
    object: (parent) => game.container(parent),
    xOf: ({ x }) => x,
    setX: (object, x) => (object.x = x),
    tick: (seconds) => game.tick(1000 * seconds),
    reported,
  });
}

async function runCase(index) {
  const idle = game.listeners();
  const result = await cases[index][1](rules);
  rules.stopAll();
  return { result, reported: rules.reported.splice(0), listeners: game.listeners() - idle };
}

for (const engine of ENGINES) {
  test(`the ${engine} clock`, async ({ page, url }) => {
    const site = new Site(page);
    await site.startGame(url, engine);
    await page.evaluate(setUp);
    for (const [index, [title, , result]] of CLOCK_CASES.entries())
      expect.soft(await page.evaluate(runCase, index), title).toEqual({ result, reported: [], listeners: 0 });

    const endings = await page.evaluate(() => {
      const clip = { type: "MoveBy", duration: 9, x: 1 };
      const markers = [{ name: "late", time: 8 }];
      // An object that is not on the stage outlives the application.
      const a = game.detached();
      const [playing, paused] = [1, 0].map((speed) => rules.play({ a: clip }, { a }, { speed, markers }));
      const promises = [playing.finished, paused.finished, playing.reached("late")];
      rules.frames(1);
      game.destroy();
      return Promise.all(promises);
    });
    expect(endings, "destroying the application settles its promises").toEqual([false, false, false]);
    site.expectQuiet();
  });
}
