import { createPlayer, loadProject } from "@actionline/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runs } from "../core/graphs";
import { projectWith } from "../core/helpers";
import { ping, sequence, turn, wait } from "./blocks";
import { recordCreator } from "./engines/creator";
import * as cc from "./engines/fake-tween";
import { LANGUAGES, read, write, writeAll } from "./helpers";

describe("users' text stays text", () => {
  const PIECES = [
    '"',
    "'",
    "\\",
    "\n",
    "\r",
    "\0",
    "\u2028",
    "*/",
    "]]",
    "--",
    "??/",
    "</script>",
    "); evil(",
    "é",
    "🎉",
    "\u202e",
    "1",
  ];
  const WORDS = [
    "class",
    "end",
    "function",
    "cc",
    "Node",
    "NULL",
    "onEvent",
    "__proto__",
    "a b",
    "a-b",
    "playMain",
    "math",
    "this",
  ];
  const nasty = fc.oneof(
    fc.constantFrom(...WORDS),
    fc.array(fc.constantFrom(...PIECES, "x"), { minLength: 1, maxLength: 5 }).map((all) => all.join("")),
  );

  test.each(LANGUAGES)("any names give %s that means the same", async (language) => {
    const property = fc.asyncProperty(
      fc.uniqueArray(nasty, { minLength: 6, maxLength: 6 }),
      async ([id, other, param, name, event, frame]) => {
        const children = [
          { ...turn, angle: { param }, name, ease: "ExpoIn" },
          { type: "CallFunc", event, data: Object.fromEntries([[name, frame]]) },
          { type: "Animate", frames: [frame], frameDuration: 1 },
        ];
        const tracks = [
          { target: id, action: sequence(...children) },
          { target: other, action: wait },
        ];
        const project = projectWith(tracks, {
          nodes: [{ id }, { id: other }],
          params: Object.fromEntries([[param, 7]]),
        });
        project.clips[0].name = name;
        const { code } = writeAll(project, language);
        expect(code).not.toMatch(/[^\P{C}\n]|\u2028|<\/script|\?\?\/|\\\n/u);
        if (language === "js") new Function(`"use strict";\n${code}`);
        const copy = await read(code, { language });
        expect([...copy.said("skipped"), ...copy.said("guessed").filter((line) => !/parameter/.test(line))]).toEqual(
          [],
        );
        expect(copy.clip.name).toBe(name);
        expect(Object.values(copy.clip.params)).toEqual([7]);
        expect(copy.project.nodes).toHaveLength(2);
        expect(JSON.stringify(copy.action.children.slice(1))).toBe(JSON.stringify(children.slice(1)));
      },
    );
    await fc.assert(property, runs(100));
  });

  test("any names give Creator code that runs and passes them on", async () => {
    const property = fc.asyncProperty(
      fc.uniqueArray(fc.oneof(nasty, fc.constantFrom("tween", "v3", "easing")), {
        minLength: 5,
        maxLength: 5,
      }),
      async ([id, param, name, event, frame]) => {
        fc.pre(id !== "onEvent");
        const action = sequence(
          { type: "MoveBy", duration: 0.1, x: { param }, y: 0, name },
          { type: "CallFunc", event, data: Object.fromEntries([[name, frame]]) },
          { type: "Animate", frames: [frame], frameDuration: 1, ease: "SineIn" },
        );
        const project = projectWith(
          { target: id, action },
          { nodes: [{ id }], params: Object.fromEntries([[param, 7]]) },
        );
        project.clips[0].name = name;
        const { code } = writeAll(project, "creator");
        expect(code).not.toMatch(/[^\P{C}\n]|\u2028|<\/script|\\\n/u);
        const nodes = [{ id, pose: createPlayer(loadProject(project)).pose(id) }];
        const written = { code, names: [id, "frameNamed", "onEvent"], nodes, ticks: [3], dt: 0.1 };
        const { events, nodes: played } = await recordCreator(written, cc, cc.engine);
        const node = played.get(id);
        expect([events[0].event, node.position.x, node.getComponent(cc.Sprite).spriteFrame]).toEqual([event, 7, frame]);
      },
    );
    await fc.assert(property, runs(60));
  });

  const keeping = (language, source) => write(language, sequence({ ...ping, code: { language, source } }, turn)).code;

  test.each([
    ["cpp", "f()); evil(("],
    ["cpp", "f(), evil()"],
    ["cpp", "f() // "],
    ["cpp", "f(/* )"],
    ["cpp", 'f(R"x( " )x")); evil(("")'],
    ["cpp", 'f(R"-(")-")); evil((")")'],
    ["cpp", "f(1'0)); evil((1'0)"],
    ["cpp", "f(// \\\n(\n)); evil(()"],
    ["cpp", "f([] { %> ; evil <% })"],
    ["cpp", 'f(\n#include "evil"\n)'],
    ["lua", "f(--[[ ( ]] )) evil((--[[ ) ]])"],
    ["lua", "f([=[ ]] ( ]=])) evil(()"],
    ["lua", "f() --"],
    ["js", "f(/[(]/)); evil((/[)]/)"],
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is source
    ["js", "f(`${`(`}`)); evil((`)`)"],
    ["js", "f(function () { if (a) /[(]/ }))); evil(((/[)]/)"],
    ["js", "f(<!-- (\n)); evil(()"],
    ["js", "f(// \u2028)); evil((\n)"],
    ["js", ""],
  ])("%s source that could leave its place is refused: %j", (language, source) => {
    expect(() => keeping(language, source)).toThrow(/CallFunc on "a".*kept source is not one closed expression/);
  });

  test.each([
    [
      "cpp",
      'CallFunc::create([=] {\n\t// (it\'s done\n\tlog("})", \'(\', 1\'000, R"(")", a ? b : ::c, u8"é"); /* ) */\n})',
    ],
    ["lua", 'cc.CallFunc:create(function()\n  local a, b = [[ ) ]], "(" -- it\'s (\nend)'],
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is source
    ["js", 'cc.callFunc(() => { a = (b + c) / 2 / d[0]; e.replace(/[)"]/g, `(${f(`}`)}`); })'],
  ])("ordinary %s source comes back as it was", (language, source) => {
    expect(keeping(language, source)).toContain(source);
  });

  test("a variable never hides a name in kept source", () => {
    const { code } = write(
      "js",
      sequence({ ...turn, name: "spin" }, { ...wait, name: "spin()", code: { language: "js", source: "spin()" } }),
    );
    expect(code).toContain("a.runAction(cc.sequence(spin2, spin()));");
  });
});
