import type { ReactElement, ReactNode } from "react";

/** One line of the inspector. Each control names itself, so the label is only for the eye. */
export function Row({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div className="inspector-row">
      <span aria-hidden title={label}>
        {label}
      </span>
      <div>{children}</div>
    </div>
  );
}
