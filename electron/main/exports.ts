import { realpath } from "node:fs/promises";
import { join } from "node:path";
import { type Contents, EXPORT_OVER_PROJECT, FILE_TYPES, type FileKind, isExportName } from "../bridge/files";
import { chooseFolder, chooseTarget } from "./dialogs";
import { exists, writeWhole } from "./disk";
import { grant, granted } from "./grants";
import { either, isBytes, isText, listOf, oneOf } from "./guards";
import { answer } from "./ipc";
import { projectPath } from "./projects";

const isContents = either(isText, isBytes);
const isName = (name: unknown): name is string => isText(name) && isExportName(name);

async function writeExport(path: string, contents: Contents): Promise<void> {
  const own = projectPath();
  const real = (each: string): Promise<string> => realpath(each).catch(() => each);
  if (own && (await real(own)) === (await real(path))) throw new Error(EXPORT_OVER_PROJECT);
  await writeWhole(path, contents);
}

/** Lets the page write to the files and folders that the user picks. */
export function offerExports(): void {
  answer("pickFile", [oneOf(Object.keys(FILE_TYPES) as FileKind[]), isText], async (kind, suggestedName) => {
    const path = await chooseTarget(kind, suggestedName);
    return path === undefined ? undefined : grant(kind === "project" ? "project" : "export", path);
  });
  answer("pickFolder", [], async () => {
    const path = await chooseFolder();
    return path === undefined ? undefined : grant("folder", path);
  });
  answer("exportFile", [isText, isContents], (key, contents) => writeExport(granted("export", key), contents));
  answer("exportInto", [isText, isName, isContents], (key, name, contents) =>
    writeExport(join(granted("folder", key), name), contents),
  );
  answer("existing", [isText, listOf(isName)], async (key, names) => {
    const folder = granted("folder", key);
    const found = await Promise.all(names.map((name) => exists(join(folder, name))));
    return names.filter((_, index) => found[index]);
  });
}
