import type { Project } from "@actionline/core";
import { Film } from "../export/film";
import type { Files, Job } from "../export/job";
import { fileStem } from "../export/names";
import type { Shot } from "../export/shot";
import { showExportDialog } from "../state/exporting";
import { useFile } from "../state/file";
import { notify } from "../state/notices";
import { withProgress } from "./export-job";
import { soundtrackOf } from "./export-sound";
import { pickExportFile, pickExportFolder, writeExportFile, writeExportFolder } from "./places";

/** The encoders load on demand. */
async function encode(film: Film, job: Job): Promise<Uint8Array | Files> {
  const { format, clip, sound } = film.shot;
  if (format === "gif") return (await import("../export/gif")).gifOf(film, job);
  if (format === "webm" || format === "mp4") {
    return (await import("../export/video")).videoOf(film, sound ? await soundtrackOf(film) : undefined, job);
  }
  const { sequenceOf, sheetOf } = await import("../export/stills");
  return (format === "sheet" ? sheetOf : sequenceOf)(film, job, fileStem(clip));
}

export async function exportPreview(project: Project, shot: Shot): Promise<void> {
  const { format, clip } = shot;
  const name = `${useFile.getState().title}-${clip}`;
  const isFolder = format === "sequence" || format === "sheet";
  const place = await (isFolder ? pickExportFolder(`${name}-${format}`) : pickExportFile(format, `${name}.${format}`));
  if (!place) return;
  showExportDialog(undefined);
  const result = await withProgress(place.name, (pictures, job) => encode(new Film(project, shot, pictures), job));
  if (!result) return;
  if (await (result instanceof Map ? writeExportFolder(place, result) : writeExportFile(place, result))) {
    notify(`Exported ${place.name}`);
  }
}
