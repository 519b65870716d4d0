import { fail } from "../model/fault.js";
import { unknownName } from "../model/suggest.js";
import { type Check, checkFields, checkParamValue, expect, isObject, listOf, named } from "./check.js";
import { INPUT_FIELDS, TAKE_FIELDS } from "./take-fields.js";

const CALLS = Object.keys(INPUT_FIELDS);

const checkInput: Check = (input, owner, key) => {
  if (!isObject(input)) return expect(false, "an object", owner, key);
  const [call, other] = CALLS.filter((name) => input[name] !== undefined);
  if (!call) {
    const typed = Object.keys(input).find((name) => name !== "time");
    fail(typed ? unknownName("input", typed, CALLS) : `must have one of ${CALLS.join(", ")}`, input);
  }
  if (other) fail(`has both "${call}" and "${other}"; make it two inputs`, input);
  checkFields(input, { ...INPUT_FIELDS[call], ...(call === "set" && { value: { kind: checkParamValue } }) });
};

/** Only the shape: a take may name a signal or a clip that has since gone, and the file must still open. */
export const checkInputs = listOf({ kind: checkInput });

export const checkTakes = named({ ...TAKE_FIELDS, inputs: { kind: checkInputs } }, "name");
