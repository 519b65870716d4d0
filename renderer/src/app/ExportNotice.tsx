import { TriangleAlert, X } from "lucide-react";
import type { ReactElement } from "react";
import { CommandButton } from "../panels/common/CommandButton";
import { showSaveFault, useExporting } from "../state/exporting";

/** It stays until an export succeeds, since the game shows an old version until then. */
export function ExportNotice(): ReactElement | null {
  const fault = useExporting(({ saveFault }) => saveFault);
  if (!fault) return null;
  return (
    <aside className="file-notice" aria-label="Export on every save">
      <TriangleAlert size={15} />
      <p role="alert">{fault}</p>
      <CommandButton id="export">Try again</CommandButton>
      <CommandButton id="export-as">Export JSON as…</CommandButton>
      <button type="button" className="button flat icon" aria-label="Dismiss" onClick={() => showSaveFault(undefined)}>
        <X size={15} />
      </button>
    </aside>
  );
}
