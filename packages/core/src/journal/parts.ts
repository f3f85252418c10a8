// Every run of a graph has the same plan and the same choices, which are most of what a short run would store. So a
// journal may keep them apart, once, as a part that its text names.
import type { Choice, GraphPlan } from "../graph/plan.ts";
import { sha256 } from "../platform.ts";
import { decodeValue, encodeValue } from "./codec.ts";
import { cannotChange, decodePlan, encodePlan } from "./plan-codec.ts";

/** How many decoded parts are remembered. A process serves few graphs. */
const MOST_DECODED = 32;

/** Text that the records of many runs refer to. */
export interface Part {
  /** 32 hexadecimal digits, made from the text. */
  readonly id: string;
  readonly text: string;
}

/** The fields of a record that a part stands for. */
export interface PartFields {
  readonly choices: readonly Choice[];
  readonly plan?: GraphPlan | undefined;
}

const NONE = {};
/** By plan, and then by choices. */
const encoded = new WeakMap<object, WeakMap<object, Part>>();
const decoded = new Map<string, { text: string; fields: PartFields }>();

export function partOf({ choices, plan }: PartFields): Part {
  const key = choices.length > 0 ? choices : NONE;
  const ofPlan = encoded.get(plan ?? NONE) ?? new WeakMap<object, Part>();
  const known = ofPlan.get(key);
  if (known) return known;
  const text = plan ? `${encodeValue(choices)}\n${encodePlan(plan)}` : encodeValue(choices);
  const part = { id: partId(text), text };
  if (plan === undefined || cannotChange(plan)) encoded.set(plan ?? NONE, ofPlan.set(key, part));
  return part;
}

/** Throws if the text is missing or is not the one with this id. */
export function fieldsOf(id: string, text: string | undefined): PartFields {
  if (text === undefined) throw new RangeError("its plan or its choices are missing");
  const known = decoded.get(id);
  if (known?.text === text) return known.fields;
  if (partId(text) !== id) throw new RangeError("its plan or its choices were altered");
  const [choices, plan] = text.split("\n") as [string, string?];
  const fields = { choices: decodeValue(choices) as Choice[], ...(plan && { plan: decodePlan(plan) }) };
  if (decoded.size >= MOST_DECODED) decoded.clear();
  if (!fields.plan || cannotChange(fields.plan)) decoded.set(id, { text, fields });
  return fields;
}

function partId(text: string): string {
  return sha256(text, "hex").slice(0, 32);
}
