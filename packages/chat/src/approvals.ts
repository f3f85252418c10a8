// The questions that a user may answer, and the arguments that they are shown for each.

import type { Question, Waiting } from "pactgraph";
import { escapeInvisible, isPlainObject } from "pactgraph/authoring";
import type { Settings } from "./options.ts";

/** Stands where a schema has worked a bound value into another argument. */
const HIDDEN = "…";

/** A question about a tool's call. */
export type CallQuestion = Question & { data: { toolCallId: string; args?: unknown; bound?: object } };

export async function approvalsFor(
  { canAnswer }: Settings,
  user: string,
  waiting: readonly Waiting[],
): Promise<CallQuestion[]> {
  const approvals: CallQuestion[] = [];
  for (const item of waiting) {
    const isAboutCall = item.kind === "question" && typeof Object(item.data).toolCallId === "string";
    if (isAboutCall && !hidesUntrusted(item) && (await canAnswer(user, item)) === true)
      approvals.push(item as CallQuestion);
  }
  return approvals;
}

/** The page shows only what the model gave. So its user cannot clear a call that uses any other untrusted value. */
function hidesUntrusted({ clears = [] }: Question): boolean {
  return clears.some(({ outcome, values, sources }) => {
    const { node = outcome } = Object(values.toolCall);
    return node === outcome && Object.keys(sources).some((key) => key !== "toolCall");
  });
}

/** What the tool will get, less the values that the server binds, and with invisible characters spelt out. `chosen` is what the model gave. */
export function argumentsToShow({ data: { args, bound = {} } }: CallQuestion, chosen: unknown): unknown {
  if (args === undefined) return chosen;
  const secrets = leavesOf(bound).filter((leaf) => leaf !== "" && leaf !== null && typeof leaf !== "boolean");
  const known = new Set(leavesOf(chosen));
  const quoted = secrets.map((secret) => String(secret).replace(/[^\w\s]/g, "\\$&"));
  const anySecret = new RegExp(quoted.sort((one, other) => other.length - one.length).join("|") || "(?!)", "gi");
  const free = isPlainObject(args)
    ? Object.fromEntries(Object.entries(args).filter(([name]) => !Object.hasOwn(bound, name)))
    : args;
  return JSON.parse(JSON.stringify(free), (_, value: unknown) => {
    if (typeof value === "string") return escapeInvisible(known.has(value) ? value : value.replace(anySecret, HIDDEN));
    return !known.has(value) && secrets.includes(value) ? HIDDEN : value;
  });
}

function leavesOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [value];
}
