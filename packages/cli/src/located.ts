import { readTextFile } from "./files.ts";
import type { Located } from "./locate.ts";

export type { DataPath, Located } from "./locate.ts";

/** Reads a JSON or YAML file; `-` is standard input. */
export async function readLocated(file: string): Promise<Located> {
  // Most commands read no such file, and need not load the parser.
  const { locate } = await import("./locate.ts");
  return locate(file, (await readTextFile(file)).replace(/\r\n?/g, "\n"));
}
