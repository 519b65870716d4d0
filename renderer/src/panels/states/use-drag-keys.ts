import { useEffect, useState } from "react";

interface DragKeys {
  isCancelled: boolean;
  begin: () => void;
  end: () => void;
}

/** Makes React Flow's drags like the editor's own: Esc cancels one, and no other key acts during it. */
export function useDragKeys(): DragKeys {
  const [phase, setPhase] = useState<"dragging" | "cancelled">();
  useEffect(() => {
    if (!phase) return undefined;
    function onKey(event: KeyboardEvent): void {
      event.preventDefault();
      event.stopPropagation();
      if (event.key === "Escape") setPhase("cancelled");
    }
    const listening = new AbortController();
    window.addEventListener("keydown", onKey, { capture: true, signal: listening.signal });
    // A release in another window is never heard of.
    window.addEventListener("blur", () => setPhase(undefined), { signal: listening.signal });
    return () => listening.abort();
  }, [phase]);
  return { isCancelled: phase === "cancelled", begin: () => setPhase("dragging"), end: () => setPhase(undefined) };
}
