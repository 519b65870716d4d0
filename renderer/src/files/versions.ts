import type { Project } from "@actionline/core";
import { renamedInVersion2, version2Features } from "@actionline/core/authoring";
import { quotedList } from "../edits/tell";
import { useDocument } from "../state/document";
import { showFileNotice } from "../state/file";

// What the animator has to know about the version of the format that a project is written in.

const isVersion2 = (project: Project): boolean => version2Features(project).length > 0;

/** Undefined for a project that games on the first release of the runtime can load. */
export function versionNotice(project: Project): string | undefined {
  const features = version2Features(project);
  if (!features.length) return undefined;
  return `It uses ${quotedList(features)}, so it is in version 2 of the format. A game needs a runtime that reads it.`;
}

let stopWatching: (() => void) | undefined;

/** For a project with names of its own that version 2 took: says how they are written, now and whenever that changes. */
export function watchOwnNames(opened: Project): void {
  stopWatching?.();
  stopWatching = undefined;
  const renamed = renamedInVersion2(opened);
  if (!renamed.size) return;
  const [old, now] = [quotedList([...renamed.keys()]), quotedList([...renamed.values()])];
  let wasVersion2 = isVersion2(opened);
  if (!wasVersion2) {
    showFileNotice(
      `This file has its own ${old}, which version 2 of the format uses for something else. Here that is ${now}. ` +
        "It is saved and exported as before, until the project uses something of version 2.",
    );
  }
  stopWatching = useDocument.subscribe(({ committed: { project } }, before) => {
    if (project === before.committed.project || isVersion2(project) === wasVersion2) return;
    wasVersion2 = !wasVersion2;
    showFileNotice(
      wasVersion2
        ? `The project now uses version 2 of the format, so its own ${old} is saved and exported as ${now}. A game that reads it needs the new name.`
        : `The project uses nothing of version 2 now, so ${now} is saved and exported as ${old}.`,
    );
  });
}
