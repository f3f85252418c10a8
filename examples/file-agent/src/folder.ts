import { cp, mkdtemp, readdir, readFile, realpath, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "@pactgraph/example-critic/usage-error";

const SAMPLE = fileURLToPath(new URL("../sample", import.meta.url));
const TEXT_FILE = /\.(?:md|markdown|txt)$/i;
const MAX_FILE_BYTES = 2 ** 20;
const MAX_TOTAL_BYTES = 32 * 2 ** 20;

export interface TextFile {
  /** Relative to the folder. */
  path: string;
  text: string;
}

/** The real path of the user's folder, or of a new copy of the sample. */
export async function openFolder(given: string | undefined): Promise<string> {
  if (given === undefined) {
    const copy = await mkdtemp(join(tmpdir(), "file-agent-"));
    await cp(SAMPLE, copy, { recursive: true });
    return realpath(copy);
  }
  try {
    await readdir(given);
    return await realpath(given);
  } catch (error) {
    throw new UsageError(`Cannot open the folder ${JSON.stringify(given)}: ${(error as Error).message}`);
  }
}

/** Reads the folder's text files, and tells `onSkip` of each one that it cannot. */
export async function readTexts(folder: string, onSkip: (path: string, reason: string) => void): Promise<TextFile[]> {
  const paths: string[] = [];
  let total = 0;

  async function visit(parent: string): Promise<void> {
    for (const entry of await readdir(join(folder, parent), { withFileTypes: true })) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      const path = posix.join(parent, entry.name);
      // A link is neither a directory nor a file here, so the search never leaves the folder.
      if (entry.isDirectory()) await visit(path).catch(skip(path));
      else if (entry.isFile() && TEXT_FILE.test(path)) await admit(path).catch(skip(path));
      if (total > MAX_TOTAL_BYTES) return;
    }
  }
  async function admit(path: string): Promise<void> {
    const { size } = await stat(join(folder, path));
    if (size > MAX_FILE_BYTES) return onSkip(path, "it is larger than 1 MiB");
    total += size;
    paths.push(path);
  }
  const skip = (path: string) => (error: Error) => onSkip(path, error.message);

  await visit("");
  if (total > MAX_TOTAL_BYTES) throw new UsageError("The folder has over 32 MiB of text. Give a smaller one.");
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const files: TextFile[] = [];
  for (const path of paths.sort()) {
    await readFile(join(folder, path))
      .then((bytes) => files.push({ path, text: decoder.decode(bytes) }))
      .catch(skip(path));
  }
  return files;
}
