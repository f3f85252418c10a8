// A request's tools as a provider takes them, and the way back from the provider's calls.

import { PactError, type ToolCall, type ToolOffer } from "pactgraph";
import { isPlainObject } from "pactgraph/authoring";
import { inDialect, inStrictDialect, isOpen } from "./dialect.ts";
import { isObjectSchema, isRecursive, type SchemaNode, withPlainReferences, wrapped } from "./json-schema.ts";
import { settledSchema } from "./late-schema.ts";
import type { ProviderCall } from "./sdk.ts";
import type { Family, Target } from "./target.ts";

export interface Offers {
  tools: NonNullable<ProviderCall["tools"]>;
  toProvider(call: ToolCall): ToolCall;
  fromProvider(call: ToolCall): ToolCall;
}

/** A tool's schema in a provider's dialect. One that is no object is wrapped in one. */
interface Converted {
  readonly schema: SchemaNode;
  readonly isWrapped: boolean;
}

const NAME_LENGTH = 64;
const MOST_CONVERSIONS = 1024;

const conversions = new Map<string, Converted>();

export async function offersOf(offers: readonly ToolOffer[], target: Target): Promise<Offers> {
  const sentNames = new Map<string, string>();
  const taken = new Set(offers.map(({ name }) => name));
  const wraps = new Set<string>();

  function sentName(name: string): string {
    let plain = name.replace(/[^\w-]/g, "_") || "_";
    if (target.family === "google") plain = plain.replace(/^(?=[\d-])/, "_");
    if (plain === name && name.length <= NAME_LENGTH) return name;
    if (!sentNames.has(name)) sentNames.set(name, claim(plain, NAME_LENGTH, taken));
    return sentNames.get(name) as string;
  }

  const tools: Offers["tools"] = [];
  for (const offer of offers) {
    const { schema, isWrapped } = converted(await schemaOf(offer), target.family);
    if (isWrapped) wraps.add(offer.name);
    const description = offer.description?.toWellFormed();
    tools.push({
      type: "function",
      name: sentName(offer.name),
      ...(description && { description }),
      ...argumentsOf(offer, schema, target),
    });
  }

  return {
    tools,
    toProvider({ id, name, args }) {
      // Providers refuse a history whose arguments are not an object, as those of a broken call are not.
      return { id, name: sentName(name), args: wraps.has(name) ? { input: args } : isPlainObject(args) ? args : {} };
    },
    fromProvider({ id, name: sent, args }) {
      const [name = sent] = [...sentNames].find(([, given]) => given === sent) ?? [];
      return { id, name, args: wraps.has(name) && isPlainObject(args) && "input" in args ? args.input : args };
    },
  };
}

/** An agent offers the same tools with every request, and converting them takes longer than all else in it. */
function converted(given: SchemaNode, family: Family): Converted {
  const key = `${family} ${JSON.stringify(given)}`;
  const known = conversions.get(key);
  if (known) return known;
  let schema = withPlainReferences(given);
  if (schema.properties || Object.keys(schema).length === 0) schema = { type: "object", ...schema };
  const isWrapped = !isObjectSchema(schema);
  const made = { schema: inDialect(isWrapped ? wrapped("input", schema) : schema, family), isWrapped };
  if (conversions.size >= MOST_CONVERSIONS) conversions.clear();
  conversions.set(key, made);
  return made;
}

function schemaOf({ name, inputSchema }: ToolOffer): Promise<SchemaNode> {
  return settledSchema(inputSchema).catch((cause) => {
    if (cause instanceof PactError) throw cause;
    const message = `tool ${JSON.stringify(name)} cannot be offered, as its JSON Schema failed to load.`;
    throw new PactError("capability_invalid", message, { cause });
  });
}

function argumentsOf(
  { name, strict }: ToolOffer,
  schema: SchemaNode,
  { family, warn }: Target,
): { inputSchema: object; strict?: boolean } {
  if (strict) {
    const fits = !isOpen(schema) && !(family === "anthropic" && isRecursive(schema));
    if (fits) return { inputSchema: inStrictDialect(schema, family), strict };
    warn("strict", `The schema of the tool ${JSON.stringify(name)} does not suit strict mode, so it is sent without.`);
  }
  // OpenAI's default is to be strict. Anthropic's is not, and its older models warn of the flag.
  return {
    inputSchema: family === "openai" ? { properties: {}, ...schema } : schema,
    ...(family !== "anthropic" && { strict: false }),
  };
}

/** A name within the length that is not yet `taken`, to which it is added. */
export function claim(wanted: string, length: number, taken: Set<string>): string {
  let name = wanted.slice(0, length);
  for (let number = 2; taken.has(name); number++) name = `${wanted.slice(0, length - `_${number}`.length)}_${number}`;
  taken.add(name);
  return name;
}
