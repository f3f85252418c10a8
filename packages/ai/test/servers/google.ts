// A fake of the Gemini API, with the rules of Gemini 3.
import { demand, type HttpError, loopback, type Reply, type Script, sign } from "./loopback.ts";
import { checkRoot, nodesOf, type Schema } from "./schema-rules.ts";

export type { Received, Reply } from "./loopback.ts";

interface Part {
  text?: string;
  thought?: boolean;
  thoughtSignature?: string;
  functionCall?: { name: string; args: unknown };
  functionResponse?: { name: string };
}

export interface Body {
  systemInstruction?: { parts: Part[] };
  contents: { role: string; parts: Part[] }[];
  tools?: { functionDeclarations: { name: string; parameters?: Schema; parametersJsonSchema?: Schema }[] }[];
  generationConfig?: { responseSchema?: Schema; responseJsonSchema?: Schema };
}

export function googleServer(script: Script<Body>) {
  return loopback({ check, error, events }, script);
}

/** What Google documents for a call that another model made. */
const UNSIGNED = "skip_thought_signature_validator";

function check({ contents, tools = [], generationConfig = {} }: Body): void {
  demand(contents.length > 0, "contents is not specified");
  const asked = contents.findLastIndex(({ role, parts }) => role === "user" && !parts.some((p) => p.functionResponse));
  for (const [index, { parts }] of contents.entries()) {
    demand(parts.length > 0 && parts.every(({ text }) => text !== ""), "contents.parts must not be empty");
    const calls = parts.filter((part) => part.functionCall);
    const responses = contents[index + 1]?.parts.filter((part) => part.functionResponse) ?? [];
    demand(calls.length === responses.length, "The numbers of function response parts and call parts must be equal");
    const [first] = calls;
    if (!first) continue;
    demand(contents[index - 1]?.role === "user", "A function call turn must come right after a user turn");
    demand(index < asked || first.thoughtSignature, "Function call is missing a thought_signature");
    const valid = [undefined, UNSIGNED, sign(first.functionCall?.name ?? "")];
    demand(valid.includes(first.thoughtSignature), "Corrupted thought signature");
  }
  for (const { name, parameters, parametersJsonSchema } of tools.flatMap((tool) => tool.functionDeclarations)) {
    demand(/^[A-Za-z_][\w.:-]{0,63}$/.test(name), "Invalid function name. Must start with a letter or an underscore");
    if (parameters) checkOpenApi(parameters);
    if (parametersJsonSchema) checkRoot(parametersJsonSchema);
  }
  const { responseSchema } = generationConfig;
  if (!responseSchema) return;
  checkOpenApi(responseSchema);
  for (const { type, properties = {} } of nodesOf(responseSchema)) {
    demand(type !== "object" || Object.keys(properties).length > 0, "properties: should be non-empty for OBJECT type");
  }
}

function checkOpenApi(schema: Schema): void {
  for (const node of nodesOf(schema)) {
    const { type, items, format = "enum", required = [], properties = {} } = node;
    for (const name of ["$ref", "$schema", "const", "additionalProperties", "prefixItems"]) {
      demand(!(name in node), `Unknown name "${name}": Cannot find field`);
    }
    demand(!Array.isArray(items) && !Array.isArray(type), "Proto field is not repeating, cannot start list");
    demand(type !== "array" || items, "items: missing field");
    demand(type !== "string" || format === "enum" || format === "date-time", "only 'enum' and 'date-time' are formats");
    for (const name of required) demand(name in properties, "required: property is not defined");
  }
}

function error({ status: code = 400, error: said = "Something went wrong", refusal, waitSeconds }: Reply): HttpError {
  if (waitSeconds) {
    const details = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: `${waitSeconds}s` }];
    const message = "You exceeded your current quota, please check your plan and billing details.";
    return { status: 429, body: { error: { code: 429, message, status: "RESOURCE_EXHAUSTED", details } } };
  }
  if (refusal === "quota") {
    const message = "Your prepayment credits are depleted.";
    return { status: 429, body: { error: { code: 429, message, status: "RESOURCE_EXHAUSTED" } } };
  }
  const tooLong = "The input token count (1200293) exceeds the maximum number of tokens allowed (1048576).";
  const status = code < 500 ? "INVALID_ARGUMENT" : "UNAVAILABLE";
  return { status: code, body: { error: { code, message: refusal ? tooLong : said, status } } };
}

const FINISH_REASONS: Record<string, string> = { length: "MAX_TOKENS", content_filter: "SAFETY" };

function events(reply: Reply): object[] {
  const { reasoning, text = [], toolCalls = [], finish = "STOP" } = reply;
  const { usage: [input, output] = [10, 5], usageParts: [cached, thoughts] = [0, 0] } = reply;
  const parts: Part[] = [
    ...(reasoning ? [{ text: reasoning, thought: true }] : []),
    ...[text].flat().map((piece) => ({ text: piece })),
    // Only the first of parallel calls is signed. A reply with no call has its signature in an empty last part.
    ...toolCalls.map(({ name, args }, at) => ({
      functionCall: { name, args },
      ...(at === 0 && { thoughtSignature: sign(name) }),
    })),
    ...(reasoning && toolCalls.length === 0 ? [{ text: "", thoughtSignature: sign(reasoning) }] : []),
  ];
  const sent = parts.map((part) => ({ candidates: [{ content: { role: "model", parts: [part] } }] }));
  if (reply.error) return [...sent, { error: { code: 503, message: reply.error, status: "UNAVAILABLE" } }];
  if (reply.end || finish === null) return sent;
  const usageMetadata = {
    promptTokenCount: input,
    cachedContentTokenCount: cached,
    candidatesTokenCount: output - thoughts,
    thoughtsTokenCount: thoughts,
  };
  return [...sent, { candidates: [{ finishReason: FINISH_REASONS[finish] ?? finish }], usageMetadata }];
}
