import type { Action } from "@actionline/core";
import { keptCode } from "@actionline/core/code";
import type { ReactNode } from "react";
import { commit } from "../../state/document";
import { type Binding, within } from "./binding";

/** The engine code that a pasted block keeps. */
export function Source({ action, owner }: { action: Action; owner: Binding }): ReactNode {
  const kept = keptCode(action);
  const forget = (): boolean =>
    commit(
      "Forget the source",
      within(owner, "code").edit(() => undefined),
    );
  return (
    kept && (
      <>
        <h3 className="panel-title">Source</h3>
        <textarea className="source" aria-label="Source" readOnly value={kept.source} />
        <p className="quiet inspector-note">
          {action.type === "DelayTime" && "This action could not be read, so the preview only waits. "}
          Copying as code puts this back.
        </p>
        <button type="button" className="button" onClick={forget}>
          Forget the source
        </button>
      </>
    )
  );
}
