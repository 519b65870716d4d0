import { create } from "zustand";
import { messageOf } from "../edits/message";

export interface Question {
  title: string;
  /** Shown as it is, line breaks included. */
  detail?: string;
  /** The starting text of an input, if an answer is to be typed. */
  text?: string;
  /** Why a typed answer will not do. */
  check?: (text: string) => string | undefined;
  /** The first is the default. Escape gives none. */
  choices: string[];
}

export interface Answer {
  choice: string;
  text: string;
}

interface Notices {
  toast: { message: string; isError: boolean } | undefined;
  question: (Question & { reply: (answer: Answer | undefined) => void }) | undefined;
  overlay: "search" | "keys" | undefined;
}

export const useNotices = create<Notices>(() => ({ toast: undefined, question: undefined, overlay: undefined }));

export const dismissToast = (): void => useNotices.setState({ toast: undefined });

export function notify(message: string, isError = false): void {
  const toast = { message, isError };
  useNotices.setState({ toast });
  setTimeout(() => useNotices.getState().toast === toast && dismissToast(), isError ? 7000 : 3000);
}

export function ask(question: Question): Promise<Answer | undefined> {
  useNotices.getState().question?.reply(undefined);
  return new Promise((resolve) => {
    const reply = (answer: Answer | undefined): void => {
      useNotices.setState({ question: undefined });
      resolve(answer);
    };
    useNotices.setState({ question: { ...question, reply } });
  });
}

export const showOverlay = (overlay: Notices["overlay"]): void => useNotices.setState({ overlay });

export async function reportFailure(title: string, error: unknown): Promise<undefined> {
  await ask({ title, detail: messageOf(error), choices: ["OK"] });
  return undefined;
}
