import { readTranslations, writeTranslations } from "@actionline/core/authoring";
import { withProject } from "../edits/doc";
import { messageOf } from "../edits/message";
import { languageName, languagesOf, showLanguage } from "../edits/texts/translations";
import { pickExportFile, writeExportFile } from "../files/places";
import { chooseFiles, readFile } from "../host/plain-files";
import { commit, currentDoc, tryCommit } from "../state/document";
import { notify } from "../state/notices";
import { showTranslations } from "../state/translations";
import type { Command } from "./command";

export const chooseLanguage = (language: string | undefined): void =>
  void commit(`Show ${language ? languageName(language) : "the texts as typed"}`, (doc) => showLanguage(doc, language));

function nextLanguage(): void {
  const { project } = currentDoc();
  const languages = languagesOf(project);
  chooseLanguage(languages[languages.indexOf(project.editor?.language ?? "") + 1]);
}

async function importTable(): Promise<void> {
  const [file] = await chooseFiles(".csv,.tsv,.txt");
  if (!file) return;
  try {
    const { bytes } = await readFile(file);
    const { project, changed, notes } = await readTranslations(currentDoc().project, bytes);
    const refusal = tryCommit("Import translations", (doc) => withProject(doc, { translations: project.translations }));
    if (refusal) throw new Error(refusal);
    const done = `${file.name}: ${changed} ${changed === 1 ? "translation" : "translations"} added or changed`;
    showTranslations({ lines: [done, ...notes], failed: false });
  } catch (error) {
    showTranslations({ lines: [`Could not read ${file.name}: ${messageOf(error)}`], failed: true });
  }
}

async function exportTable(): Promise<void> {
  const place = await pickExportFile("csv", "translations.csv");
  if (place && (await writeExportFile(place, await writeTranslations(currentDoc().project))))
    notify(`Saved ${place.name}`);
}

const about = "languages localisation localization strings table spreadsheet";

export const TRANSLATION_COMMANDS: Command[] = [
  { id: "translations", label: "Translations…", about, run: () => showTranslations() },
  { id: "translations-import", label: "Import translations from CSV…", about, run: importTable },
  { id: "translations-export", label: "Export translations as CSV…", about, run: exportTable },
  {
    id: "next-language",
    label: "Show the next language",
    about: "switch translation preview",
    enabled: () => languagesOf(currentDoc().project).length > 0,
    run: nextLanguage,
  },
];
