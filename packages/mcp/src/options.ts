import type { Client } from "@modelcontextprotocol/client";
import { PactError } from "pactgraph";
import { checkOptions, type Rules, rule } from "pactgraph/authoring";
import type { StatedEffects } from "./effects.ts";
import { NO_TIMEOUT } from "./sdk.ts";

interface CommonOptions {
  /** Your name for the server, part of each tool's id: letters, digits, `_`, `.` and `-`. */
  name: string;
  /** Whether the server's annotations are believed. Default false. */
  trusted?: boolean;
  /** What you know of its tools, by the server's names for them. It replaces their annotations. */
  tools?: Readonly<Record<string, StatedEffects>>;
  /** Default "local" for a `command`, otherwise "remote". */
  location?: "local" | "remote";
  /** Goes before each capability's name, to tell apart the tools of two servers for a model. */
  prefix?: string;
  /** Bounds connecting and listing, also for a new session, and never a call. Default 60,000. */
  connectTimeoutMs?: number;
  /** Aborts `connectMcp` itself. */
  signal?: AbortSignal;
}

export interface StdioOptions extends CommonOptions {
  /** Started without a shell. */
  command: string;
  args?: readonly string[];
  /** Added to the few variables that the server inherits, such as PATH and HOME. */
  env?: Readonly<Record<string, string>>;
  cwd?: string;
  /** Gets what the server writes to its standard error. */
  onStderr?: (text: string) => void;
}

export interface HttpOptions extends CommonOptions {
  /** A streamable HTTP endpoint. */
  url: string | URL;
  headers?: Readonly<Record<string, string>>;
}

interface ClientOptions extends CommonOptions {
  /** A connected client. It stays yours to close. */
  client: Client;
}

/** How to reach a server, and how far to believe it. */
export type McpOptions = StdioOptions | HttpOptions | ClientOptions;

const COMMON: Rules<CommonOptions> = {
  name: rule.such(
    (name) => typeof name === "string" && /^[\p{L}\p{N}_.-]+$/u.test(name),
    "only letters, digits, _, . and -",
  ),
  trusted: rule.flag,
  tools: rule.recordOf(
    rule.nested<StatedEffects>(
      { effects: rule.listOf(rule.string), idempotent: rule.flag, trustedResult: rule.flag, definiteErrors: rule.flag },
      ["effects"],
    ),
  ),
  location: rule.oneOf(["local", "remote"]),
  prefix: rule.string,
  connectTimeoutMs: rule.whole(1, NO_TIMEOUT),
  signal: rule.signal,
};

const WAYS: { command: Rules<StdioOptions>; url: Rules<HttpOptions>; client: Rules<ClientOptions> } = {
  command: {
    ...COMMON,
    command: rule.name,
    args: rule.listOf(rule.string),
    env: rule.recordOf(rule.string),
    cwd: rule.string,
    onStderr: rule.function,
  },
  url: {
    ...COMMON,
    url: rule.such((url) => isEndpoint(String(url)), "an http or https URL, with any password in headers"),
    // Checked here because fetch would put a refused value, perhaps a key, into its error.
    headers: rule.recordOf(
      rule.such((text) => typeof text === "string" && /^\s*[^\0\r\n]*\s*$/.test(text), "one line of text"),
    ),
  },
  client: {
    ...COMMON,
    client: rule.such((client: Client | null) => client?.transport, "a Client, and connect the client first"),
  },
};

function isEndpoint(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && url.username + url.password === "";
}

/** The options without those that are `undefined`. A mistaken one is refused before anything is started. */
export function checked(given: McpOptions): McpOptions {
  const options = Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== undefined));
  const [way, ...others] = Object.entries(WAYS).filter(([field]) => field in options);
  // With none of the three, one of them may be misspelt.
  if (others.length === 0) checkOptions<object>(given, way?.[1] ?? { ...WAYS.command, ...WAYS.url, ...WAYS.client });
  if (way === undefined || others.length > 0) {
    throw new PactError("options_invalid", "connectMcp takes exactly one of command, url and client.");
  }
  checkOptions({ name: options.name }, { name: COMMON.name }, ["name"]);
  return options as unknown as McpOptions;
}
