import type { Take } from "@actionline/core";
import { type Field, numberFault } from "@actionline/core/authoring";
import { useEffect, useMemo, useState } from "react";
import { clipOf, type Doc, frameRateOf } from "../../edits/doc";
import { messageOf } from "../../edits/message";
import { FORMATS, isVideo, naturalEnd, type Shot, shotFault, sizeOf } from "../../export/shot";
import { type Tail, tailOf } from "../../files/export-sound";
import { streamsEnd } from "../../layout/streams";
import { useArt } from "../../state/art";
import { chooseFormat, setLook, useExporting } from "../../state/exporting";
import { usePlayback } from "../../state/playback";
import { currentScreen } from "../../state/screen";
import { takeRange } from "../../state/take-clock";
import { parseNumber, unitsFor } from "../../ui/parse-number";

export type NumberKey = "from" | "to" | "hold" | "frameRate" | "scale";

const SECONDS = { unit: "s", min: 0 } as const;

export const NUMBERS: Record<NumberKey, Partial<Field> & { label: string }> = {
  from: { label: "Start", ...SECONDS },
  to: { label: "End", ...SECONDS },
  hold: { label: "Hold the end", ...SECONDS },
  frameRate: { label: "Frame rate", min: 1, whole: true },
  scale: { label: "Scale", unit: "×", positive: true },
};

/** The play range, or else all of the clip. A clip that cannot play has no length here; exporting it says why. */
function rangeOf(doc: Doc): Pick<Shot, "from" | "to"> {
  const { from = 0, to } = usePlayback.getState();
  try {
    return { from, to: to ?? Math.max(naturalEnd(doc.project, clipOf(doc).name, from), streamsEnd(doc, from)) };
  } catch {
    return { from, to: from };
  }
}

/** Why this browser cannot encode the shot, once that is known. */
function useCodecFault(doc: Doc, shot: Shot): string | undefined {
  const [found, setFound] = useState<{ shot: Shot; fault: string }>();
  useEffect(() => {
    if (!isVideo(shot.format)) return;
    import("../../export/video")
      .then(({ videoCodecFor }) => videoCodecFor(shot, ...sizeOf(doc.project, shot)))
      .catch((error) => setFound({ shot, fault: messageOf(error) }));
  }, [doc, shot]);
  return found?.shot === shot ? found.fault : undefined;
}

/** The sound that a video would cut off if its end were not held. */
function useTail({ project }: Doc, shot: Shot): Tail | undefined {
  const sounds = useArt((art) => art.sounds);
  const { clip, take, from, to } = shot;
  const isHeard = isVideo(shot.format) && shot.sound && sounds.size > 0 && !shotFault(project, { ...shot, hold: 0 });
  // biome-ignore lint/correctness/useExhaustiveDependencies: tailOf reads the sounds from their store
  return useMemo(() => {
    try {
      return isHeard ? tailOf(project, { clip, take, from, to }) : undefined;
    } catch {
      // Exporting a clip that cannot play gives the reason.
      return undefined;
    }
  }, [project, clip, take, from, to, isHeard, sounds]);
}

interface ShotForm {
  /** It has the last valid value of each field. */
  shot: Shot;
  fault: string | undefined;
  tail: Tail | undefined;
  /** What has been typed into the number fields since the format was chosen. */
  typed: Partial<Record<NumberKey, { text: string; refusal: string | undefined }>>;
  type(key: NumberKey, text: string): void;
  change(changes: Partial<Shot>): void;
}

/** The dialog's settings. The times start from the play range; the rest is remembered for each format. */
export function useShot(doc: Doc, take: Take | undefined): ShotForm {
  const format = useExporting((exporting) => exporting.format);
  const look = useExporting(({ looks }) => looks[format]);
  const [range, setRange] = useState(() => (take ? { from: takeRange()[0], to: takeRange()[1] } : rangeOf(doc)));
  const [typed, setTyped] = useState<ShotForm["typed"]>({});
  const { frameRate, mostFrameRate, transparency } = FORMATS[format];
  const chosen = useMemo(
    (): Shot => ({
      ...{
        format,
        clip: take ? take.name || "take" : clipOf(doc).name,
        take,
        screen: currentScreen(),
        ...range,
        hold: 0,
        scale: 1,
        sound: true,
      },
      frameRate: Math.min(doc.project.editor?.frameRate ?? frameRate, mostFrameRate),
      transparent: transparency === "usual",
      ...look,
    }),
    [doc, take, format, range, look, frameRate, mostFrameRate, transparency],
  );
  const tail = useTail(doc, chosen);
  // Unless a hold was typed, the clip's last pose stays until its sounds have ended.
  const shot = useMemo(() => {
    const held = tail?.isAtClipEnd && look?.hold === undefined && { ...chosen, hold: tail.seconds };
    return held && !shotFault(doc.project, held) ? held : chosen;
  }, [doc, chosen, tail, look]);

  function change({ format: next, from = range.from, to = range.to, ...rest }: Partial<Shot>): void {
    if (next) setTyped({});
    setRange({ from, to });
    setLook(format, { ...look, ...rest });
    if (next) chooseFormat(next);
  }

  function type(key: NumberKey, text: string): void {
    const { label, ...field } = NUMBERS[key];
    const value = parseNumber(text, unitsFor(field.unit, frameRateOf(doc)));
    const rules = key === "frameRate" ? { ...field, max: mostFrameRate } : field;
    const wrong = typeof value === "number" && numberFault(rules, value);
    const refusal = typeof value === "string" ? `${label}: ${value}.` : wrong ? `${label} ${wrong}.` : undefined;
    setTyped({ ...typed, [key]: { text, refusal } });
    if (!refusal) change({ [key]: value });
  }

  const codecFault = useCodecFault(doc, shot);
  const refusal = Object.values(typed).find((entry) => entry.refusal)?.refusal;
  return { shot, fault: refusal ?? shotFault(doc.project, shot) ?? codecFault, tail, typed, type, change };
}
