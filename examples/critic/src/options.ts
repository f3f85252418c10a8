import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export const HELP = `Usage: ./verify.sh example critic [--file FILE] [--yes | --no]

Proofreads a text or Markdown file and prints the fixes as a unified diff. The file is never changed.

  --file FILE  the first draft: UTF-8, up to 16 MiB (default: a sample)
  --yes        approve every revision
  --no         deny the first revision, which ends the run
  -h, --help   show this help

With neither --yes nor --no, it asks at the terminal. With no terminal, it approves.
`;

/** A mistake in the command or its file, which the user can put right. */
export class UsageError extends Error {}

export interface Options {
  file: string;
  yes: boolean;
  no: boolean;
  help: boolean;
}

const SAMPLE = fileURLToPath(new URL("../sample.md", import.meta.url));

/** Reads the command line, or throws a `UsageError`. */
export function parseOptions(args: string[]): Options {
  try {
    const { values } = parseArgs({
      args,
      options: {
        file: { type: "string", default: SAMPLE },
        yes: { type: "boolean", default: false },
        no: { type: "boolean", default: false },
        help: { type: "boolean", default: false, short: "h" },
      },
    });
    if (values.yes && values.no) throw new Error("Give --yes or --no, not both.");
    return values;
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\n${HELP.slice(0, HELP.indexOf("\n"))}`);
  }
}
