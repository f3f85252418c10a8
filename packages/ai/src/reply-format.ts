// How a provider is asked for a reply of a given shape.
import type { JsonSchema } from "pactgraph";
import { closed, inDialect, inStrictDialect, isOpen, isStrictAlready, optionalFields } from "./dialect.ts";
import { isObjectSchema, isRecursive, nodesOf, type SchemaNode, withPlainReferences, wrapped } from "./json-schema.ts";
import type { ProviderCall, ProviderOptions } from "./sdk.ts";
import type { Target } from "./target.ts";
import { WRAPPER_FIELD } from "./unwrap.ts";

export interface ReplyFormat extends Pick<ProviderCall, "responseFormat" | "providerOptions"> {
  /** Some providers drop the schema from the response format, so the model is also told of it in words. */
  instruction: string;
  /** The reply will be an object that holds the value. */
  isWrapped?: boolean;
}

export function replyFormatOf(
  given: JsonSchema,
  target: Target,
  { providerOptions = {}, tools }: ProviderCall,
): ReplyFormat {
  if (Object.keys(given).length === 0) return { instruction: "Reply with JSON alone." };
  const { family } = target;
  const plain = withPlainReferences(given);
  const isWrapped = !isObjectSchema(plain);
  const whole = isWrapped ? wrapped(WRAPPER_FIELD, plain) : plain;
  const schema = closed(inDialect(whole, family));
  const isLoose = isOpen(schema) || isRecursive(schema);
  const inWords = { instruction: askFor(given) };
  const sending = (sent: object): ReplyFormat => ({
    instruction: askFor(isWrapped ? whole : given),
    isWrapped,
    responseFormat: { type: "json", schema: sent },
  });

  if (family === "google") {
    // Before Gemini 3, a JSON reply and tools exclude each other.
    if (tools && /gemini-[12]\./.test(target.modelId)) return inWords;
    return isLoose ? { ...inWords, responseFormat: { type: "json" } } : sending(schema);
  }
  if (family === "anthropic") {
    // Where Anthropic cannot enforce a schema, the SDK forces a tool call, which a thinking budget forbids.
    const forcesCall = isLoose || !isEnforcedByAnthropic(schema, target);
    return forcesCall && hasThinkingBudget(providerOptions) ? inWords : sending(schema);
  }
  if (Object.values(providerOptions).some((options) => options.strictJsonSchema === false)) return sending(schema);
  if (family === "openai" && !isOpen(schema)) return sending(inStrictDialect(schema, family));
  if (isStrictAlready(schema)) return sending(schema);
  const lenient = { ...providerOptions };
  for (const name of [
    "openai",
    "openaiCompatible",
    ...Object.keys(lenient).filter((own) => target.provider.startsWith(own)),
  ]) {
    lenient[name] = { ...lenient[name], strictJsonSchema: false };
  }
  // Such a server may pick its validator by the draft, which holds unless a tuple was rewritten.
  const keepsDraft = family === "other" && !nodesOf(schema).some((node) => node.prefixItems);
  return { ...sending(keepsDraft ? { $schema: given.$schema, ...schema } : schema), providerOptions: lenient };
}

function askFor(schema: JsonSchema): string {
  return `Reply with JSON alone, matching this JSON Schema:\n${JSON.stringify(schema)}`;
}

const MOST_OPTIONAL_FIELDS = 10;
const BEFORE_CLAUDE_4_1 = /claude-(3|(sonnet|opus)-4(-0|-2025|@|$))/;

function isEnforcedByAnthropic(schema: SchemaNode, { provider, modelId }: Target): boolean {
  if (BEFORE_CLAUDE_4_1.test(modelId) || /vertex|bedrock/i.test(provider)) return false;
  return nodesOf(schema).flatMap(optionalFields).length <= MOST_OPTIONAL_FIELDS;
}

export function hasThinkingBudget({ anthropic }: ProviderOptions = {}): boolean {
  return (anthropic?.thinking as { type?: string } | undefined)?.type === "enabled";
}
