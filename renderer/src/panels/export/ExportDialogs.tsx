import { type ReactElement, useEffect } from "react";
import { useExporting } from "../../state/exporting";
import { Modal } from "../../ui/Modal";
import { GameDialog } from "./GameDialog";
import { PreviewDialog } from "./PreviewDialog";
import "./export.css";

function Progress(): ReactElement | null {
  const job = useExporting((exporting) => exporting.job);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => void (key === "Escape" && useExporting.getState().job?.cancel());
    window.addEventListener("keydown", onKey, true);
    return () => window.removeEventListener("keydown", onKey, true);
  }, []);
  if (!job) return null;
  // Only the button and Esc cancel. A stray click outside must not throw minutes of work away.
  return (
    <Modal title={job.title} onClose={() => {}}>
      <div className="export-progress">
        <progress aria-label="Progress" value={job.share} />
        <span>{Math.floor(job.share * 100)}%</span>
      </div>
      <div className="modal-choices">
        <button type="button" className="button" onClick={job.cancel}>
          Cancel
        </button>
      </div>
    </Modal>
  );
}

export function ExportDialogs(): ReactElement {
  const dialog = useExporting((exporting) => exporting.dialog);
  return (
    <>
      {(dialog === "game" || dialog === "game-on-save") && <GameDialog />}
      {dialog === "preview" && <PreviewDialog />}
      <Progress />
    </>
  );
}
