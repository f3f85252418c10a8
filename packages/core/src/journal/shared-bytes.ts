// Bytes that a step only passes on, such as an attachment on its way into a conversation, are stored once.
// A later record holds their hash in their place, and replay finds them again among what the step was given.
import { sha256 } from "../platform.ts";
import type { Frame } from "../scheduler/frame.ts";
import { pendingWrites } from "../scheduler/writes.ts";
import { freezeDeep } from "../state/containers.ts";
import { applyPatches, type PathStep } from "../state/patch.ts";
import type { JournalRecord } from "./record.ts";

/** Fewer bytes than this cost less to store again than to refer to. */
const LEAST_SHARED = 512;

type Found = { readonly path: readonly PathStep[]; readonly bytes: Uint8Array };

/** The record of a transition that is about to be applied, less the bytes that replay will have at hand. */
export function shareBytes(record: JournalRecord, frame: Frame): JournalRecord {
  const found = bytesIn(record);
  if (found.length === 0) return record;
  const known = atHand(frame, new Set(found.map(({ bytes }) => bytes.length)));
  const shared = found.flatMap(({ path, bytes }) => {
    const sha256 = hashOf(bytes);
    if (known.has(sha256)) return { path, length: bytes.length, sha256 };
    known.set(sha256, bytes);
    return [];
  });
  if (shared.length === 0) return record;
  const blanks = shared.map(({ path }) => ({ op: "set", path, value: null }) as const);
  return { ...(applyPatches(freezeDeep(record), blanks) as JournalRecord), shared };
}

/** The reverse of `shareBytes`. */
export function restoreBytes(stored: JournalRecord, frame: Frame): JournalRecord {
  if (stored.shared === undefined) return stored;
  const { shared, ...record } = stored;
  const known = atHand(frame, new Set(shared.map(({ length }) => length)));
  for (const { bytes } of bytesIn(record)) known.set(hashOf(bytes), bytes);
  const patches = shared.map(({ path, sha256 }) => {
    if (!known.has(sha256)) throw new RangeError("it refers to bytes that the run does not have");
    return { op: "set", path, value: known.get(sha256) } as const;
  });
  return applyPatches(freezeDeep(record), patches) as JournalRecord;
}

/** By hash: what a visit can read or a join was handed, as far as it has the length of something wanted. */
function atHand(frame: Frame, lengths: ReadonlySet<number>): Map<string, Uint8Array> {
  const given =
    frame.type === "visit" ? frame.node.reads.map(({ key }) => frame.view.get(key)?.value) : pendingWrites(frame);
  const fitting = bytesIn(given).filter(({ bytes }) => lengths.has(bytes.length));
  return new Map(fitting.map(({ bytes }) => [hashOf(bytes), bytes]));
}

function bytesIn(value: object, path: PathStep[] = [], found: Found[] = []): Found[] {
  const visit = (step: PathStep, part: unknown): void => {
    if (typeof part !== "object" || part === null) return;
    path.push(step);
    if (part instanceof Uint8Array && part.length >= LEAST_SHARED) found.push({ path: [...path], bytes: part });
    else if (!ArrayBuffer.isView(part)) bytesIn(part, path, found);
    path.pop();
  };
  if (Array.isArray(value)) for (let index = 0; index < value.length; index++) visit(index, value[index]);
  else for (const name in value) visit(name, (value as Record<string, unknown>)[name]);
  return found;
}

function hashOf(bytes: Uint8Array): string {
  return sha256(bytes, "base64url");
}
