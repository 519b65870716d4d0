import type { Project } from "@actionline/core";
import { placeholderMismatch } from "@actionline/core/lint";
import { X } from "lucide-react";
import type { ReactElement } from "react";
import { languageName, languagesOf, moveTranslations, translate, translationOf } from "../../edits/texts/translations";
import { commit, tryCommit } from "../../state/document";
import { TextField } from "../../ui/TextField";

/** A text that was reworded leaves its translations behind. The animator decides whether they still hold. */
function Unused({ text, heirs }: { text: string; heirs: string[] }): ReactElement {
  return (
    <div className="translations-unused">
      <span className="quiet">Not in the project</span>
      {heirs.length > 0 && (
        <select
          aria-label={`Move the translations of “${text}”`}
          value=""
          onChange={({ target }) =>
            commit("Move translations", (doc) => moveTranslations(doc, text, heirs[+target.value]))
          }
        >
          <option value="">Move to…</option>
          {heirs.map((heir, index) => (
            <option key={heir} value={index}>
              {heir}
            </option>
          ))}
        </select>
      )}
      <button
        type="button"
        className="button flat icon"
        aria-label={`Delete the translations of “${text}”`}
        title="Delete this row"
        onClick={() => commit("Delete translations", (doc) => moveTranslations(doc, text))}
      >
        <X size={12} />
      </button>
    </div>
  );
}

/** `heirs` is given if no node or SetText has the text: the texts that could take its translations. */
export function TextRow({
  project,
  text,
  heirs,
}: {
  project: Project;
  text: string;
  heirs: string[] | undefined;
}): ReactElement {
  return (
    <tr>
      <th scope="row">
        <p>{text}</p>
        {heirs && <Unused text={text} heirs={heirs} />}
      </th>
      {languagesOf(project).map((tag) => {
        const translation = translationOf(project, tag, text);
        const mismatch = translation && placeholderMismatch(text, translation);
        return (
          <td key={tag} lang={tag} data-missing={(!translation && !heirs) || undefined}>
            <TextField
              label={`${languageName(tag)} for “${text}”`}
              multiline
              value={translation}
              onEnter={(typed) => tryCommit("Translate", (doc) => translate(doc, tag, text, typed))}
            />
            {mismatch && <p className="translations-missing">It {mismatch}</p>}
          </td>
        );
      })}
    </tr>
  );
}
