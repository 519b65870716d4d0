import type { ReactElement, ReactNode } from "react";

interface Props {
  label: string;
  /** A small switch before the label. */
  mark?: ReactNode;
  children: ReactNode;
}

/** One line of the inspector. Each control names itself, so the label is only for the eye. */
export function Row({ label, mark, children }: Props): ReactElement {
  return (
    <div className="inspector-row">
      <span aria-hidden title={label}>
        {label}
      </span>
      <div>{children}</div>
      {mark}
    </div>
  );
}
