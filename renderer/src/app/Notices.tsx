import { type FormEvent, type ReactElement, useState } from "react";
import { CutDialog } from "../panels/assets/CutDialog";
import { CodeDialogs } from "../panels/code/CodeDialogs";
import { ExportDialogs } from "../panels/export/ExportDialogs";
import { TranslationsDialog } from "../panels/translations/TranslationsDialog";
import { useFeedback } from "../state/feedback";
import { type Answer, type Question, useNotices } from "../state/notices";
import { Modal } from "../ui/Modal";
import { Guarded } from "./Guarded";
import { KeyList } from "./KeyList";
import { Search } from "./Search";

function QuestionBox({
  title,
  detail,
  text,
  check,
  choices,
  reply,
}: Question & { reply: (answer: Answer | undefined) => void }): ReactElement {
  const [typed, setTyped] = useState(text ?? "");
  const [refusal, setRefusal] = useState<string>();
  const [first, ...others] = choices;
  function submit(event: FormEvent): void {
    event.preventDefault();
    const reason = check?.(typed);
    if (reason) setRefusal(reason);
    else reply({ choice: first!, text: typed });
  }
  return (
    <Modal title={title} onClose={() => reply(undefined)}>
      <form onSubmit={submit}>
        {detail && (
          <p className="modal-detail" role="alert">
            {detail}
          </p>
        )}
        {text !== undefined && (
          <input
            aria-label={title}
            aria-invalid={!!refusal}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        )}
        {refusal && (
          <p className="modal-refusal" role="alert">
            {refusal}
          </p>
        )}
        <div className="modal-choices">
          <button type="submit" className="button primary">
            {first}
          </button>
          {others.map((choice) => (
            <button key={choice} type="button" className="button" onClick={() => reply({ choice, text: typed })}>
              {choice}
            </button>
          ))}
        </div>
      </form>
    </Modal>
  );
}

/** Near the window's edges the hint goes on the pointer's other side. */
function DragHint(): ReactElement | null {
  const hint = useFeedback((feedback) => feedback.hint);
  const refused = useFeedback((feedback) => feedback.refused);
  if (!hint) return null;
  const { text, x, y } = hint;
  const across = x > innerWidth - 380 ? { right: innerWidth - x + 12 } : { left: x + 16 };
  return (
    <div className="drag-hint" role="status" data-refused={refused || undefined} style={{ ...across, top: y - 44 }}>
      {text}
    </div>
  );
}

export function Notices(): ReactElement {
  const { toast, question, overlay } = useNotices();
  return (
    <>
      <Guarded>
        {overlay === "search" && <Search />}
        {overlay === "keys" && <KeyList />}
        <ExportDialogs />
        <CodeDialogs />
        <CutDialog />
        <TranslationsDialog />
      </Guarded>
      {question && <QuestionBox key={question.title} {...question} />}
      <DragHint />
      <div className="toasts" aria-live="polite">
        {toast && <p data-error={toast.isError || undefined}>{toast.message}</p>}
      </div>
    </>
  );
}
