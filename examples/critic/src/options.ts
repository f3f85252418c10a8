import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { chooseModels, MODEL_HELP, type ModelChoices, modelFlags } from "./model-flags.ts";
import { UsageError } from "./usage-error.ts";

export { UsageError };

/** The roles that a language model can play. The file is the first draft, so no model drafts. */
export const ROLES = ["critic", "reviser"];

// The drafter's flags are accepted and have no effect, so that commands which name them keep working.
const FLAGGED_ROLES = ["drafter", ...ROLES];

export const HELP = `Usage: ./verify.sh example critic [--file FILE | --resume RUN] [--yes | --no | --later] [--db FILE]

Proofreads a text or Markdown file and prints the fixes as a unified diff. The file is never changed.

  --file FILE   the first draft: UTF-8, up to 16 MiB (default: a sample)
  --resume RUN  go on with a run that was left
  --yes         approve every revision
  --no          deny the first revision, which ends the run
  --later       leave the run at the next approval, and exit with 3
  --db FILE     where runs are kept (default: .pactgraph/runs.db)
  -h, --help    show this help

With none of --yes, --no and --later, it asks at the terminal. With no terminal, it approves.

Language models, in place of the rule-based stand-ins. ROLE is critic or reviser.

  --ROLE-model ID      the model of one role, in place of --model
  --ROLE-base-url URL  the server of one role; its key is in ROLE_API_KEY, such as CRITIC_API_KEY
${MODEL_HELP}
`;

export interface Options {
  file: string;
  yes: boolean;
  no: boolean;
  help: boolean;
}

/** The flags of a command whose runs are kept. */
export interface KeptOptions extends Options {
  db: string;
  later: boolean;
  resume?: string;
  models: ModelChoices;
  namesDrafter: boolean;
}

const SAMPLE = fileURLToPath(new URL("../sample.md", import.meta.url));

/** Reads the command line, or throws a `UsageError`. */
export function parseOptions(args: string[]): KeptOptions {
  try {
    const { values } = parseArgs({
      args,
      options: {
        ...modelFlags(FLAGGED_ROLES),
        file: { type: "string" },
        resume: { type: "string" },
        db: { type: "string", default: ".pactgraph/runs.db" },
        later: { type: "boolean", default: false },
        yes: { type: "boolean", default: false },
        no: { type: "boolean", default: false },
        help: { type: "boolean", default: false, short: "h" },
      },
    });
    if (values.yes && values.no) throw new Error("Give --yes or --no, not both.");
    if (values.later && (values.yes || values.no)) throw new Error("Give --later or an answer, not both.");
    if (values.file !== undefined && values.resume !== undefined) throw new Error("Give --file or --resume, not both.");
    if (values.resume !== undefined && Object.keys(modelFlags(FLAGGED_ROLES)).some((flag) => flag in values)) {
      throw new Error("A run keeps the models that it started with. Give --resume without model flags.");
    }
    const { drafter, ...models } = chooseModels(FLAGGED_ROLES, values);
    return { file: SAMPLE, ...values, models, namesDrafter: "drafter-model" in values || "drafter-base-url" in values };
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\n${HELP.slice(0, HELP.indexOf("\n"))}`);
  }
}
