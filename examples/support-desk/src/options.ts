import { parseArgs } from "node:util";
import { chooseModels, MODEL_HELP, type ModelChoices, modelFlags } from "@pactgraph/example-critic/model-flags";
import { UsageError } from "@pactgraph/example-critic/usage-error";

export const HELP = `Usage: ./verify.sh example support-desk [--port N] [--db FILE | postgres://…] [--model ID --base-url URL]

Serves a support chat and the inspector on 127.0.0.1, with a worker, until Ctrl-C.

  --port N             the page's port (default: a free one)
  --db FILE | URL      a SQLite file or a PostgreSQL URL (default: .pactgraph/desk.db)
  --check              start, answer one message, and stop
  -h, --help           show this help

A language model, in place of the fake, scripted one:

${MODEL_HELP}
`;

export interface Options {
  port: number;
  db: string;
  check: boolean;
  help: boolean;
  models: ModelChoices;
}

/** Reads the command line, or throws a `UsageError`. */
export function parseOptions(args: string[]): Options {
  try {
    const { values } = parseArgs({
      args,
      options: {
        ...modelFlags([]),
        port: { type: "string", default: "0" },
        db: { type: "string", default: ".pactgraph/desk.db" },
        check: { type: "boolean", default: false },
        help: { type: "boolean", default: false, short: "h" },
      },
    });
    if (!/^\d+$/.test(values.port) || Number(values.port) > 65_535) throw new Error("--port must be from 0 to 65535.");
    return { ...values, port: Number(values.port), models: chooseModels(["brain"], values) };
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\n${HELP.slice(0, HELP.indexOf("\n"))}`);
  }
}
