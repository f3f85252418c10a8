import type { Client } from "@modelcontextprotocol/client";
import { PactError } from "pactgraph";
import { z } from "zod";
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

const common = z.strictObject({
  name: z.string().regex(/^[\p{L}\p{N}_.-]+$/u, "use only letters, digits, _, . and -"),
  trusted: z.boolean().optional(),
  tools: z
    .record(
      z.string(),
      z.strictObject({
        effects: z.array(z.string()),
        idempotent: z.boolean().optional(),
        trustedResult: z.boolean().optional(),
        definiteErrors: z.boolean().optional(),
      }),
    )
    .optional(),
  location: z.enum(["local", "remote"]).optional(),
  prefix: z.string().optional(),
  connectTimeoutMs: z.int().positive().max(NO_TIMEOUT).optional(),
  signal: z.instanceof(AbortSignal).optional(),
});

const WAYS = {
  command: common.extend({
    command: z.string().min(1),
    args: z.array(z.string()).optional(),
    env: z.record(z.string(), z.string()).optional(),
    cwd: z.string().optional(),
    onStderr: z.function().optional(),
  }),
  url: common.extend({
    url: z.coerce.string().refine(isEndpoint, "give an http or https URL, with any password in headers"),
    // Checked here because fetch would put a refused value, perhaps a key, into its error.
    headers: z.record(z.string(), z.string().regex(/^\s*[^\0\r\n]*\s*$/, "a header is one line")).optional(),
  }),
  client: common.extend({
    client: z.custom<Client | undefined>().refine((client) => client?.transport, "connect the client first"),
  }),
};

function isEndpoint(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && url.username + url.password === "";
}

/** Refuses a mistaken option before anything is started: a misspelt `tools` must not pass for none. */
export function checkOptions(options: McpOptions): void {
  const [way, ...others] = Object.entries(WAYS).filter(([field]) => field in Object(options));
  if (way === undefined || others.length > 0) {
    throw new PactError("options_invalid", "connectMcp takes exactly one of command, url and client.");
  }
  const { error } = way[1].safeParse(options);
  if (error) throw new PactError("options_invalid", `connectMcp has bad options:\n${z.prettifyError(error)}`);
}
