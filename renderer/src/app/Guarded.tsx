import type { ReactElement, ReactNode } from "react";
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { messageOf } from "../edits/message";
import { useDocument } from "../state/document";

function Broken({ error, resetErrorBoundary }: FallbackProps): ReactElement {
  return (
    <div className="panel broken" role="alert">
      <p>This panel failed, but the project is whole: {messageOf(error)}</p>
      <button type="button" className="button" onClick={resetErrorBoundary}>
        Try again
      </button>
    </div>
  );
}

/** Keeps a failure inside one panel or dialog, which gets another go when the document changes. */
export function Guarded({ children }: { children: ReactNode }): ReactElement {
  const doc = useDocument(({ committed }) => committed);
  return (
    <ErrorBoundary FallbackComponent={Broken} resetKeys={[doc]}>
      {children}
    </ErrorBoundary>
  );
}
