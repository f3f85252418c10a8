import { patched } from "@temporalio/workflow";

/**
 * Whether the workflow is replaying events of format 1 or 2, and must decide as it did then: for one, an idempotent
 * effect had no intent. Today's rules begin where the stored history ends, and the first call there marks that point.
 */
export function replaysFormat2(format: number): boolean {
  return format < 3 && !patched("format-3");
}
