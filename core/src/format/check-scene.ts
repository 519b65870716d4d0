import type { Fields } from "../model/actor.js";
import { fail, quote } from "../model/fault.js";
import { frameNamesOf, type Project } from "../model/project.js";
import { checkFields, checking, listOf, maybe, named, newer, type Rule, type Rules, recordOf } from "./check.js";
import { checkMasks } from "./check-masks.js";
import { checkTakes } from "./check-takes.js";
import { checkLanguage } from "./check-translations.js";
import {
  ANIMATION_FIELDS,
  ASSET_FIELDS,
  EDITOR_FIELDS,
  LOOK_FIELDS,
  NODE_EDITOR_FIELDS,
  SHEET_FRAME_FIELDS,
  STAGE_LOOK_FIELDS,
} from "./look-fields.js";

const records = (rules: Rules): Rule => maybe(listOf({ kind: recordOf(rules) }));

const NODE: Rules = { ...LOOK_FIELDS, editor: maybe(recordOf(NODE_EDITOR_FIELDS)) };
NODE.children = records(NODE);

const SCENE: Rules = {
  stage: maybe(recordOf(STAGE_LOOK_FIELDS)),
  editor: maybe(recordOf({ ...EDITOR_FIELDS, takes: newer(checkTakes), language: newer(checkLanguage) })),
  assets: maybe(
    named({ ...ASSET_FIELDS, frames: records(SHEET_FRAME_FIELDS), animations: records(ANIMATION_FIELDS) }, "id"),
  ),
  nodes: records(NODE),
  clips: maybe(() => {}),
};

/**
 * Checks what a loaded project says about drawing: looks, assets and editor settings.
 * @throws {FormatError} naming the JSON path and the cause.
 */
export function checkScene(project: Project): void {
  checking(
    project,
    () => {
      checkFields(project as unknown as Fields, SCENE);
      if (project.version > 1) checkMasks(project.nodes);
      const names = new Set<string>();
      for (const asset of project.assets ?? []) {
        for (const name of frameNamesOf(asset)) {
          if (names.has(name)) fail(`duplicate frame name ${quote(name)}`, asset);
          names.add(name);
        }
      }
    },
    project.version,
  );
}
