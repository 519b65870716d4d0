import type { Action } from "@actionline/core";
import { type Caution, CodeError, type Engine, writeCode } from "@actionline/core/code";
import { type ReactElement, useMemo, useState } from "react";
import { saveCode } from "../../commands/code";
import { hasBlocks, inSight, selectedBoxes } from "../../commands/context";
import { idOf } from "../../edits/blocks/blocks";
import { find } from "../../edits/blocks/locate";
import { clipOf, type Doc } from "../../edits/doc";
import { chooseEngine, closeCodeDialog, type Extent, showWritten, useCode } from "../../state/code";
import { currentDoc, selectBlocks, switchClip, useDocument } from "../../state/document";
import { useFile } from "../../state/file";
import { notify } from "../../state/notices";
import { Modal } from "../../ui/Modal";
import { Switch } from "./Switch";
import { nodesLeftOut, writeSelection } from "./selection";

const ENGINES: [Engine, string][] = [
  ["cpp", "cocos2d-x C++"],
  ["axmol", "Axmol C++"],
  ["lua", "Cocos Lua"],
  ["js", "cocos2d-js"],
  ["creator", "Cocos Creator"],
];

const EXTENTS: [Extent, string][] = [
  ["blocks", "Selected blocks"],
  ["clip", "This clip"],
  ["project", "All clips"],
];

function written(doc: Doc, extent: Extent, engine: Engine): { code?: string; cautions: Caution[] } {
  try {
    if (extent === "blocks") return writeSelection(doc, selectedBoxes(), engine);
    return writeCode(doc.project, extent === "clip" ? [clipOf(doc)] : doc.project.clips, engine);
  } catch (error) {
    if (error instanceof CodeError) return { cautions: [error] };
    throw error;
  }
}

const MOST_NAMED = 4;

function leftOutNote(doc: Doc): string {
  const nodes = nodesLeftOut(doc, selectedBoxes());
  const more = nodes.length > MOST_NAMED ? ` and ${nodes.length - MOST_NAMED} more` : "";
  const names = nodes.slice(0, MOST_NAMED).map((id) => JSON.stringify(id));
  return nodes.length ? `The preview also plays blocks that are not selected, on ${names.join(", ")}${more}.` : "";
}

/** Selects a block, in whichever clip it is. */
function showBlock(action: Action): void {
  const doc = currentDoc();
  const id = idOf(action);
  const clipIndex = doc.project.clips.findIndex((_, index) => find({ ...doc, clipIndex: index }, id));
  closeCodeDialog();
  if (clipIndex < 0) return;
  if (clipIndex !== doc.clipIndex) switchClip(clipIndex);
  inSight(() => selectBlocks([id]));
}

export function WriteDialog({ extent }: { extent: Extent }): ReactElement {
  const doc = useDocument(({ committed }) => committed);
  const engine = useCode((state) => state.engine);
  const [fault, setFault] = useState<string>();
  const { code, cautions } = useMemo(() => written(doc, extent, engine), [doc, extent, engine]);
  const note = useMemo(() => (extent === "blocks" ? leftOutNote(doc) : ""), [doc, extent]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code!);
      closeCodeDialog();
      notify("Copied the code");
    } catch {
      setFault("The clipboard could not be written. Select the code and copy it.");
    }
  }

  const name = extent === "project" ? useFile.getState().title : clipOf(doc).name;
  return (
    <Modal title="Engine code" className="code" onClose={closeCodeDialog}>
      <div className="code-bar">
        <Switch label="Engine" choices={ENGINES} value={engine} onChange={chooseEngine} />
        <Switch label="Code for" choices={EXTENTS.slice(+!hasBlocks())} value={extent} onChange={showWritten} />
      </div>
      {code === undefined ? (
        <div className="code-pane code-refused">This engine cannot play one of the blocks, so there is no code.</div>
      ) : (
        <textarea className="code-pane" aria-label="Code" readOnly wrap="off" spellCheck={false} value={code} />
      )}
      {cautions.length > 0 && (
        <ul
          className="code-cautions"
          aria-label={code === undefined ? "Refusal" : "Cautions"}
          data-refused={code === undefined}
        >
          {[...new Map(cautions.map(({ message, action }) => [message, action]))].map(([message, action]) => (
            <li key={message}>
              <span>{message}.</span>
              <button type="button" className="button" onClick={() => showBlock(action)}>
                Show the block
              </button>
            </li>
          ))}
        </ul>
      )}
      {note && code !== undefined && <p className="quiet code-note">{note}</p>}
      <div className="modal-choices">
        <p className="modal-refusal" role="alert">
          {fault}
        </p>
        <button type="button" className="button primary" disabled={code === undefined} onClick={() => void copy()}>
          Copy
        </button>
        <button
          type="button"
          className="button"
          disabled={code === undefined}
          onClick={() => void saveCode(code!, name, engine)}
        >
          Save…
        </button>
        <button type="button" className="button" onClick={closeCodeDialog}>
          Close
        </button>
      </div>
    </Modal>
  );
}
