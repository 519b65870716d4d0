import { type RefObject, useEffect, useRef } from "react";

/** While the focus is in the graph, it goes to whichever box or label is selected. */
export function useFocusFollows(isSelected: boolean): RefObject<HTMLButtonElement | null> {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isSelected && document.activeElement?.closest(".react-flow")) button.current?.focus({ preventScroll: true });
  }, [isSelected]);
  return button;
}
