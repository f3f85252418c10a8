import { detailsWithoutCredentials, withoutCredentials } from "./credentials.ts";
import type { ErrorCode } from "./error-code.ts";
import { CAUSE, explain } from "./thrown.ts";

export { messageOf } from "./thrown.ts";

/** One finding of `seal` or `preflight`. */
export interface Issue {
  code: string;
  message: string;
  node?: string;
  blocking: boolean;
}

/** Evidence that is kept out of an error's message, such as a model's raw reply. */
export type ErrorDetails = Readonly<Record<string, unknown>>;

export interface PactErrorOptions {
  node?: string | undefined;
  issues?: readonly Issue[];
  details?: ErrorDetails | undefined;
  definite?: boolean | undefined;
  cause?: unknown;
}

/**
 * Every refusal and failure. `code` is stable; the message gives the cause and the remedy.
 * Its message and details are stored and sent on, so a URL in them loses its credentials.
 */
export class PactError extends Error {
  override readonly name: string = "PactError";
  readonly code: ErrorCode;
  /** The path of the node concerned. */
  declare readonly node?: string;
  readonly issues: readonly Issue[];
  declare readonly details?: ErrorDetails;
  /** The node threw a `DefiniteError`, so it is known how its effect ended. */
  declare readonly definite?: true;

  constructor(code: ErrorCode, message: string, options: PactErrorOptions = {}) {
    super(withoutCredentials(String(message)), "cause" in options ? { cause: options.cause } : undefined);
    this.code = code;
    this.issues = options.issues ?? [];
    if (options.node !== undefined) this.node = options.node;
    if (options.details !== undefined) this.details = detailsWithoutCredentials(options.details);
    if (options.definite) this.definite = true;
  }
}

/** Thrown by a node or tool that knows how its effect ended, so that the visit fails without doubt. */
export class DefiniteError extends Error {
  override readonly name: string = "DefiniteError";
  declare readonly details?: ErrorDetails;

  constructor(message?: string, options?: { cause?: unknown; details?: ErrorDetails }) {
    super(message, options);
    if (options?.details !== undefined) this.details = options.details;
  }
}

const LISTED_ISSUES = 20;

/** One error for many issues. The message lists the first few; `issues` has them all. */
export function refusal(code: string, heading: string, issues: readonly Issue[]): PactError {
  const lines = issues.slice(0, LISTED_ISSUES).map((issue) => `  - ${issue.code}: ${issue.message}`);
  if (issues.length > LISTED_ISSUES) lines.push(`  and ${issues.length - LISTED_ISSUES} more`);
  return new PactError(code, `${heading}\n${lines.join("\n")}`, { issues });
}

/** Attributes whatever a node threw to that node. A `PactError` raised inside it keeps its code. */
export function blame(node: string, thrown: unknown): PactError {
  if (thrown instanceof PactError && thrown.node === node) return thrown;
  const subject = `node ${JSON.stringify(node)}`;
  if (thrown instanceof PactError && thrown.node === undefined) {
    const { code, message, issues, details } = thrown;
    return new PactError(code, `${subject}: ${message}`, { node, issues, details, cause: thrown.cause ?? thrown });
  }
  const known = thrown instanceof DefiniteError && { definite: true, details: thrown.details };
  return new PactError("node_failed", `${subject} failed: ${explain(thrown)}`, { node, ...known, cause: thrown });
}

/**
 * Whether what was thrown is a `PactError` with one of these codes.
 *
 * @example
 * if (!hasCode(thrown, "run_busy", "run_not_found")) throw thrown;
 */
export function hasCode(thrown: unknown, ...codes: string[]): thrown is PactError {
  return thrown instanceof PactError && codes.includes(thrown.code);
}

/**
 * For `catch`: gives nothing for a `PactError` with one of these codes, and throws anything else again.
 *
 * @example
 * const run = await readRun(journal, runId).catch(ignoring("run_not_found"));
 */
export function ignoring(...codes: string[]): (thrown: unknown) => undefined {
  return (thrown) => {
    if (!hasCode(thrown, ...codes)) throw thrown;
  };
}

/**
 * What a node or its tool said when it failed, without the node's name and the causes that the runtime has added.
 *
 * @example
 * const told = context.failure?.definite ? ownMessage(context.failure) : "The call failed.";
 */
export function ownMessage({ message, node, definite }: PactError): string {
  const subject = `node ${JSON.stringify(node)}`;
  if (!definite) return message.replace(`${subject}: `, "");
  return message.replace(`${subject} failed: `, "").split(CAUSE, 1)[0] as string;
}
