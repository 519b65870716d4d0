import { sameItems } from "../edits/same";
import { layOutRows, type Rows } from "../layout/rows";
import { useDocument } from "./document";
import { useView } from "./view";

let last: { inputs: unknown[]; rows: Rows } | undefined;

/** The timeline's rows for the document as shown. The same object until something changes. */
export function currentRows(): Rows {
  const { doc } = useDocument.getState();
  const view = useView.getState();
  const { collapsed, closed, folded, opened, filter, animatedOnly, shownPoses } = view;
  const inputs = [doc, collapsed, closed, folded, opened, filter, animatedOnly, shownPoses];
  if (!last || !sameItems(inputs, last.inputs)) last = { inputs, rows: layOutRows(doc, view) };
  return last.rows;
}

export function useRows(): Rows {
  useDocument(({ doc }) => doc);
  useView();
  return currentRows();
}
