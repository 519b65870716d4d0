import { chooseClips, seedNotice } from "@actionline/core/authoring";
import { type ReactElement, useMemo, useState } from "react";
import { keysText } from "../../commands/keys";
import { clipOf } from "../../edits/doc";
import { webFontsNotice } from "../../export/native";
import { exportFault, exportGame, machinesNotice } from "../../files/export-game";
import { NO_EXPORT_ON_SAVE } from "../../files/export-on-save";
import { versionNotice } from "../../files/versions";
import { host } from "../../host/current";
import { useDocument } from "../../state/document";
import { FIRST_CHOICES, type GameChoices, useExporting } from "../../state/exporting";
import { Choice, ExportForm } from "./parts";

function firstChoices(): GameChoices {
  const { last, dialog } = useExporting.getState();
  const choices = last?.choices ?? FIRST_CHOICES;
  return dialog === "game-on-save" ? { ...choices, onSave: true } : choices;
}

export function GameDialog(): ReactElement {
  const doc = useDocument(({ committed }) => committed);
  const { project } = doc;
  const [choices, setChoices] = useState(firstChoices);
  const change = (changes: Partial<GameChoices>): void => setChoices({ ...choices, ...changes });
  const names = useMemo(() => project.clips.map(({ name }) => name), [project]);
  const clips = useMemo(() => choices.clips?.filter((name) => names.includes(name)), [choices.clips, names]);
  const chosen = useMemo(() => (clips ? chooseClips(project, clips) : project), [project, clips]);
  const seed = useMemo(() => seedNotice(chosen), [chosen]);
  const version = useMemo(() => versionNotice(chosen), [chosen]);
  const machines = machinesNotice(project, chosen);
  const fonts = choices.as === "folder" && choices.isNative && webFontsNotice(chosen);
  const hasVectors = project.assets?.some(({ uri }) => /^data:image\/svg|\.svg$/i.test(uri));
  return (
    <ExportForm
      title="Export JSON for a game"
      className="export-game"
      fault={clips?.length === 0 ? "Choose at least one clip." : exportFault(chosen, choices)}
      onExport={() => exportGame({ ...choices, clips })}
    >
      <fieldset>
        <legend>Art and sounds</legend>
        <Choice
          group="as"
          label="One file"
          about="Everything is embedded in the JSON."
          checked={choices.as === "file"}
          onChange={() => change({ as: "file" })}
        />
        <Choice
          group="as"
          label="Folder with a packed atlas"
          about="The JSON, atlas pages, sounds and TypeScript declarations."
          checked={choices.as === "folder"}
          onChange={() => change({ as: "folder" })}
        />
        {choices.as === "folder" && (
          <div className="export-inner">
            <Choice
              label="For cocos2d-x or Axmol"
              about="Adds the default font as TTF, and draws SVG art at twice its size."
              checked={choices.isNative}
              onChange={(isNative) => change({ isNative })}
            />
            {hasVectors && (
              <Choice
                label="Keep SVG art out of the atlas"
                about="In files of its own it stays sharper when enlarged."
                checked={choices.keepsVectors && !choices.isNative}
                disabled={choices.isNative}
                onChange={(keepsVectors) => change({ keepsVectors })}
              />
            )}
          </div>
        )}
      </fieldset>
      <fieldset>
        <legend>Clips</legend>
        <Choice group="clips" label="All clips" checked={!clips} onChange={() => change({ clips: undefined })} />
        <Choice
          group="clips"
          label="Chosen clips"
          checked={!!clips}
          onChange={() => change({ clips: [clipOf(doc).name] })}
        />
        {clips && (
          <div className="export-inner export-clips">
            {names.map((name) => {
              const isBrought = !clips.includes(name) && chosen.clips.some((clip) => clip.name === name);
              return (
                <Choice
                  key={name}
                  label={name}
                  about={isBrought ? "played by a chosen clip" : undefined}
                  checked={isBrought || clips.includes(name)}
                  disabled={isBrought}
                  onChange={(on) => change({ clips: on ? [...clips, name] : clips.filter((each) => each !== name) })}
                />
              );
            })}
          </div>
        )}
      </fieldset>
      <fieldset>
        <legend>Later</legend>
        <Choice
          label="Export on every save"
          about={
            host.standingExports ? "The place is remembered for this project, on this computer." : NO_EXPORT_ON_SAVE
          }
          checked={choices.onSave}
          disabled={!host.standingExports}
          onChange={(onSave) => change({ onSave })}
        />
      </fieldset>
      <p className="quiet">From then on, {keysText("Ctrl+E")} exports the same again, to the same place.</p>
      {version && <p className="quiet">{version}</p>}
      {machines && <p className="export-caution">{machines}</p>}
      {fonts && <p className="export-caution">{fonts}</p>}
      {seed && <p className="export-caution">{seed}</p>}
    </ExportForm>
  );
}
