import { readTextFile } from "./files.ts";

/** Keys and list positions, or the same as text: `cases[0].case_id` and `cases.0.case_id` are one path. */
export type DataPath = string | readonly PropertyKey[];

/** A JSON or YAML file, with the means to point into it. */
export interface Located {
  data: unknown;
  /** With LF line ends and no BOM. */
  text: string;
  /** About how many values it holds. */
  size: number;
  /** The line, from 1, of the key or item at a path. Where the path leads nowhere, that of the last step it could take. */
  lineOf: (path: DataPath) => number;
}

/** Reads a JSON or YAML file; `-` is standard input. */
export async function readLocated(file: string): Promise<Located> {
  // Most commands read no such file, and need not load the parser.
  const { locate } = await import("./locate.ts");
  return locate(file, (await readTextFile(file)).replace(/\r\n?/g, "\n"));
}
