import type { ReactElement, ReactNode } from "react";
import { keysText } from "../../commands/keys";
import { COMMANDS, runCommand } from "../../commands/registry";

interface Props {
  id: string;
  /** For a button whose content is only an icon. */
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  className?: string;
  children: ReactNode;
}

export function CommandButton({ id, label, pressed, disabled, className = "button", children }: Props): ReactElement {
  const command = COMMANDS.get(id)!;
  const keys = command.keys ? ` (${keysText(command.keys[0]!)})` : "";
  return (
    <button
      type="button"
      className={className}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      title={(label ?? command.label) + keys}
      onClick={() => runCommand(id)}
    >
      {children}
    </button>
  );
}
