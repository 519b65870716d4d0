// Parameters, languages and the parts of a text, in the real engines.
import { expect, test } from "./fixtures";
import { ENGINES, Site } from "./games/site";

const hop = { type: "Stagger", over: "letters", each: 0.1, child: { type: "MoveBy", duration: 1, y: 10 } };
const FILE = JSON.stringify({
  ...{
    format: "actionline",
    version: 2,
    language: "en",
    translations: { de: { Go: "Los!", "Hi {name}": "Hallo {name}" } },
  },
  nodes: Object.entries({ title: "Go", hello: "Hi {name}", score: "{score}" }).map(([id, text]) => ({
    id,
    kind: "text",
    text,
  })),
  clips: [
    { name: "wave", params: { name: "you" }, tracks: [{ target: "title", action: hop }] },
    {
      name: "count",
      tracks: [{ target: "score", action: { type: "Tween", duration: 1, property: "score", to: 2400 } }],
    },
  ],
});

for (const engine of ENGINES) {
  test(`${engine}: texts follow parameters and the language, in a scene and on the game's own objects`, async ({
    page,
    url,
  }) => {
    const site = new Site(page);
    const warnings = [];
    page.on("console", (message) => message.text().startsWith("Actionline") && warnings.push(message.text()));
    site.files.set("texts.json", FILE);
    await site.startGame(url, engine);
    const log = await page.evaluate(async () => {
      const { adapter, host } = game;
      const loaded = await adapter.loadExport("texts.json");
      const scene = adapter.buildScene(host, loaded);
      const log = {};
      const note = (name) => {
        game.tick(0);
        game.render();
        const { children, list } = scene.node("title");
        const letters = scene.pose("title").textParts?.letters.map(({ text, y }) => text + Math.round(y)) ?? [];
        log[name] = [scene.text("hello"), letters.join(" "), (list ?? children).length];
      };
      note("before");
      scene.play("wave", { params: { name: "Ada" } }).seek(0.5);
      note("playing");
      scene.setLanguage("de");
      note("switched");
      scene.pose("title").text = "Weiter";
      note("grown");
      scene.setLanguage("de", { "Hi {name}": "Servus {name}" });
      scene.reset();
      note("reset");
      await scene.reload();
      note("reloaded");

      const targets = { title: game.text("Go"), hello: game.text(""), score: game.text("none yet") };
      const own = () => Object.values(targets).map(({ text }) => text);
      const playback = adapter.bindClip(host, loaded, { targets, language: "de", params: { name: "Bo" } });
      log.bound = own();
      playback.stop();
      const counting = adapter.bindClip(host, loaded, { clip: "count", targets });
      counting.seek(0.5);
      log.counting = own();
      counting.setLanguage("en");
      log.back = own();
      return log;
    });
    expect(log).toEqual({
      before: ["Hi you", "", 1],
      playing: ["Hi Ada", "G5 o4", 2],
      switched: ["Hallo Ada", "L5 o4 s3 !2", 4],
      grown: ["Hallo Ada", "L5 o4 s3 !2", 6],
      reset: ["Servus you", "", 1],
      reloaded: ["Servus you", "", 1],
      bound: ["Los!", "Hallo Bo", "none yet"],
      counting: ["Los!", "Hallo Bo", "1.200"],
      back: ["Go", "Hi Bo", "1,200"],
    });
    expect(warnings).toEqual([expect.stringMatching(/"title" is the game's own object, so a Stagger cannot move/)]);
  });
}
