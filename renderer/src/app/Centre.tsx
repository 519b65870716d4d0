import type { ReactElement } from "react";
import { Stage } from "../panels/stage/Stage";
import { Welcome } from "../panels/welcome/Welcome";

/** The stage, with the welcome screen over it. */
export function Centre(): ReactElement {
  return (
    <div className="stage">
      <Stage />
      <Welcome />
    </div>
  );
}
