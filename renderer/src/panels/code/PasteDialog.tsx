import type { CodeReading, ReadOptions } from "@actionline/core/read-code";
import { type FormEvent, type ReactElement, useEffect, useMemo, useRef, useState } from "react";
import { emptyContainerPlace } from "../../commands/clipboard";
import { readForProject, textOf } from "../../commands/code";
import { inSight } from "../../commands/context";
import { importClips, nodesOf } from "../../edits/clips/code";
import { messageOf } from "../../edits/message";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { clock } from "../../state/clock";
import { closeCodeDialog, type Pasted, preferEngineOf } from "../../state/code";
import { currentDoc, tryCommit } from "../../state/document";
import { fitTime } from "../../state/navigation";
import { Modal } from "../../ui/Modal";
import { Listing } from "./Listing";
import { OtherFiles } from "./OtherFiles";
import { Switch } from "./Switch";

const LANGUAGES: [CodeReading["language"], string][] = [
  ["cpp", "C++"],
  ["lua", "Lua"],
  ["js", "JS or TS"],
];

const ENCODINGS: [string, string][] = [
  ["", "Detect"],
  ["utf-8", "UTF-8"],
  ["utf-16le", "UTF-16 LE"],
  ["utf-16be", "UTF-16 BE"],
  ["gb18030", "Simplified Chinese (GBK)"],
  ["big5", "Traditional Chinese (Big5)"],
  ["shift_jis", "Japanese (Shift-JIS)"],
  ["euc-jp", "Japanese (EUC-JP)"],
  ["euc-kr", "Korean (EUC-KR)"],
  ["windows-1252", "Western (Windows-1252)"],
  ["windows-1250", "Central European (1250)"],
  ["windows-1251", "Cyrillic (1251)"],
  ["windows-1254", "Turkish (1254)"],
  ["windows-1258", "Vietnamese (1258)"],
];

type Choices = ReadOptions & { encoding?: string | undefined };

const PLACES: ["here" | "clips", string][] = [
  ["here", "At the playhead"],
  ["clips", "As new clips"],
];

/** Lists of more nodes than this are not offered, since each is as long as the scene. */
const MOST_RECEIVERS = 40;

/** The clips of a function's callbacks begin with its name. */
const hasSeveralFunctions = ({ clips }: CodeReading): boolean =>
  clips.some(({ name }) => !name.startsWith(clips[0]!.name));

export function PasteDialog({ pasted: { file, text: firstText, reading: first } }: { pasted: Pasted }): ReactElement {
  const [{ text, reading }, setRead] = useState({ text: firstText, reading: first });
  const [options, setOptions] = useState<Choices>({});
  const [left, setLeft] = useState<string[]>([]);
  const [place, setPlace] = useState<"here" | "clips">(file || hasSeveralFunctions(first) ? "clips" : "here");
  const [fault, setFault] = useState<string>();
  const asked = useRef(options);
  const confirm = useRef<HTMLButtonElement>(null);
  // After the dialog has put the focus on its first control, so that Ctrl+V, Enter is all that it takes.
  useEffect(() => void requestAnimationFrame(() => confirm.current?.focus()), []);

  const { language, findings, nodes } = reading;
  const { targets = {} } = options;
  const clips = reading.clips.filter(({ name }) => !left.includes(name));
  const sceneIds = useMemo(() => [...nodeIndex(currentDoc().project.nodes).keys()], []);
  const needed = nodesOf(clips);
  const receivers = [...Object.keys(targets), ...nodes.map(({ id }) => id).filter((id) => needed.has(id))].sort();

  async function read({ encoding, ...others }: Choices): Promise<{ text: string; reading: CodeReading }> {
    const decoded = file ? await textOf(file, encoding) : text;
    return { text: decoded, reading: await readForProject(decoded, others) };
  }

  function readAgain(changes: Choices): void {
    const wanted = (asked.current = { ...asked.current, ...changes });
    setOptions(wanted);
    setFault(undefined);
    read(wanted).then(
      (result) => asked.current === wanted && setRead(result),
      (error) => asked.current === wanted && setFault(`Could not read it that way: ${messageOf(error)}`),
    );
  }

  function aim(receiver: string, id: string): void {
    const others = Object.entries(targets).filter(([name]) => name !== receiver);
    readAgain({ targets: Object.fromEntries(id ? [...others, [receiver, id]] : others) });
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    const time = place === "here" ? clock.time : undefined;
    inSight(() => {
      const refusal = tryCommit("Paste code", (doc) =>
        importClips(doc, { clips, nodes, time, place: emptyContainerPlace() }),
      );
      if (refusal) return setFault(refusal);
      closeCodeDialog();
      preferEngineOf(language, text);
      fitTime();
    });
  }

  return (
    <Modal
      title={file ? `Blocks from ${file.name}` : "Blocks from pasted code"}
      className="code"
      onClose={closeCodeDialog}
    >
      <form onSubmit={submit}>
        <div className="code-columns">
          <Listing text={text} findings={findings} />
          <div className="code-choices">
            <h3>Language</h3>
            <Switch
              label="Language"
              choices={LANGUAGES}
              value={options.language ?? language}
              onChange={(chosen) => readAgain({ language: chosen })}
            />
            {file && (
              <>
                <h3>Encoding</h3>
                <select
                  className="code-encoding"
                  aria-label="Encoding"
                  value={options.encoding ?? ""}
                  onChange={({ target }) => readAgain({ encoding: target.value || undefined })}
                >
                  {ENCODINGS.map(([encoding, label]) => (
                    <option key={encoding} value={encoding}>
                      {label}
                    </option>
                  ))}
                </select>
              </>
            )}
            <OtherFiles reading={reading} onChosen={(otherFiles) => readAgain({ otherFiles })} onFault={setFault} />
            <h3>Add</h3>
            <Switch label="Add" choices={PLACES} value={place} onChange={setPlace} />
            {reading.clips.length > 1 && (
              <fieldset>
                <legend>Functions</legend>
                {reading.clips.map(({ name }) => (
                  <label key={name} className="code-function">
                    <input
                      type="checkbox"
                      checked={!left.includes(name)}
                      onChange={({ target }) =>
                        setLeft(target.checked ? left.filter((each) => each !== name) : [...left, name])
                      }
                    />
                    <span title={name}>{name}</span>
                    {!left.includes(name) && (
                      <small>{place === "here" && name === clips[0]?.name ? "this clip" : "new clip"}</small>
                    )}
                  </label>
                ))}
              </fieldset>
            )}
            {receivers.length > 0 && (
              <fieldset>
                <legend>Nodes</legend>
                {receivers.slice(0, MOST_RECEIVERS).map((receiver) => (
                  <label key={receiver} className="code-receiver">
                    <span title={receiver}>{receiver}</span>
                    <select
                      value={Object.hasOwn(targets, receiver) ? targets[receiver] : ""}
                      onChange={({ target }) => aim(receiver, target.value)}
                    >
                      <option value="">A new node</option>
                      {sceneIds.map((id) => (
                        <option key={id} value={id}>
                          {id}
                        </option>
                      ))}
                    </select>
                  </label>
                ))}
                {receivers.length > MOST_RECEIVERS && (
                  <p className="quiet">and {receivers.length - MOST_RECEIVERS} more new nodes</p>
                )}
              </fieldset>
            )}
          </div>
        </div>
        <div className="modal-choices">
          <p className="modal-refusal" role="alert">
            {fault ?? (reading.clips.length ? "" : "No actions found in that language.")}
          </p>
          <button ref={confirm} type="submit" className="button primary" disabled={!clips.length}>
            Add blocks
          </button>
          <button type="button" className="button" onClick={closeCodeDialog}>
            Cancel
          </button>
        </div>
      </form>
    </Modal>
  );
}
