// A fake of an OpenAI-compatible server. It has the rules of OpenAI's chat API, and those of llama.cpp's grammar.
import {
  argumentsOf,
  demand,
  type HttpError,
  loopback,
  type Reply,
  type Received as Request,
  type Script,
} from "./servers/loopback.ts";
import { openaiError } from "./servers/responses.ts";
import { checkRoot, checkStrict, nodesOf, type Schema } from "./servers/schema-rules.ts";

export type { Reply };
export type Received = Request<Body>;

export interface Body {
  model: string;
  messages: { role: string; content: string; tool_calls?: { id: string }[]; tool_call_id?: string }[];
  tools?: { function: { name: string; parameters: Schema; strict?: boolean } }[];
  response_format?: { json_schema?: { schema: Schema; strict?: boolean } };
  [field: string]: unknown;
}

/** Usage is sent only to a client that asks for it. */
export function openaiServer(script: Script<Body>) {
  return loopback({ check, error, events: eventsOf, last: "data: [DONE]\n\n" }, script);
}

function check({ messages, tools = [], response_format }: Body): void {
  const unanswered = "An assistant message with 'tool_calls' must be followed by a tool message for each call";
  let open = new Set<string | undefined>();
  for (const { role, content, tool_calls = [], tool_call_id } of messages) {
    if (role === "tool") {
      demand(open.delete(tool_call_id), "A tool message must answer a preceding message with 'tool_calls'");
      demand(typeof content === "string", "A tool message can hold only text");
    } else {
      demand(open.size === 0, unanswered);
      open = new Set(tool_calls.map(({ id }) => id));
    }
  }
  demand(open.size === 0, unanswered);
  for (const { name, parameters, strict } of tools.map((tool) => tool.function)) {
    demand(/^[\w-]{1,64}$/.test(name), "tools: the name does not match its pattern");
    checkSchema(parameters, strict);
  }
  if (response_format?.json_schema) checkSchema(response_format.json_schema.schema, response_format.json_schema.strict);
}

function checkSchema(schema: Schema, strict = false): void {
  checkRoot(schema);
  if (strict) checkStrict(schema);
  for (const { pattern } of nodesOf(schema)) {
    if (typeof pattern !== "string") continue;
    demand(/^\^.*\$$/.test(pattern), "Pattern must start with '^' and end with '$'");
    demand(!/\\[dwsDWS-]|\(\?/.test(pattern), "Failed to initialize samplers: failed to parse grammar");
  }
}

function error(reply: Reply): HttpError {
  if (reply.refusal !== "context") return openaiError(reply);
  const message = "request (4120 tokens) exceeds the available context size (4096 tokens), try increasing it";
  return { status: 400, body: { error: { code: 400, message, type: "exceed_context_size_error" } } };
}

function eventsOf(reply: Reply, body: Body): object[] {
  const { reasoning, text = [], toolCalls = [], error, usage: [input, output] = [10, 5] } = reply;
  const { finish = toolCalls.length > 0 ? "tool_calls" : "stop" } = reply;
  const chunk = { id: "chatcmpl-1", object: "chat.completion.chunk", created: 1, model: body.model };
  const event = (delta: object, finish_reason: string | null = null) => ({
    ...chunk,
    choices: [{ index: 0, delta, finish_reason }],
  });

  const events: object[] = [event({ role: "assistant", content: "" })];
  if (reasoning) events.push(event({ reasoning_content: reasoning }));
  events.push(...[text].flat().map((content) => event({ content })));
  toolCalls.forEach(({ id, name, args }, index) => {
    const whole = argumentsOf({ args });
    const opening = { index, id: id ?? `call_${index}`, type: "function", function: { name, arguments: "" } };
    const pieces = (whole.match(/.{1,5}/gsu) ?? []).map((piece) => ({ index, function: { arguments: piece } }));
    events.push(...[opening, ...pieces].map((piece) => event({ tool_calls: [piece] })));
  });
  if (reply.end) return events;
  if (error) events.push({ error: { message: error } });
  if (finish !== null) events.push(event({}, finish));
  if (body.stream_options) {
    const [cached_tokens, reasoning_tokens] = reply.usageParts ?? [0, 0];
    const details = { prompt_tokens_details: { cached_tokens }, completion_tokens_details: { reasoning_tokens } };
    events.push({ ...chunk, choices: [], usage: { prompt_tokens: input, completion_tokens: output, ...details } });
  }
  return events;
}
