import type { Project } from "@actionline/core";
import { useEffect, useState } from "react";
import { useDocument } from "../../state/document";
import { askWhy, type Explanation, stopAskingWhy } from "../../state/explanation";
import { useView } from "../../state/view";

/** Undefined until the first answer about this property. After that, the last answer stands until the next comes. */
export function useExplanation(played: Project, node: string, property: string, time: number): Explanation | undefined {
  const clip = useDocument(({ doc }) => doc.clipIndex);
  const silenced = useView(({ muted, soloed }) => JSON.stringify([[...muted], [...soloed]]));
  const subject = JSON.stringify([clip, node, property, silenced]);
  const [last, setLast] = useState<{ subject: string; explanation: Explanation }>();
  useEffect(() => {
    askWhy(played, { node, property, time }, (explanation) => setLast({ subject, explanation }));
    return stopAskingWhy;
  }, [played, node, property, time, subject]);
  return last?.subject === subject ? last.explanation : undefined;
}
