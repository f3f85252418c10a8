// The flags that several commands share, and the parsers of their values.
import { userInfo } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import { type Migration, PactError, type RunStatus } from "pactgraph";
import { readLocated } from "./located.ts";

/** What every command is given. */
export interface Flags {
  db?: string;
  schema?: string;
  json?: boolean;
}

/** For the commands that run nodes. */
export interface DriveFlags extends Flags {
  module?: string;
  maxSteps?: number;
  maxTokens?: number;
  by?: string;
  ask: boolean;
  quiet?: boolean;
}

/** For the commands that go on with a stored run. */
export interface ResumeFlags extends DriveFlags {
  takeOver?: boolean;
  migrate?: boolean;
  renameNode?: [string, string][];
  renameKey?: [string, string][];
  dropKey?: string[];
}

export function withDriveFlags(command: Command): Command {
  return command
    .option("--max-steps <n>", "fail once the run has made this many visits", wholeNumber(1))
    .option("--max-tokens <n>", "call no model once the run has spent this many tokens", wholeNumber(1))
    .option("--by <name>", "who is recorded as deciding (default: your user name)")
    .option("--no-ask", "suspend at a question, even at a terminal")
    .option("-q, --quiet", "show no progress");
}

export function withModuleFlag(command: Command): Command {
  return command.option("--module <path>", "use this module in place of the one that the run remembers");
}

export function withResumeFlags(command: Command): Command {
  return withModuleFlag(withDriveFlags(command))
    .option("--take-over", "take the run from an owner whose lease has not run out")
    .optionsGroup("If the graph has changed:")
    .option("--migrate", "accept the change (the flags below imply it)")
    .option("--rename-node <old=new>", "a node's old path and its new name (repeatable)", pairs)
    .option("--rename-key <old=new>", "a key's old and new name (repeatable)", pairs)
    .option("--drop-key <key>", "discard a key's value (repeatable)", (key, keys: string[] = []) => [...keys, key]);
}

export function migrationOf(flags: ResumeFlags): Migration | undefined {
  const { migrate, renameNode = [], renameKey = [], dropKey = [] } = flags;
  const keys = [...renameKey, ...dropKey.map((key) => [key, null])];
  if (!migrate && renameNode.length + keys.length === 0) return undefined;
  return { nodes: Object.fromEntries(renameNode), keys: Object.fromEntries(keys), by: decider(flags) };
}

export function decider({ by }: Pick<DriveFlags, "by">): string {
  try {
    return by ?? userInfo().username;
  } catch {
    // In a container, the user may have a number and no name.
    return `uid ${process.getuid?.()}`;
  }
}

/** Adds `--NAME` and `--NAME-file`, of which one may be given. */
export function withValuesFlags(command: Command, name: string, what: string): Command {
  return command
    .addOption(new Option(`--${name} <json>`, `${what}, as a JSON object`).conflicts(`${name}File`))
    .option(`--${name}-file <file>`, "the same from a JSON or YAML file, or - for standard input");
}

/** The values that `--NAME` or `--NAME-file` gives, by key. */
export async function valuesOf(name: string, json?: string, file?: string): Promise<Record<string, unknown>> {
  let values: unknown;
  try {
    values = JSON.parse(json ?? "{}");
  } catch (cause) {
    const remedy = `Quote it for the shell, as in --${name} '{"key": "value"}', or use --${name}-file.`;
    throw new PactError("usage_invalid", `--${name} is not JSON: ${(cause as Error).message}. ${remedy}`);
  }
  if (file !== undefined) values = (await readLocated(file)).data;
  if (values && Object.getPrototypeOf(values) === Object.prototype) return values as Record<string, unknown>;
  const source = file === undefined ? `--${name}` : `The file ${JSON.stringify(file)}`;
  throw new PactError("usage_invalid", `${source} must hold an object with a value for each key.`);
}

export function wholeNumber(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Infinity ? `, ${least} or more` : ` from ${least} to ${most}`;
    throw new InvalidArgumentError(`Use a whole number${range}.`);
  };
}

/** The library checks the names. */
export function statuses(text: string, earlier: RunStatus[] = []): RunStatus[] {
  return [...earlier, ...(text.split(",").map((name) => name.trim()) as RunStatus[])];
}

/** Collects `name=value`, where the value may be empty or hold an equals sign. */
export function labels(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError("Write it as name=value.");
  if (Object.hasOwn(earlier, name) && earlier[name] !== value) {
    throw new InvalidArgumentError("A run has one value for each label, so give that name once.");
  }
  return { ...earlier, [name]: value };
}

function pairs(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, from, to] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (from === undefined || to === undefined) throw new InvalidArgumentError("Write it as old=new.");
  return [...earlier, [from, to]];
}
