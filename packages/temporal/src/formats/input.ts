// The workflow's argument names its format, so that a replay knows by which rules its history was written.
import { type Packed, pack, unpack } from "../payload.ts";
import type { WorkflowInput } from "../protocol.ts";

const FORMAT = 3;

interface Wrapped {
  readonly format: number;
  readonly given: WorkflowInput;
}

/** Format 1 had no wrapping. */
export type PackedInput = Packed<Wrapped | WorkflowInput>;

/** Throws `payload_too_large`. */
export function packInput(given: WorkflowInput, what: string): PackedInput {
  return pack({ format: FORMAT, given }, what);
}

export function unpackInput(packed: PackedInput): Wrapped {
  const found = unpack(packed);
  if (!("format" in found)) return { format: 1, given: found };
  if (found.format > FORMAT) throw new Error("A later release of Pactgraph started this run. Upgrade this worker.");
  return found;
}
