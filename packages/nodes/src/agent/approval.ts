// Keeps what a person approves and what a tool gets the same, though a fork or a new schema may come between them.

import { createHash } from "node:crypto";
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { type Capability, compareRisk, type RiskClass } from "pactgraph";
import { parseJson, validate } from "pactgraph/authoring";
import { isObject, shape } from "../shape.ts";
import { bound, withBound } from "./bind.ts";
import type { Fields } from "./options.ts";
import { boundReads, type Slot } from "./slots.ts";
import { visibleJson } from "./text.ts";

/** A call that has passed its checks. */
export interface CheckedCall {
  id: string;
  node: string;
  /** The tool that it was checked, and perhaps approved, for. */
  tool: string;
  /** The tool's name, where its selector does not give it. */
  name?: string;
  risk: RiskClass;
  /** As they go into the tool's schema, before the bound ones are laid over them. */
  args: unknown;
  /** What the person who approved it has changed, as the tool is to get it. */
  edits?: Fields;
  /** Each argument that the model chose stands in the user's own words, so untrusted content does not hold it up. */
  isQuoted?: true;
  /** Set where a person must approve it. It shows the arguments as they come out of the schema. */
  question?: string;
  /** Tells whether the question still belongs to the call. A stored call may have none. */
  checksum?: string;
}

export const checkedCall: Schema<CheckedCall> = shape((value) => {
  const { id, node, tool, risk } = isObject(value) ? value : ({} as Partial<CheckedCall>);
  const named = [id, node, tool].every((field) => typeof field === "string");
  return !(named && compareRisk(risk as RiskClass, "read-only") >= 0) && "expected { id, node, tool, risk, args }";
});

export const TOOL_GONE = "The tool has changed or is no longer available.";

/** What a node reads of a call: the call itself, and the keys that its arguments are bound to. */
type CallValues = Fields & { toolCall?: CheckedCall };

// `dispatch` writes "toolCall" on only some of its outcomes, so the nodes after it have to read it as optional.
export function current({ toolCall }: CallValues): CheckedCall {
  return toolCall as CheckedCall;
}

export function withQuestion(call: CheckedCall, shown: string): CheckedCall {
  const asking = { ...call, question: wording(call, shown) };
  return { ...asking, checksum: checksumOf(asking) };
}

/** The stored question, unless the call has been edited since. */
export function questionFor(values: CallValues, slots: readonly Slot[]): string {
  const call = current(values);
  const plain = wording(call, visibleJson(call.args));
  if (call.question === plain || call.checksum === checksumOf(call)) return call.question as string;
  const slot = slots.find(({ node }) => node === call.node);
  const tool = slot?.selector as Capability | undefined;
  const checked = slot && tool?.input && checkAtOnce(bound(tool, slot, values).input as Schema, call.args);
  return checked ? wording(call, visibleJson(checked.value)) : plain;
}

/**
 * The question for a screen. `args` is read back from the prompt, so that the two cannot differ. In an agent that binds
 * arguments, `bound` has the values that the state gave, which a screen for the chat's user must leave out.
 */
export function dataFor(values: CallValues, slots: readonly Slot[]): Fields {
  const { id: toolCallId, node, name, tool: id } = current(values);
  const slot = slots.find((slot) => slot.node === node);
  const question = questionFor(values, slots);
  const shown = question.slice(question.indexOf("\n") + 1);
  const data = {
    tool: slot?.selector.name ?? name ?? id,
    toolCallId,
    args: (parseJson(shown) ?? { value: shown }).value,
  };
  if (slot === undefined || boundReads(slots).length === 0) return data;
  return { ...data, bound: parseJson(visibleJson(withBound({}, slot, values)))?.value };
}

/** Whether `args`, as they have come out of the tool's schema, are those of the question. */
export function wasShown(values: CallValues, args: unknown, slots: readonly Slot[]): boolean {
  const call = current(values);
  const sent = wording(call, visibleJson(args));
  return sent === questionFor(values, slots) || (call.checksum === undefined && sent === call.question);
}

function wording({ tool, risk }: CheckedCall, shown: string): string {
  return `Allow ${visibleJson(tool)} (risk: ${risk}) with these arguments?\n${shown}`;
}

function checksumOf({ tool, risk, args, question }: CheckedCall): string {
  return createHash("sha256")
    .update(visibleJson([tool, risk, args, question]))
    .digest("base64url");
}

/** A question is made synchronously. Where the schema cannot answer in time, `wasShown` still guards the call. */
function checkAtOnce(schema: Schema, args: unknown): { value: unknown } | undefined {
  const result = validate(schema, args);
  if (!(result instanceof Promise)) return result.issues ? undefined : result;
  // The call will fail in the same way, and tell the model.
  result.catch(() => {});
  return undefined;
}
