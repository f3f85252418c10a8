import { RUN_LIMITS } from "../limits.ts";
import { adopt } from "../state/adopt.ts";
import type { StoredError } from "./transition.ts";

export function storeError({ code, message, node, details, definite }: StoredError): StoredError {
  const known = definite && { definite };
  return { code, message, ...(node !== undefined && { node }), ...known, ...storableDetails(details) };
}

function storableDetails(details: StoredError["details"]): Pick<StoredError, "details"> {
  try {
    return details ? { details: adopt(details, RUN_LIMITS, "the details of", "error") as typeof details } : {};
  } catch {
    // The failure must be recorded even where its evidence cannot be. The live error still has it.
    return {};
  }
}
