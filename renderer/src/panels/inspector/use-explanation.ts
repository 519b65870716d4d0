import { useEffect, useState } from "react";
import { preview } from "../../state/clock";
import { useDocument } from "../../state/document";
import { askWhy, type Explanation, stopAskingWhy } from "../../state/explanation";

const AT_REST: Explanation = { answer: [] };

/** Undefined until the first answer about this property. After that, the last answer stands until the next comes. */
export function useExplanation(node: string, property: string, time: number): Explanation | undefined {
  const clip = useDocument(({ doc }) => doc.clipIndex);
  const subject = JSON.stringify([clip, node, property]);
  const [last, setLast] = useState<{ subject: string; explanation: Explanation }>();
  const group = preview.groupOf(node);
  useEffect(() => {
    if (!group) return;
    askWhy(group, { node, property, time }, (explanation) => setLast({ subject, explanation }));
    return stopAskingWhy;
  }, [group, node, property, time, subject]);
  if (!group) return AT_REST;
  return last?.subject === subject ? last.explanation : undefined;
}
