import { Dialog } from "radix-ui";
import { type ReactElement, type ReactNode, useState } from "react";

interface Props {
  title: string;
  /** The title is for screen readers only. */
  bare?: boolean;
  className?: string;
  onClose: () => void;
  children: ReactNode;
}

export function Modal({ title, bare, className = "", onClose, children }: Props): ReactElement {
  const [opener] = useState(document.activeElement);
  const returnFocus = (event: Event): void => {
    event.preventDefault();
    // A command run from the dialog may have put the focus somewhere on purpose.
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
  };
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="modal-shade" />
        <Dialog.Content className={`modal ${className}`} aria-describedby={undefined} onCloseAutoFocus={returnFocus}>
          <Dialog.Title className={bare ? "visually-hidden" : "modal-title"}>{title}</Dialog.Title>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface ChoicesProps {
  /** The label of the button that submits. */
  action: string;
  /** Why it cannot be done now. */
  fault: string | undefined;
  onCancel: () => void;
}

/** The foot of a form in a dialog. */
export function FormChoices({ action, fault, onCancel }: ChoicesProps): ReactElement {
  return (
    <div className="modal-choices">
      <p className="modal-refusal" role="alert">
        {fault}
      </p>
      <button type="submit" className="button primary" disabled={!!fault}>
        {action}
      </button>
      <button type="button" className="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}
