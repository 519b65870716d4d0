import { fail, quote } from "../model/fault.js";
import { A_LANGUAGE, LANGUAGE_TAG } from "../model/wording.js";
import { type Check, expect, mapOf } from "./check.js";

export const checkLanguage: Check = (tag, owner, key) =>
  expect(typeof tag === "string" && LANGUAGE_TAG.test(tag), A_LANGUAGE, owner, key);

const checkStrings = mapOf((text, owner, key) => expect(typeof text === "string", "text", owner, key));

export const checkTranslations: Check = mapOf((strings, owner, tag, rule) => {
  if (!LANGUAGE_TAG.test(`${tag}`)) fail(`${quote(tag)} is not ${A_LANGUAGE}`, owner, tag);
  checkStrings(strings, owner, tag, rule);
});
