import type { Asset } from "@actionline/core";
import type { ReactElement } from "react";
import { isReadInFull } from "../../edits/assets/sheet-file";
import { readInFull } from "../../files/sheets";
import { useSheetNote } from "../../state/sheets";

const MOST_SHOWN = 50;

const inWords = new Intl.ListFormat("en-GB");

/** What a sheet says and the project does not have. */
export function SheetNotes({ asset }: { asset: Asset }): ReactElement | null {
  const note = useSheetNote(asset.id);
  if (!note || note.file.uri !== asset.sheet) return null;
  const { file, warnings, unused } = note;
  return (
    <>
      {unused.length > 0 && !isReadInFull(asset) && (
        <div className="sheet-offer">
          <p className="quiet">This project was saved without the sheet’s {inWords.format(unused)}.</p>
          <button
            type="button"
            className="button"
            title="Nodes that show its frames may move or change size. Undo takes it back."
            onClick={() => readInFull(asset, file)}
          >
            Use the whole sheet
          </button>
        </div>
      )}
      {warnings.length > 0 && (
        <details className="sheet-warnings">
          <summary>{warnings.length > 1 ? `${warnings.length} warnings` : "1 warning"}</summary>
          {[...new Set(warnings)].slice(0, MOST_SHOWN).map((warning) => (
            <p key={warning}>{warning[0]!.toUpperCase() + warning.slice(1)}.</p>
          ))}
          {warnings.length > MOST_SHOWN && <p>And {warnings.length - MOST_SHOWN} more.</p>}
        </details>
      )}
    </>
  );
}
