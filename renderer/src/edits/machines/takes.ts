import type { Take, TimedInput } from "@actionline/core";
import { type Doc, withProject } from "../doc";
import { sameItems } from "../same";

export function mapTakes(doc: Doc, change: (take: Take) => Take): Doc {
  const { editor } = doc.project;
  const takes = editor?.takes?.map(change);
  return !takes || sameItems(takes, editor!.takes) ? doc : withProject(doc, { editor: { ...editor, takes } });
}

/** Changes the inputs of every take. Undefined deletes one. */
export const mapInputs = (doc: Doc, change: (input: TimedInput) => TimedInput | undefined): Doc =>
  mapTakes(doc, (take) => {
    const inputs = take.inputs.flatMap((input) => change(input) ?? []);
    return sameItems(inputs, take.inputs) ? take : { ...take, inputs };
  });

/** Where an input names a layer, which may be a machine. */
export const LAYER_KEYS = ["layer", "clear"];

/** Gives another name to what inputs name in one of `keys`. Without a name, deletes those inputs. */
export const withInputsRenamed = (doc: Doc, keys: string[], old: string, name: string | undefined): Doc =>
  mapInputs(doc, (input) => {
    const key = keys.find((each) => Reflect.get(input, each) === old);
    return key === undefined ? input : name === undefined ? undefined : { ...input, [key]: name };
  });
