import { createReadStream } from "node:fs";
import { PactError } from "pactgraph";

const MAX_BYTES = 16 * 1024 * 1024;

/** A UTF-8 file. Bytes are counted as they come, because a pipe has no size to ask for. */
export async function readTextFile(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MAX_BYTES) break;
      chunks.push(chunk);
    }
  } catch (cause) {
    throw unreadable(path, `cannot be read: ${(cause as Error).message}`, cause);
  }
  if (size > MAX_BYTES) {
    throw new PactError("limit_exceeded", `The file ${JSON.stringify(path)} is over the limit of 16 MiB.`);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch (cause) {
    throw unreadable(path, "is not UTF-8 text. Save it as UTF-8", cause);
  }
}

export function unreadable(path: string, problem: string, cause?: unknown): PactError {
  return new PactError("file_invalid", `The file ${JSON.stringify(path)} ${problem}.`, { cause });
}
