import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  type Action,
  createAnimator,
  createPlayer,
  loadProject,
  type Project,
  type TextParts,
} from "../../core/src/index";
import { splitText, type TextUnit } from "../../core/src/model/text-parts";
import { inNewestVersion, inOldestVersion, replay, textsOf } from "../../core/src/tools/authoring/index";
import { writeCode } from "../../core/src/tools/code/index";
import { lintNodes } from "../../core/src/tools/lint/index";

const wait: Action = { type: "DelayTime", duration: 1 };
const count: Action = { type: "Tween", duration: 1, property: "score", to: 1234567.5 };
const hop: Action = { type: "MoveBy", duration: 1, y: 10 };
const over = (unit: TextUnit, child: Action = hop, more = {}): Action => ({
  type: "Stagger",
  over: unit,
  each: 0.1,
  child,
  ...more,
});
const series = (...children: Action[]): Action => ({ type: "Sequence", children });

const file = (text: string, action: Action = wait, more: object = {}): Project =>
  loadProject({
    format: "actionline",
    version: 2,
    nodes: [{ id: "label", kind: "text", text }],
    clips: [{ name: "win", params: { name: "you", stars: 2.5 }, tracks: [{ target: "label", action }] }],
    ...more,
  });

const GERMAN = {
  language: "en",
  translations: { de: { "Well done, {name}!": "Gut gemacht, {name}!", Go: "Los geht's" } },
};

describe("placeholders", () => {
  test.each([
    ["Well done, {name}!", "Well done, {stars} $&!"],
    ["{stars} {stars:0} {stars:2}", "2.5 3 2.50"],
    ["Press {A}, {constructor} or { name }", "Press {A}, {constructor} or { name }"],
    ["{coins:0}", "0"],
  ])("%s reads %s", (typed, shown) => {
    expect(createPlayer(file(typed), { params: { name: "{stars} $&" } }).text("label")).toBe(shown);
  });

  test("a Tween on the node comes before a parameter, even before it plays", () => {
    const nodes = ["label", "best"].map((id) => ({ id, kind: "text", text: "{score}" }));
    const clips = [
      { name: "idle", params: { score: 9 }, tracks: [] },
      { name: "count", tracks: [{ target: "label", action: count }] },
    ];
    const player = createPlayer(file("", wait, { nodes, clips }));
    expect([player.text("label"), player.text("best")]).toEqual(["0", "9"]);
  });

  test("a node that a Clip action plays on shows what that action passes", () => {
    const nodes = ["a", "b"].map((id) => ({ id, kind: "text", text: "+{n}" }));
    const play = (target: string, n: unknown) => ({
      target,
      action: { type: "Clip", clip: "pop", params: { n }, targets: { a: "" } },
    });
    const clips = [
      { name: "both", params: { bonus: 2 }, tracks: [play("a", 1), play("b", { param: "bonus" })] },
      { name: "pop", params: { n: 0 }, tracks: [{ target: "a", action: hop }] },
    ];
    const project = file("", wait, { nodes, clips });
    for (const bonus of [2, 7]) {
      const player = createPlayer(project, { params: { bonus } });
      expect([player.text("a"), player.text("b")]).toEqual(["+1", `+${bonus}`]);
    }
  });

  test("an animator's show at once, and a replay goes back to earlier ones", () => {
    const project = file("{name}");
    const animator = createAnimator(project);
    const said = [animator.text("label")];
    animator.play("win", { params: { name: "Ada" } });
    said.push(animator.text("label"));
    animator.set("name", "Bo");
    expect([...said, animator.text("label")]).toEqual(["you", "Ada", "Bo"]);
    const take = replay(project, [{ time: 1, set: "name", value: "Cy" }]);
    take.seek(2);
    expect(take.text("label")).toBe("Cy");
    take.seek(0.5);
    expect(take.text("label")).toBe("you");
  });

  test.each([
    [undefined, {}, "1234567.5"],
    [undefined, { language: "en" }, "1,234,567.5"],
    ["de", { language: "en" }, "1.234.567,5"],
    ["hi_IN", {}, "12,34,567.5"],
  ])("in %s with %j a number is %s", (language, more, shown) => {
    const player = createPlayer(file("{score:1}", count, more), { language });
    player.finish();
    expect(player.text("label")).toBe(shown);
  });

  test("one that only the game sets still shows 0 in version 1, and after the way to version 2 and back", () => {
    const old = file("{coins} {time:1}", wait, { version: 1 });
    const opened = inNewestVersion(old);
    expect([old, opened].map((each) => createPlayer(each).text("label"))).toEqual(["0 0.0", "0 0.0"]);
    expect(inOldestVersion(opened)).toEqual(old);
  });

  test("a file is version 2 only if version 1 would show it otherwise", () => {
    const versions = ["{score}", "{name}", "{typo}"].map((text) => inOldestVersion(file(text, count)).version);
    expect(versions).toEqual([1, 2, 2]);
  });
});

describe("translations", () => {
  test("cover nodes and SetTexts; the game's come first, and a region falls back", () => {
    const project = file("Well done, {name}!", series(wait, { type: "SetText", text: "Go" }), GERMAN);
    const player = createPlayer(project, { language: "de-AT", params: { name: "Go" } });
    expect(player.text("label")).toBe("Gut gemacht, Go!");
    player.finish();
    expect(player.text("label")).toBe("Los geht's");
    player.setLanguage("de", { Go: "Auf!" });
    expect(player.text("label")).toBe("Auf!");
    player.setLanguage("fr");
    expect(player.text("label")).toBe("Go");
    expect(textsOf(project, project.nodes[0]!).map(({ text }) => text)).toEqual([
      "Well done, you!",
      "Go",
      "Gut gemacht, you!",
      "Los geht's",
    ]);
  });

  test("a bad tag or table is refused, but means nothing in version 1", () => {
    expect(() => createPlayer(file("a"), { language: "German!" })).toThrow(/language must be a language tag/);
    expect(() => file("a", wait, { translations: { de: { a: 1 } } })).toThrow(/translations\.de\.a.*must be text/);
    const old = file("Go", wait, { ...GERMAN, version: 1, language: 5 });
    expect(createPlayer(old, { language: "de" }).text("label")).toBe("Go");
  });

  test("warnings name what is unfilled, missing or mismatched", () => {
    const translations = { de: { "Hi {nmae}": "Hallo {name}" }, fr: { "Hi {nmae}": "" } };
    expect(lintNodes(file("Hi {nmae}", wait, { translations })).map(({ message }) => message)).toEqual([
      '{nmae} stays as typed: no Tween on "label" drives it, and no clip has such a parameter; did you mean {name}?',
      '"Hi {nmae}" has no translation into fr',
      'The de translation of "Hi {nmae}" lacks {nmae} and adds {name}',
    ]);
    expect(lintNodes(file("{score}", count, { translations }))).toEqual([]);
  });
});

describe("a Stagger over a text", () => {
  test.each<[string, TextUnit, string]>([
    ["Hi  yo!", "letters", "H|i|y|o|!"],
    ["e\u0301👨‍👩‍👧🇩🇪👍🏽1️⃣", "letters", "e\u0301|👨‍👩‍👧|🇩🇪|👍🏽|1️⃣"],
    ["مرحبا بك 12", "letters", "مرحبا|بك|1|2"],
    ["बहुत बढ़िया", "letters", "बहुत|बढ़िया"],
    ["Well-done, you!", "words", "Well-done,|you!"],
    ["我们喜欢「游戏」。", "words", "我们|喜欢|「游戏」。"],
    ["今日は勝利です", "words", "今日|は|勝利|です"],
    ["a b\r\n \nc", "lines", "a b|c"],
  ])("%s has the %s %s", (text, unit, parts) => {
    expect(
      splitText(text, unit)
        .map(({ start, end }) => text.slice(start, end))
        .join("|"),
    ).toBe(parts);
  });

  test("without Intl, each Chinese sign is a word and numbers are plain", () => {
    vi.stubGlobal("Intl", undefined);
    onTestFinished(() => void vi.unstubAllGlobals());
    expect(splitText("我们喜欢", "words")).toHaveLength(4);
    expect(createPlayer(file("{stars}"), { language: "de" }).text("label")).toBe("2.5");
  });

  const said = ({ textParts }: { textParts?: TextParts }, unit: TextUnit = "letters") =>
    textParts![unit]!.map(({ text, y }) => `${text}${Math.round(y)}`).join(" ");

  test("each part starts at rest and takes its turn, on every play", () => {
    const label = { y: 300 };
    const project = file("A BC", over("letters"));
    for (let play = 0; play < 2; play++) {
      const player = createPlayer(project, { targets: { label } });
      player.seek(0.5);
      expect([said(label as object), label.y, player.pose("label.letters[1]").y]).toEqual(["A5 B4 C3", 300, 4]);
      expect(player.duration).toBeCloseTo(1.2);
    }
  });

  test("it splits a translation, a parameter, the object's text, and what the track has set", () => {
    const parts = (project: Project, options = {}, label = {}) => {
      createPlayer(project, { ...options, targets: { label } });
      return said(label).replace(/0( |$)/g, "");
    };
    expect(parts(file("Go", over("letters"), GERMAN), { language: "de" })).toBe("Losgeht's");
    expect(parts(file("{name}", over("letters")), { params: { name: "Ada" } })).toBe("Ada");
    expect(parts(file("Go", over("letters")), {}, { text: "Mine" })).toBe("Mine");
    const set: Action = { type: "SetText", text: "x{score}" };
    expect(parts(file("Go", series(set, count, over("letters"))))).toBe("x1234568");
    expect(parts(file("Go", series({ ...set, disabled: true }, over("letters"))))).toBe("Go");
  });

  test("and what another track opens with, as the editor binds a text to a parameter", () => {
    const actions = [
      over("letters"),
      { type: "SetText", text: { param: "name" } },
      series(wait, { type: "SetText", text: "late" }),
    ];
    const clips = [
      { name: "win", params: { name: "Ada" }, tracks: actions.map((action) => ({ target: "label", action })) },
    ];
    const label = {};
    createPlayer(file("Go", wait, { clips }), { targets: { label } });
    expect(said(label)).toBe("A0 d0 a0");
  });

  test("a restart splits the text that the clip starts with", () => {
    const player = createPlayer(file("ab", series(over("letters"), { type: "SetText", text: "longer" })), {
      targets: { label: {} },
    });
    player.finish();
    player.restart();
    expect(player.duration).toBeCloseTo(1.1);
  });

  test("a change of language goes on from the same moment with the new parts", () => {
    const project = file("Go", over("letters"), { translations: { de: { Go: "Los" } } });
    const [one, other] = [{}, {}];
    const player = createPlayer(project, { targets: { label: one } });
    const animator = createAnimator(project, { targets: { label: other } });
    animator.play("win");
    for (const each of [player, animator]) {
      each.step(0.5);
      each.setLanguage("de");
    }
    expect([said(one), said(other)]).toEqual(["L5 o4 s3", "L5 o4 s3"]);
  });

  test("letters inside words count from each word, and lines follow the game's wrapping", () => {
    const label = {};
    createPlayer(file("ab cd", over("words", over("letters"), { each: 0.3 })), { targets: { label } }).seek(0.5);
    expect(said(label)).toBe("a5 b4 c2 d1");
    createPlayer(file("ab cd\ne", over("lines")), { targets: { label }, lineStarts: () => [3] }).seek(0.5);
    expect(said(label, "lines")).toBe("ab5 cd4 e3");
  });

  test("an animator mixes parts, and splits the text anew for each play", () => {
    const label = {};
    const animator = createAnimator(file("{name}", over("letters")), { targets: { label } });
    animator.play("win");
    animator.step(0.5);
    animator.play("win", { params: { name: "Adam" }, mix: 0.2 });
    expect(said(label)).toBe("A5 d4 a3 m0");
    animator.step(0.5);
    expect([said(label), animator.pose("label.letters[3]").y]).toEqual(["A5 d4 a3 m2", expect.closeTo(2)]);
  });

  test("version 1 ignores `over`, and engine code refuses it by name", () => {
    expect(createPlayer(file("abc", over("letters"), { version: 1 })).duration).toBe(0);
    const project = file("abc", over("words"));
    expect(() => writeCode(project, project.clips, "cpp")).toThrow(/no engine code for a Stagger over words/);
  });
});
