import { translatableTexts, translationRows } from "@actionline/core/authoring";
import { X } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useId, useState } from "react";
import {
  addLanguage,
  COMMON_LANGUAGES,
  languageName,
  languagesOf,
  removeLanguage,
  setTypedLanguage,
  translationOf,
} from "../../edits/texts/translations";
import { commit, tryCommit, useDocument } from "../../state/document";
import { closeTranslations, useTranslations } from "../../state/translations";
import { Modal } from "../../ui/Modal";
import { TextField } from "../../ui/TextField";
import { CommandButton } from "../common/CommandButton";
import { TextRow } from "./TextRow";
import "./translations.css";

/** A game's whole table may have thousands, each with a field for every language. */
const MOST_ROWS = 100;

function LanguageHeading({ tag, missing }: { tag: string; missing: number }): ReactElement {
  const name = languageName(tag);
  return (
    <th scope="col">
      <div>
        {name} <span className="quiet">{tag}</span>
        {missing > 0 && <span className="translations-missing">{missing} missing</span>}
        <button
          type="button"
          className="button flat icon"
          aria-label={`Remove ${name}`}
          title={`Remove ${name} and its translations`}
          onClick={() => commit(`Remove ${name}`, (doc) => removeLanguage(doc, tag))}
        >
          <X size={12} />
        </button>
      </div>
    </th>
  );
}

/** Enter goes down the column, as in a spreadsheet. Leaving a field enters what was typed. */
function goDown(event: KeyboardEvent): void {
  const { key, shiftKey, target, nativeEvent } = event;
  if (key !== "Enter" || shiftKey || nativeEvent.isComposing || !(target instanceof HTMLTextAreaElement)) return;
  const cell = target.closest("td")!;
  const below = cell.parentElement!.nextElementSibling?.children[cell.cellIndex]?.querySelector("textarea");
  if (!below) return;
  event.preventDefault();
  event.stopPropagation();
  below.focus();
}

function Table({ search }: { search: string }): ReactElement {
  const project = useDocument(({ committed }) => committed.project);
  const [languages, used] = [languagesOf(project), translatableTexts(project)];
  const says = (text: string): string =>
    [text, ...languages.map((tag) => translationOf(project, tag, text))].join("\n");
  const rows = translationRows(project).filter((text) => says(text).toLowerCase().includes(search.toLowerCase()));
  const lacking = (tag: string): string[] => used.filter((text) => !translationOf(project, tag, text));
  const untranslated = [...new Set(languages.flatMap(lacking))];
  return (
    <div className="translations-table">
      <table>
        <thead>
          <tr>
            <th scope="col">
              <div>{project.language ? `${languageName(project.language)}, as typed` : "As typed"}</div>
            </th>
            {languages.map((tag) => (
              <LanguageHeading key={tag} tag={tag} missing={lacking(tag).length} />
            ))}
          </tr>
        </thead>
        <tbody onKeyDownCapture={goDown}>
          {rows.slice(0, MOST_ROWS).map((text) => (
            <TextRow key={text} project={project} text={text} heirs={used.includes(text) ? undefined : untranslated} />
          ))}
        </tbody>
      </table>
      {rows.length > MOST_ROWS && <p className="quiet">{rows.length - MOST_ROWS} more. Search to find them.</p>}
      {!rows.length && (
        <p className="quiet">{search ? `No text has “${search}”.` : "No text node or SetText has words yet."}</p>
      )}
      {!languages.length && <p className="quiet">Add a language above, or import a CSV file.</p>}
    </div>
  );
}

function Dialog(): ReactElement {
  const report = useTranslations((state) => state.report);
  const typedIn = useDocument(({ committed }) => committed.project.language ?? "");
  const [search, setSearch] = useState("");
  const list = useId();
  return (
    <Modal title="Translations" className="translations" onClose={closeTranslations}>
      <div className="translations-bar">
        <TextField
          label="Add a language"
          placeholder="Add a language: de, pt-BR…"
          list={list}
          value=""
          onEnter={(typed) => tryCommit("Add a language", (doc) => addLanguage(doc, typed))}
        />
        <span className="quiet">Texts are typed in</span>
        <TextField
          label="Texts are typed in"
          title="With a language, numbers get its separators: 1,200 or 1.200"
          placeholder="such as en"
          list={list}
          value={typedIn}
          onEnter={(typed) => tryCommit("Set the texts’ language", (doc) => setTypedLanguage(doc, typed))}
        />
        <input
          type="search"
          aria-label="Search texts"
          placeholder="Search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <datalist id={list}>
          {COMMON_LANGUAGES.map((tag) => (
            <option key={tag} value={tag} label={languageName(tag)} />
          ))}
        </datalist>
      </div>
      <Table search={search} />
      {report && (
        <div className="translations-report" role={report.failed ? "alert" : "status"}>
          {report.lines.map((line, index) => (
            <p key={line}>{index ? line[0]!.toUpperCase() + line.slice(1) : line}</p>
          ))}
        </div>
      )}
      <div className="modal-choices">
        <CommandButton id="translations-import">Import CSV…</CommandButton>
        <CommandButton id="translations-export">Export CSV…</CommandButton>
        <button type="button" className="button primary" onClick={closeTranslations}>
          Done
        </button>
      </div>
    </Modal>
  );
}

export const TranslationsDialog = (): ReactElement | false => useTranslations(({ isOpen }) => isOpen) && <Dialog />;
