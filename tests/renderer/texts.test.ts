import { expect, test } from "vitest";
import { idOf } from "../../renderer/src/edits/blocks/blocks";
import { placeNew } from "../../renderer/src/edits/blocks/place-new";
import { PRESETS, presetBlock } from "../../renderer/src/edits/blocks/presets";
import { copyNodes } from "../../renderer/src/edits/clipboard/copy";
import { renameParam } from "../../renderer/src/edits/clips/params";
import { blockMaker, openDoc } from "../../renderer/src/edits/create";
import { clipOf } from "../../renderer/src/edits/doc";
import { removeLanguage, showLanguage, withTranslationsPasted } from "../../renderer/src/edits/texts/translations";
import { wordingOf } from "../../renderer/src/preview/wording";

const pop = { type: "Stagger", over: "letters", each: 0.1, child: { type: "FadeFrom", duration: 1, opacity: 0 } };
const docOf = (more = {}) =>
  openDoc({
    ...{ format: "actionline", version: 2 },
    nodes: [
      { id: "hello", kind: "text", x: 300, y: 200, text: "Hi {n}" },
      { id: "counter", kind: "text", text: "{n:1} left" },
      { id: "box" },
    ],
    clips: [
      {
        ...{ name: "main", params: { n: 1 } },
        tracks: [
          { target: "hello", action: pop },
          { target: "counter", action: { type: "Tween", duration: 1, property: "n", to: 5 } },
        ],
      },
    ],
    translations: { de: { "Hi {n}": "Hallo {n}", "{n:1} left": "noch {n:1}" } },
    ...more,
  });

test("a renamed parameter takes its placeholders and their translations along, but not a Tween's", () => {
  const { nodes, translations } = renameParam(docOf(), "n", "who").project;
  expect(nodes.map(({ text }) => text)).toEqual(["Hi {who}", "{n:1} left", undefined]);
  expect(translations).toEqual({ de: { "Hi {who}": "Hallo {who}", "{n:1} left": "noch {n:1}" } });
});

test("a copied text takes its own translations into another project", () => {
  const pasted = withTranslationsPasted(docOf({ translations: { de: { Go: "Los" } } }), copyNodes(docOf(), ["hello"]));
  expect(pasted.project.translations).toEqual({ de: { Go: "Los", "Hi {n}": "Hallo {n}" } });
});

test("the stage says what the shown language does, until that is removed", () => {
  const said = ({ project }) => wordingOf(project, project.clips[0]).textOf(project.nodes[0], {});
  const german = showLanguage(docOf(), "de");
  const removed = removeLanguage(german, "de");
  expect([said(german), said(removed), removed.project.editor]).toEqual(["Hallo 1", "Hi 1", undefined]);
});

test("a block for each letter counts from the letter's place, and a preset for texts refuses a box", () => {
  const doc = docOf();
  const anchor = idOf(clipOf(doc).tracks[0].action.child);
  const place = (node, at) => placeNew(doc, at, node, blockMaker("MoveFrom"))[0];
  const { x, y } = clipOf(place("hello", { kind: "below", anchor, offset: 0 })).tracks[0].action.child.children[1];
  const atOrigin = blockMaker("MoveFrom")(doc, "box");
  expect([x, y]).toEqual([atOrigin.x, atOrigin.y]);
  const wave = PRESETS.flatMap(([, presets]) => presets).find(({ name }) => name === "Wave");
  expect(() => presetBlock(doc, wave, "box")).toThrow("“Wave” moves the letters of a text, and “box” is not a text");
});
