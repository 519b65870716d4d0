import type { Project } from "@actionline/core";
import { chooseClips, isSound } from "@actionline/core/authoring";
import { type ReactElement, useMemo, useState } from "react";
import { clipOf } from "../../edits/doc";
import { FORMATS, frameCountOf, isVideo, type PreviewFormat, type Shot, sizeOf } from "../../export/shot";
import { exportPreview } from "../../files/export-preview";
import { numberText, secondsText } from "../../layout/labels";
import { screenText } from "../../preview/screens";
import { useArt } from "../../state/art";
import { useDocument } from "../../state/document";
import { currentTake } from "../../state/takes";
import { isTrying } from "../../state/view";
import { FilmView } from "./FilmView";
import { Choice, ExportForm } from "./parts";
import { NUMBERS, type NumberKey, useShot } from "./use-shot";

const ABOUT: Record<PreviewFormat, string> = {
  gif: "Loops anywhere. It has 255 colours, and a pixel is either clear or solid.",
  webm: "Video for the web, with soft transparency.",
  mp4: "H.264 video, for chats, slides and social media. It has no transparency.",
  sequence: "A folder with a numbered PNG for each frame.",
  sheet: "Trimmed frames packed into a PNG, with JSON in TexturePacker’s layout.",
};

function summaryOf(project: Project, shot: Shot): string {
  const count = frameCountOf(shot);
  const frames = count === 1 ? "1 frame" : `${count} frames`;
  return `${sizeOf(project, shot).join(" × ")} pixels, ${frames}, ${secondsText(count / shot.frameRate)}`;
}

export function PreviewDialog(): ReactElement {
  const doc = useDocument(({ committed }) => committed);
  const [take] = useState(() => (isTrying() ? currentTake() : undefined));
  const project = useMemo(() => (take ? doc.project : chooseClips(doc.project, [clipOf(doc).name])), [doc, take]);
  const { shot, fault, tail, typed, type, change } = useShot(doc, take);
  const faults = useArt((art) => art.faults);
  const missing = project.assets?.filter(({ id }) => faults.has(id)).map(({ id }) => id) ?? [];
  return (
    <ExportForm
      title={`Export ${take && !take.name ? "the take" : `“${shot.clip}”`} as a GIF, a video or frames`}
      className="export-preview"
      fault={fault}
      onExport={() => exportPreview(project, shot)}
    >
      <div className="export-formats" role="radiogroup" aria-label="Format">
        {(Object.keys(FORMATS) as PreviewFormat[]).map((format) => (
          <label key={format} className="button">
            <input type="radio" name="format" checked={format === shot.format} onChange={() => change({ format })} />
            {FORMATS[format].label}
          </label>
        ))}
      </div>
      <p className="quiet">{ABOUT[shot.format]}</p>
      <div className="export-columns">
        <figure>
          <div>
            <FilmView project={project} shot={shot} />
          </div>
          <figcaption>{summaryOf(project, shot)}</figcaption>
        </figure>
        <div>
          {(Object.keys(NUMBERS) as NumberKey[]).map((key) => (
            <label key={key} className="export-number">
              {NUMBERS[key].label}
              <input
                aria-invalid={!!typed[key]?.refusal}
                autoComplete="off"
                value={typed[key]?.text ?? numberText(shot[key])}
                onChange={({ target }) => type(key, target.value)}
                onFocus={({ target }) => target.select()}
              />
              <span aria-hidden>{NUMBERS[key].unit ?? "fps"}</span>
            </label>
          ))}
          <Choice
            label="Transparent background"
            checked={shot.transparent}
            disabled={FORMATS[shot.format].transparency === "none"}
            onChange={(transparent) => change({ transparent })}
          />
          {isVideo(shot.format) && project.assets?.some(isSound) && (
            <Choice label="Sound" checked={shot.sound} onChange={(sound) => change({ sound })} />
          )}
        </div>
      </div>
      {shot.screen && (
        <p className="quiet export-note">It has the shape of the screen on the stage. {screenText(shot.screen)}.</p>
      )}
      {tail && shot.hold >= tail.seconds && (
        <p className="quiet export-note">The end is held while “{tail.asset}” plays out.</p>
      )}
      {tail && shot.hold < tail.seconds && (
        <p className="export-caution">
          The last {secondsText(tail.seconds - shot.hold)} of “{tail.asset}” is cut off. To hear it all, hold the end
          for {secondsText(tail.seconds)}.
        </p>
      )}
      {missing.length > 0 && (
        <p className="export-caution">
          “{missing[0]}”{missing.length > 1 && ` and ${missing.length - 1} more`} could not be loaded whole. Missing art
          is exported as it shows here, and a missing sound is silent.
        </p>
      )}
    </ExportForm>
  );
}
