import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type Options as CriticOptions, UsageError } from "@pactgraph/example-critic/options";

const USAGE = "Usage: ./verify.sh example distributed [--address HOST:PORT] [--file FILE] [--yes | --no]";

export const HELP = `${USAGE}

Runs the critic pipeline on Temporal, with two worker processes, and prints the fixes as a unified diff.

  --address HOST:PORT  a Temporal server without TLS (default: start one for this run, with \`temporal\`)
  --file FILE          the first draft (default: a sample)
  --yes                approve every revision
  --no                 deny the first revision, which ends the run
  -h, --help           show this help

With neither --yes nor --no, it asks at the terminal. With no terminal, it approves.
`;

export interface Options extends CriticOptions {
  address?: string;
}

const SAMPLE = fileURLToPath(new URL("../../critic/sample.md", import.meta.url));

/** Reads the command line, or throws a `UsageError`. */
export function parseOptions(args: string[]): Options {
  try {
    const { values } = parseArgs({
      args,
      options: {
        address: { type: "string" },
        file: { type: "string", default: SAMPLE },
        yes: { type: "boolean", default: false },
        no: { type: "boolean", default: false },
        help: { type: "boolean", default: false, short: "h" },
      },
    });
    if (values.yes && values.no) throw new Error("Give --yes or --no, not both.");
    return values;
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\n${USAGE}`);
  }
}
