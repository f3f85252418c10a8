// Idempotency keys. Outside systems hold them, so how they are made must never change.
import { sha256 } from "../platform.ts";

/** The key of the visit that has this `visitIdentity`. */
export function visitKey(identity: string): string {
  return sha256(identity, "hex").slice(0, 32);
}

/** The key of a visit's call of a capability. Each capability's calls are numbered from 1. */
export function callKey(visit: string, capability: string, number: number): string {
  return `${visit}-${sha256(capability, "hex").slice(0, 8)}-${number}`;
}
