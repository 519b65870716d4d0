import type { CSSProperties, ReactElement } from "react";
import { type Box, CAPTION, isSkippedPart } from "../../layout/boxes";

/** The lanes of an If, under its blocks: the caption of its else, and hatching on the branch that is not taken. */
export function Branches({ box, left, right }: { box: Box; left: number; right: number }): ReactElement {
  return (
    <div aria-hidden>
      {box.children.map((branch, index) => {
        const top = branch.top - (index ? CAPTION : 0);
        const style = {
          left,
          width: right - left,
          top,
          height: branch.top + branch.height + 2 - top,
          "--inset": `${Math.max(0, -left)}px`,
        };
        return (
          <div
            key={branch.id}
            className="branch"
            data-testid="branch"
            data-else={index > 0 || undefined}
            data-skipped={isSkippedPart(branch) || undefined}
            style={style as CSSProperties}
          />
        );
      })}
    </div>
  );
}
