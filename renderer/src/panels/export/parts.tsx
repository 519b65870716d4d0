import type { FormEvent, ReactElement, ReactNode } from "react";
import { showExportDialog } from "../../state/exporting";
import { reportFailure } from "../../state/notices";
import { FormChoices, Modal } from "../../ui/Modal";

interface FormProps {
  title: string;
  className: string;
  /** Why it cannot be exported as it stands. */
  fault: string | undefined;
  onExport: () => Promise<void>;
  children: ReactNode;
}

const close = (): void => showExportDialog(undefined);

export function ExportForm({ title, className, fault, onExport, children }: FormProps): ReactElement {
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!fault) onExport().catch((error) => reportFailure("Could not export", error));
  }
  return (
    <Modal title={title} className={`export ${className}`} onClose={close}>
      <form onSubmit={submit}>
        {children}
        <FormChoices action="Export" fault={fault} onCancel={close} />
      </form>
    </Modal>
  );
}

interface ChoiceProps {
  label: string;
  about?: string | undefined;
  /** Makes it one of a group of radio buttons. */
  group?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Choice({ label, about, group, checked, disabled, onChange }: ChoiceProps): ReactElement {
  return (
    <label className="export-choice">
      <input
        type={group ? "radio" : "checkbox"}
        name={group}
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span>
        {label} {about && <small>{about}</small>}
      </span>
    </label>
  );
}
