// What core needs of three large modules of Node. An `import` would load every part of them, which takes a third of
// the time that core needs to load.
import type { Hash } from "node:crypto";
import type { InspectOptions } from "node:util";

let loaded: typeof import("node:crypto") | undefined;
const crypto = (): typeof import("node:crypto") => (loaded ??= process.getBuiltinModule("node:crypto"));
const util = (): typeof import("node:util") => process.getBuiltinModule("node:util");

export function randomUUID(): string {
  return crypto().randomUUID();
}

export function startSha256(): Hash {
  return crypto().createHash("sha256");
}

export function sha256(data: string | Uint8Array, encoding: "hex" | "base64url"): string {
  return crypto().hash("sha256", data, encoding);
}

export function crc32(text: string): number {
  return process.getBuiltinModule("node:zlib").crc32(text);
}

export function inspect(value: unknown, options: InspectOptions): string {
  return util().inspect(value, options);
}

export function isDeepStrictEqual(one: unknown, other: unknown): boolean {
  return util().isDeepStrictEqual(one, other);
}
