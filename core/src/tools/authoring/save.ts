import type { Project } from "../../model/project.js";
import { canonical } from "./canonical.js";
import { inNewestVersion, inOldestVersion } from "./versions.js";

const WIDTH = 120;

/** `value` on one line, or undefined if that would take more than `room` characters. */
function oneLine(value: unknown, room: number): string | undefined {
  if (typeof value !== "object" || !value) return JSON.stringify(value) ?? "null";
  const isList = Array.isArray(value);
  const parts: string[] = [];
  let left = room - 4;
  for (const [key, inner] of Object.entries(value)) {
    if (inner === undefined && !isList) continue;
    const text = left > 0 ? oneLine(inner, left) : undefined;
    if (text === undefined) return undefined;
    const part = isList ? text : `${JSON.stringify(key)}: ${text}`;
    left -= part.length + 2;
    if (left < 0) return undefined;
    parts.push(part);
  }
  return isList ? `[${parts.join(", ")}]` : parts.length ? `{ ${parts.join(", ")} }` : "{}";
}

const holdsObjects = (value: unknown): boolean =>
  Array.isArray(value) && value.some((item) => typeof item === "object" && item && !Array.isArray(item));

function print(value: unknown, indent: string): string {
  // One action or node to a line, so that a diff shows just the ones that changed.
  const nests = typeof value === "object" && value && (holdsObjects(value) || Object.values(value).some(holdsObjects));
  const line = nests ? undefined : oneLine(value, WIDTH);
  if (line !== undefined) return line;
  const inner = `${indent}  `;
  if (Array.isArray(value)) return `[\n${value.map((item) => inner + print(item, inner)).join(",\n")}\n${indent}]`;
  const entries = Object.entries(value as object).filter(([, each]) => each !== undefined);
  return `{\n${entries.map(([key, each]) => `${inner}${JSON.stringify(key)}: ${print(each, inner)}`).join(",\n")}\n${indent}}`;
}

/** The text of a project file, in the oldest version that holds it. Unknown fields and the order of keys are kept. */
export function saveProject(project: Project): string {
  return `${print(inOldestVersion(project), "")}\n`;
}

/** The text that a game loads: keys in one fixed order, tidy numbers, and nothing that only the editor needs. */
export function exportProject(project: Project): string {
  // In the newest version, no unknown field has the name of a known one.
  return saveProject(canonical(inNewestVersion(project)));
}
