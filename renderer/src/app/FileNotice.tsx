import { ShieldAlert, X } from "lucide-react";
import { type ReactElement, useSyncExternalStore } from "react";
import { restoreWork } from "../files/recovery";
import { CommandButton } from "../panels/common/CommandButton";
import { dismissFileNotice, hasUnsavedWork, onWorkChanged, useFile } from "../state/file";

/** A bar for what must not fade like a toast: work that was restored, a file that is gone, a limit that is near. */
export function FileNotice(): ReactElement | null {
  const notice = useFile((file) => file.notice);
  const waiting = useFile((file) => file.copiesWaiting);
  const isUnsaved = useSyncExternalStore(onWorkChanged, hasUnsavedWork);
  if (!notice && !waiting) return null;
  const more = waiting > 1 ? `${waiting} more projects have` : "One more project has";
  return (
    <aside className="file-notice" aria-label="About this file">
      <ShieldAlert size={15} />
      <p role="alert">
        {notice} {waiting > 0 && `${more} unsaved work to restore.`}
      </p>
      {notice && isUnsaved && <CommandButton id="save">Save</CommandButton>}
      {waiting > 0 && (
        <button type="button" className="button" onClick={() => void restoreWork()}>
          Restore the next
        </button>
      )}
      <button type="button" className="button flat icon" aria-label="Dismiss" onClick={dismissFileNotice}>
        <X size={15} />
      </button>
    </aside>
  );
}
