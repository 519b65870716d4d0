import { isSound } from "@actionline/core/authoring";
import type { ReactElement } from "react";
import { useDocument } from "../../state/document";
import { CommandButton } from "../common/CommandButton";
import type { Binding } from "./binding";
import { ChoiceControl, TextControl } from "./controls";

/** One of the project's sounds. A project without any names a sound that the game keeps itself. */
export function SoundControl({ label, binding }: { label: string; binding: Binding }): ReactElement {
  const sounds = (useDocument(({ doc }) => doc.project.assets) ?? []).filter(isSound).map(({ id }) => id);
  return (
    <>
      {sounds.length ? (
        <ChoiceControl label={label} binding={binding} choices={sounds} />
      ) : (
        <TextControl label={label} binding={binding} required />
      )}
      <CommandButton id="import">Import…</CommandButton>
    </>
  );
}
