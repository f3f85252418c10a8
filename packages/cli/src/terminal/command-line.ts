// Commands for the user to paste into a POSIX shell.
import { basename, delimiter, dirname, sep } from "node:path";
import { safe } from "./text.ts";

type Flags = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

export function shellWord(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  if (safe(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  const bytes = Buffer.from(word).toString("latin1");
  return `$'${bytes.replace(/[^\w ./-]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}'`;
}

/** The words that start this very command, going by how it was started this time. */
function launcher(): string[] {
  const { npm_config_user_agent: agent, PATH = "" } = process.env;
  const script = process.argv[1] as string;
  if (agent !== undefined && script.includes(`${sep}node_modules${sep}`)) {
    return agent.startsWith("pnpm") ? ["pnpm", "exec", "pactgraph"] : ["npx", "pactgraph"];
  }
  return PATH.split(delimiter).includes(dirname(script)) ? [basename(script)] : ["node", script];
}

export function commandLine(name: string, operands: readonly string[], flags: Flags = {}): string {
  const options = Object.entries(flags).flatMap(([flag, value]) => {
    if (value === undefined || value === false) return [];
    return value === true ? `--${flag}` : [value].flat().flatMap((one) => [`--${flag}`, String(one)]);
  });
  const dashed = operands.some((operand) => operand.startsWith("-"));
  const words = dashed ? [...options, "--", ...operands] : [...operands, ...options];
  return [...launcher(), name, ...words].map(shellWord).join(" ");
}
