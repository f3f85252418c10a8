// Which of the files that a node attaches are new, and which of those a provider would fetch from a URL.
import { type FileLike, filesOf, lookThrough } from "./conversation.ts";

/**
 * Whether a provider would fetch this attachment. Its URL can then carry data out.
 *
 * @example
 * const inline = attachments.filter((file) => !isFetched(file));
 */
export function isFetched({ data }: FileLike): boolean {
  return typeof data === "string" && !/^data:/i.test(data) && URL.canParse(data) && new URL(data).host !== "";
}

/** Those that none of these values holds as a file. */
export function newAmong(files: readonly FileLike[], values: readonly unknown[]): readonly FileLike[] {
  const held: FileLike[] = [];
  for (const value of values) filesOf(value, held);
  if (held.length === 0) return files;
  const known = new Set(held.map(identityOf));
  return files.filter((file) => !known.has(identityOf(file)));
}

/** Each reader has its own copy of bytes, so those are told apart by their size. */
function identityOf({ mediaType, data }: FileLike): string {
  return ArrayBuffer.isView(data) ? `${data.byteLength} ${mediaType}` : String(data);
}

/** Whether each URL among the files is one whole text in these values. */
export function areGivenIn(files: readonly FileLike[], values: readonly unknown[]): boolean {
  const wanted = new Set(files.filter(isFetched).map(({ data }) => data));
  lookThrough(values, (part) => {
    for (const inner of Object.values(part)) wanted.delete(inner);
    return wanted.size > 0;
  });
  return wanted.size === 0;
}
