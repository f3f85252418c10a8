// What core needs of two large modules of Node. An `import` would load every part of them, which takes a third of
// the time that core needs to load.
import type { Hash } from "node:crypto";
import type { InspectOptions } from "node:util";

let loaded: typeof import("node:crypto") | undefined;
const crypto = (): typeof import("node:crypto") => (loaded ??= process.getBuiltinModule("node:crypto"));
const util = (): typeof import("node:util") => process.getBuiltinModule("node:util");

export function randomUUID(): string {
  return crypto().randomUUID();
}

let unusedHex = "";

/** The digits are drawn many at a time, as each draw takes longer than a visit. */
export function randomHex(digits: number): string {
  if (unusedHex.length < digits) unusedHex = crypto().randomBytes(1024).toString("hex");
  const hex = unusedHex.slice(0, digits);
  unusedHex = unusedHex.slice(digits);
  return hex;
}

export function startSha256(): Hash {
  return crypto().createHash("sha256");
}

export function sha256(data: string | Uint8Array, encoding: "hex" | "base64url"): string {
  return crypto().hash("sha256", data, encoding);
}

export function inspect(value: unknown, options: InspectOptions): string {
  return util().inspect(value, options);
}

export function isDeepStrictEqual(one: unknown, other: unknown): boolean {
  return util().isDeepStrictEqual(one, other);
}
