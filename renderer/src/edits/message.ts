import { FormatError } from "@actionline/core";
import { describeFault } from "@actionline/core/authoring";

export function messageOf(error: unknown): string {
  if (error instanceof FormatError) return describeFault(error).replace(/^./, (first) => first.toUpperCase());
  return error instanceof Error ? error.message : String(error);
}
