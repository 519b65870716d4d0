import type { CodeReading, SourceFile } from "@actionline/core/read-code";
import { type ReactElement, useState } from "react";
import { messageOf } from "../../edits/message";
import { chooseFolderFiles } from "../../host/plain-files";

interface Props {
  reading: CodeReading;
  onChosen: (files: SourceFile[]) => void;
  onFault: (message: string) => void;
}

/** A file that is not text gives no actions anyway, so it is left out. */
async function sourcesAmong(files: File[], language: CodeReading["language"]): Promise<SourceFile[]> {
  const { decodeSource, gameSources } = await import("@actionline/core/read-code");
  const listed = files.map((file) => ({
    file,
    size: file.size,
    path: file.webkitRelativePath.replace(/^[^/]*\//, ""),
  }));
  const results = await Promise.allSettled(
    gameSources(listed, language).map(async ({ file, path }) => ({
      name: path,
      text: decodeSource(new Uint8Array(await file.arrayBuffer())),
    })),
  );
  return results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
}

/** Offers to look for what the placeholders stand for in the game's other files. */
export function OtherFiles({ reading, onChosen, onFault }: Props): ReactElement | null {
  const [searched, setSearched] = useState<string>();
  const hasPlaceholders = reading.findings.some(
    ({ kind, message }) => kind === "understood" && /placeholders?$/.test(message),
  );
  if (!hasPlaceholders && !searched) return null;

  async function choose(): Promise<void> {
    const files = await chooseFolderFiles();
    const folder = files[0]?.webkitRelativePath.split("/")[0];
    if (folder === undefined) return;
    try {
      const sources = await sourcesAmong(files, reading.language);
      setSearched(`Looked in ${sources.length} ${sources.length === 1 ? "file" : "files"} of ${folder}.`);
      onChosen(sources);
    } catch (error) {
      onFault(`Could not read ${folder}: ${messageOf(error)}`);
    }
  }

  return (
    <>
      <h3>Other files</h3>
      <p className="code-others quiet" role="status">
        {searched ?? "Some actions are placeholders. Another file of the game may make them."}
        {searched && hasPlaceholders && " Some placeholders are left."}
      </p>
      <button type="button" className="button" onClick={() => void choose()}>
        Choose the game’s folder…
      </button>
    </>
  );
}
