import { Languages } from "lucide-react";
import type { ReactElement } from "react";
import { useShallow } from "zustand/react/shallow";
import { chooseLanguage } from "../../commands/translations";
import { languageName, languagesOf } from "../../edits/texts/translations";
import { useDocument } from "../../state/document";

/** Shown once the project has translations. */
export function StageLanguage(): ReactElement | null {
  const [typedIn, shown, ...languages] = useDocument(
    useShallow(({ doc: { project } }) => [
      project.language ?? "",
      project.editor?.language ?? "",
      ...languagesOf(project),
    ]),
  );
  if (!languages.length && !shown) return null;
  return (
    <span className="button icon stage-language" data-on={!!shown || undefined}>
      <span aria-hidden>{shown.split("-")[0] || <Languages size={14} />}</span>
      <select
        aria-label="Language on the stage"
        title="The language on the stage"
        value={shown}
        onChange={({ currentTarget }) => {
          chooseLanguage(currentTarget.value || undefined);
          currentTarget.blur();
        }}
      >
        <option value="">{typedIn ? `${languageName(typedIn)}, as typed` : "As typed"}</option>
        {[...new Set([...languages, shown])].map(
          (tag) =>
            tag && (
              <option key={tag} value={tag}>
                {languageName(tag)}
              </option>
            ),
        )}
      </select>
    </span>
  );
}
