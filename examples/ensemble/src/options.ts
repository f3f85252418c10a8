import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type Options as CriticOptions, UsageError } from "@pactgraph/example-critic/options";

const USAGE = "Usage: ./verify.sh example ensemble [--file FILE] [--yes | --no] [--draw]";

export const HELP = `${USAGE}

Has a panel of critics proofread a file, and prints the fixes as a unified diff. The file is never changed.

  --file FILE  UTF-8 text or Markdown, up to 16 MiB (default: a sample)
  --yes, --no  approve or deny without asking; with no terminal, it approves
  --draw       print the graph as a Mermaid diagram, and run nothing
  -h, --help   show this help
`;

export interface Options extends CriticOptions {
  draw: boolean;
}

/** Reads the command line, or throws a `UsageError`. */
export function parseOptions(args: string[]): Options {
  const flag = { type: "boolean", default: false } as const;
  const file = { type: "string", default: fileURLToPath(new URL("../sample.md", import.meta.url)) } as const;
  try {
    const { values } = parseArgs({
      args,
      options: { file, yes: flag, no: flag, draw: flag, help: { ...flag, short: "h" } },
    });
    if (values.yes && values.no) throw new Error("Give --yes or --no, not both.");
    return values;
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\n${USAGE}`);
  }
}
