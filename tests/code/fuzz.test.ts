import { CodeError } from "@actionline/core/code";
import { readCode } from "@actionline/core/read-code";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "../core/graphs";
import { LANGUAGES, read, writeAll } from "./helpers";
import { BRANCHING, CPP, CREATOR, JS, LUA } from "./snippets";

const SNIPPETS = [CPP, LUA, JS, CREATOR, BRANCHING];
const tokensOf = (text) => text.match(/\w+|\s+|./gs);
const ALL_TOKENS = [...new Set(SNIPPETS.flatMap(tokensOf)), "1e999", "-1", "0", "__proto__", "constructor", "1e15"];

const cut = (text) => fc.tuple(fc.nat(text.length), fc.nat(text.length)).map((ends) => text.substring(...ends));
const shuffled = (parts, joint) => fc.shuffledSubarray(parts).map((some) => some.join(joint));
const mutated = (tokens) =>
  fc
    .array(fc.tuple(fc.nat(tokens.length - 1), fc.constantFrom("", "", ...ALL_TOKENS)), { minLength: 1, maxLength: 12 })
    .map((changes) => changes.reduce((all, [at, token]) => all.with(at, token), tokens).join(""));

const damaged = fc.oneof(
  ...SNIPPETS.flatMap((text) => [
    cut(text),
    shuffled(text.split("\n"), "\n"),
    shuffled(tokensOf(text), ""),
    mutated(tokensOf(text)),
  ]),
  shuffled(SNIPPETS.join("").split("\n"), "\n"),
);

test("cut, shuffled and mutated code gives a valid project, which can be written again", async () => {
  let withClips = 0;
  const settings = runs(500);
  await fc.assert(
    fc.asyncProperty(damaged, fc.constantFrom(undefined, undefined, ...LANGUAGES), async (text, asked) => {
      const { project, findings, language } = await read(text, { language: asked });
      for (const { line } of findings) expect(line).toBeLessThanOrEqual(text.split("\n").length);
      withClips += +(project.clips.length > 0);
      try {
        writeAll(project, language);
      } catch (error) {
        if (!(error instanceof CodeError)) throw error;
      }
    }),
    settings,
  );
  expect(withClips).toBeGreaterThan(settings.numRuns / 4);
});

test.each([
  ["a graph that doubles", `var a = cc.show();\n${"a = cc.sequence(a, a);\n".repeat(80)}n.runAction(a);`],
  ["a tween that doubles", `var t = tween(n).delay(1);\n${"t.then(t);\n".repeat(80)}t.start();`],
  ["a list that doubles", `var l = [cc.show()];\n${"l.push(...l);\n".repeat(80)}n.runAction(cc.sequence(l));`],
  ["a list in itself", "var l = []; l.push(l); n.runAction(cc.sequence(l)); tween(n).sequence(l).start();"],
  ["loops in loops", `${"for (int i = 0; i < 150; i++) ".repeat(30)}n->runAction(Show::create());`],
  ["a loop without end", "for (var i = 0; i < 1; i += 0) n.runAction(cc.show());"],
  ["deep nesting", `n:runAction(${"cc.Sequence:create(".repeat(2000)}cc.Show:create()${")".repeat(2001)}`],
  ["repeats in repeats", `tween(n).by(1, { scale: 1, angle: 1 })${".repeat(9)".repeat(12)}.start();`],
  ["a field of a list that nothing holds", "[].x = 1; n.runAction(cc.show());"],
  ["a long sum", `n->runAction(DelayTime::create(${"x + ".repeat(5000)}1));`],
  ["a long chain of products", `var d = x;\n${"d = d * d + y;\n".repeat(3000)}n.runAction(cc.delayTime(d));`],
  ["a long chain of calls", `tween(n)${".delay(1)".repeat(3000)}.start();`],
])("%s is read to a valid project, and something is said of it", async (_, text) => {
  expect((await read(text)).findings.length).toBeGreaterThan(0);
});

test("a text past the limit is refused", async () => {
  await expect(readCode(" ".repeat(1_000_001))).rejects.toThrow("past the limit of 1000000 characters");
});

test("so is one that the parser would read again from every sign", async () => {
  await expect(readCode(`cc.a${"(/[".repeat(30_000)}`, { language: "js" })).rejects.toThrow("too far from code");
});

test.each(LANGUAGES)("so is prose, as soon as the %s parser has spent its allowance of errors", async (language) => {
  const prose = "We call runAction (see above), and then the hero jumps; so, if it lands: good!\n".repeat(12_000);
  await expect(readCode(prose, { language })).rejects.toThrow("too far from code");
});

test("a long text without a word of the engines is not parsed, and has nothing", async () => {
  const { clips, findings } = await readCode("12,coin (gold),3.5\n".repeat(50_000), { language: "cpp" });
  expect([clips, findings]).toEqual([[], []]);
});

test("a long file with a broken line in every function is still read", async () => {
  const broken = (_, index) => `void f${index}() { int a = 1 +* ]; hero->runAction(Show::create()); }\n${CPP}\n`;
  const { clips } = await readCode(Array.from({ length: 100 }, broken).join(""));
  expect(clips.map(({ name }) => name)).toContain("f99");
});
