import { lazy, type ReactElement, Suspense } from "react";
import { useCode } from "../../state/code";
import { PasteDialog } from "./PasteDialog";
import "./code.css";

const WriteDialog = lazy(async () => ({ default: (await import("./WriteDialog")).WriteDialog }));

export function CodeDialogs(): ReactElement {
  const { writing, pasted } = useCode();
  return (
    <Suspense>
      {writing && <WriteDialog extent={writing} />}
      {pasted && <PasteDialog pasted={pasted} />}
    </Suspense>
  );
}
