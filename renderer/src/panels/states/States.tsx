import { X } from "lucide-react";
import type { ReactElement } from "react";
import { CommandButton } from "../common/CommandButton";

export function States(): ReactElement {
  return (
    <section className="panel states" aria-label="States">
      <CommandButton id="states" label="Close the States view" className="button flat icon">
        <X size={14} />
      </CommandButton>
    </section>
  );
}
