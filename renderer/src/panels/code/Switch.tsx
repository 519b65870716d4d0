import { type ReactElement, useId } from "react";

interface Props<Value> {
  label: string;
  /** Each value with its label. */
  choices: [Value, string][];
  value: Value;
  onChange: (value: Value) => void;
}

/** A row of radio buttons that look like one control. */
export function Switch<Value extends string>({ label, choices, value, onChange }: Props<Value>): ReactElement {
  const name = useId();
  return (
    <div className="code-switch" role="radiogroup" aria-label={label}>
      {choices.map(([each, text]) => (
        <label key={each} className="button">
          <input type="radio" name={name} checked={each === value} onChange={() => onChange(each)} />
          {text}
        </label>
      ))}
    </div>
  );
}
