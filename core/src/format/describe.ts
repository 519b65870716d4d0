/** A fault for people: the cause first, and the JSON path last. "$" is the whole file, and is left out. */
export function describeFault({ path, reason }: { path: string; reason: string }): string {
  if (path === "$") return reason;
  // "must be a number" needs its subject: the field, or the list that the item is in.
  const [, field, index] = path.match(/\.(\w+)((?:\[[^\]]*\])*)$/) ?? [];
  const subject = field === undefined ? "a value" : index ? `an item of "${field}"` : `"${field}"`;
  return `${/^(must|is|has|plays|expands) /.test(reason) ? `${subject} ` : ""}${reason} (at ${path})`;
}
