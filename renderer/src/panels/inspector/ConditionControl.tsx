import type { Action, Params } from "@actionline/core";
import { COMPARISONS } from "@actionline/core/authoring";
import type { ReactElement } from "react";
import { conditionOn } from "../../edits/blocks/conditions";
import { COMPARISON_SIGNS } from "../../layout/labels";
import { commit } from "../../state/document";
import { type Binding, isMixed, within } from "./binding";
import { ChoiceControl, TextControl } from "./controls";
import { NumberField } from "./NumberField";

type Condition = Action<"If">["if"];

interface Props {
  label: string;
  /** Its values are conditions. */
  binding: Binding;
  /** The parameters that it may test, with their defaults. */
  params: Params;
  /** It may be left out, which is called "always". */
  optional?: boolean;
}

/** The contents of a Row: a parameter, and under it a comparison and a value. */
export function ConditionControl({ label, binding, params, optional }: Props): ReactElement {
  const conditions = binding.values as (Condition | undefined)[];
  const isText = (condition: Condition | undefined): boolean => typeof condition?.value === "string";
  const withParam = (old: Condition | undefined, param: string): Condition => {
    const fresh = conditionOn(param, params);
    return old && isText(old) === isText(fresh) ? { ...old, param } : fresh;
  };
  const param: Binding = {
    values: conditions.map((condition) => condition?.param),
    edit: (change) =>
      binding.edit((old) => {
        const name = change((old as Condition | undefined)?.param) as string | undefined;
        return name === undefined ? undefined : withParam(old as Condition | undefined, name);
      }),
  };
  const [first] = conditions;
  const [is, value] = [within(binding, "is"), within(binding, "value")];
  return (
    <div className="condition">
      <ChoiceControl
        label={`${label} parameter`}
        binding={param}
        choices={Object.keys(params)}
        none={optional ? "always" : undefined}
      />
      {first && conditions.every((each) => each && isText(each) === isText(first)) && (
        <>
          <select
            aria-label={`${label} comparison`}
            value={isMixed(is) ? "" : first.is}
            onChange={({ target }) =>
              commit(
                `Change ${label}`,
                is.edit(() => target.value),
              )
            }
          >
            {isMixed(is) && <option value="" disabled />}
            {COMPARISONS.filter((each) => !isText(first) || each === "==" || each === "!=").map((each) => (
              <option key={each} value={each}>
                {COMPARISON_SIGNS[each]}
              </option>
            ))}
          </select>
          {isText(first) ? (
            <TextControl label={`${label} value`} binding={value} />
          ) : (
            <NumberField label={`${label} value`} field={{}} step={1} binding={value} />
          )}
        </>
      )}
    </div>
  );
}
