import type { ReactElement } from "react";
import { keysText } from "../commands/keys";
import { SECTIONS } from "../commands/registry";
import { showOverlay } from "../state/notices";
import { Modal } from "../ui/Modal";

const POINTER: [string, string][] = [
  ["Zoom time", "Ctrl+wheel"],
  ["Pan time", "Shift+wheel, middle drag"],
  ["Add to the selection", "Ctrl+click"],
  ["Select a run of blocks", "Shift+click"],
  ["Copy a block", "Alt+drag"],
  ["Drag without snapping", "Ctrl+drag"],
  ["Resize, leaving later blocks", "Shift+drag"],
  ["Zoom the stage", "Ctrl+wheel"],
  ["Pan the stage", "wheel, middle drag"],
  ["Pose, shifting later poses too", "Alt+drag"],
  ["Place the anchor, in Setup", "Alt+drag"],
  ["Cancel a drag", "Escape"],
];

export function KeyList(): ReactElement {
  const sections = Object.entries(SECTIONS).map(([name, commands]): [string, [string, string][]] => [
    name,
    commands.flatMap(({ label, keys }): [string, string][] => (keys ? [[label, keys[0]!]] : [])),
  ]);
  const close = (): void => showOverlay(undefined);
  return (
    <Modal title="Keys" className="key-list" onClose={close}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys have to reach it */}
      <div className="key-columns" tabIndex={0}>
        <div>
          {[...sections, ["Pointer", POINTER] as const].map(
            ([name, keys]) =>
              keys.length > 0 && (
                <section key={name}>
                  <h3>{name}</h3>
                  {keys.map(([label, chord]) => (
                    <p key={label}>
                      {label} <kbd>{keysText(chord)}</kbd>
                    </p>
                  ))}
                </section>
              ),
          )}
        </div>
      </div>
      <div className="modal-choices">
        <button type="button" className="button" onClick={close}>
          Close
        </button>
      </div>
    </Modal>
  );
}
