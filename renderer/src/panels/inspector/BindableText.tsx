import type { ReactElement } from "react";
import { isParam } from "../../edits/blocks/values";
import { paramsOf } from "../../edits/clips/params";
import { currentDoc } from "../../state/document";
import { BindMenu } from "./BindMenu";
import type { Binding } from "./binding";
import { ChoiceControl, TextControl } from "./controls";

interface Props {
  label: string;
  binding: Binding;
  /** The frames to choose from, if it names one. */
  frames?: string[] | undefined;
  /** It may be empty, and then stands for this. */
  fallback?: string;
  /** It is not offered a parameter after all. */
  isFixed?: boolean | undefined;
}

/** Text, or a frame's name, that a parameter can stand in for. */
export function BindableText({ label, binding, frames, fallback, isFixed }: Props): ReactElement {
  const [value] = binding.values;
  const fixed = `${(isParam(value) ? paramsOf(currentDoc())[value.param] : value) ?? fallback ?? ""}`;
  const isOptional = fallback !== undefined;
  return (
    <>
      {isParam(value) ? (
        <output className="select-like bound" aria-label={label}>
          {value.param}
        </output>
      ) : frames ? (
        <ChoiceControl
          label={label}
          binding={binding}
          choices={frames}
          none={isOptional ? fallback || "none" : undefined}
        />
      ) : (
        <TextControl label={label} binding={binding} optional={isOptional} hint={fallback} multiline />
      )}
      {!isFixed && <BindMenu label={label} binding={binding} fixed={fixed} />}
    </>
  );
}
