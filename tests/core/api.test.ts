import { expect, test, vi } from "vitest";
import { coreEntries } from "../../build/core-entries.mjs";

vi.mock("cc", () => import("../engines/fake-cc"));
vi.mock("pixi.js", () => ({ Matrix: class {}, DefaultBatcher: class {} }));
vi.mock("phaser", () => ({ BlendModes: {}, Scenes: { Events: {} } }));

/** Programs depend on these, so names are only ever added. */
const RELEASED = {
  index: `ActionManager FormatError animate bezierBy bezierTo blink callFunc cardinalSplineBy cardinalSplineTo catmullRomBy
    catmullRomTo clip createPlayer delayTime eased fadeFrom fadeIn fadeOut fadeTo flipX flipY follow hide jumpBy jumpTo
    loadProject moveBy moveFrom moveTo place removeSelf repeat repeatForever reverse reverseTime rotateBy rotateFrom rotateTo
    scaleBy scaleFrom scaleTo sequence setText shake show skewBy skewTo sound spawn speed stagger targeted tintBy tintFrom
    tintTo toggleVisibility tween`,
  pixi: "bindClip buildScene loadExport",
  phaser: "bindClip buildScene loadExport preloadExport",
  cocos: "bindClip",
  authoring: `ACTIONS DEFAULT_POSE DEFAULT_STAGE EASE_NAMES EDITOR_FIELDS LIMITS NODE_FIELDS STAGE_FIELDS checkScene
    chooseClips decodeText describeFault easeFields easing exportDeclarations exportProject frameNamesOf isSound jsonSchema newAction
    numberFault openProject saveProject scaledValue seedNotice trackTimer`,
  atlas: "readSheet",
  lint: "lintTexts explain lintClip lintNodes traceValues",
  code: "CodeError keptCode writeCode",
  "read-code": "decodeSource readCode",
  vite: "",
};

const ADDED = {
  lint: "placeholderMismatch lintMachines",
  pixi: "buildPiece bindAnimator",
  phaser: "buildPiece bindAnimator",
  cocos: "bindAnimator ActionlinePlayer buildPiece buildScene loadExport",
  atlas: "readEmitter",
  vite: "actionline",
  "read-code": "gameSources",
  index: "staggerText createAnimator emit launch ifElse setOrder flashTo saturateTo",
  authoring:
    "languageTagIn readTranslations translationRows writeTranslations previewLanguage textsOf translatableTexts isFont inNewestVersion inOldestVersion renamedInVersion2 version2Features turnOf MIRRORED COMPARISONS holds DEFAULT_LAYER DEFAULT_MIX POINTER_EVENTS animatorParams replay signalsOf transitionsOf",
};

test("each entry exports the names that it was released with, and those added since", async () => {
  expect(Object.keys(coreEntries)).toEqual(Object.keys(RELEASED));
  for (const [entry, path] of Object.entries(coreEntries)) {
    const names = Object.keys(await import(/* @vite-ignore */ `../../core/src/${path}.ts`));
    expect(names.sort(), entry).toEqual(`${RELEASED[entry]} ${ADDED[entry] ?? ""}`.match(/\w+/g).sort());
  }
});
