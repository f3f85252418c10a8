// A fake of OpenAI's Responses API.
import { argumentsOf, demand, type HttpError, loopback, type Reply, type Script, sign } from "./loopback.ts";
import { checkRoot, checkStrict, nodesOf, type Schema } from "./schema-rules.ts";

export type { Received, Reply } from "./loopback.ts";

interface Item {
  type?: string;
  id?: string;
  role?: string;
  call_id?: string;
  [field: string]: unknown;
}

export interface Body {
  model: string;
  input: Item[];
  store?: boolean;
  include?: string[];
  tools?: { name: string; parameters: Schema; strict?: boolean }[];
  text?: { format?: { schema?: Schema; strict?: boolean } };
}

/** For each item that the server has made: whether it is stored, and the message or reasoning that it goes with. */
type Made = Map<string, { stored: boolean; after?: string | undefined; before?: string | undefined }>;

export function responsesServer(script: Script<Body>) {
  const made: Made = new Map();
  return loopback<Body>(
    { check: (body) => check(body, made), error: openaiError, events: (reply, body) => eventsOf(reply, body, made) },
    script,
  );
}

function check({ input, tools = [], text }: Body, made: Made): void {
  const ids = (type: string) => input.filter((item) => item.type === type).map(({ call_id }) => call_id);
  const [calls, outputs] = [ids("function_call"), ids("function_call_output")];
  for (const id of calls) demand(outputs.includes(id), `No tool output found for function call ${id}`);
  for (const id of outputs) demand(calls.includes(id), `No tool call found for function call output ${id}`);
  for (const id of calls) demand(id && id.length <= 64, "call_id must have from 1 to 64 characters");
  for (const [index, { id, encrypted_content }] of input.entries()) {
    if (id === undefined) continue;
    const { stored, after, before } = made.get(id) ?? {};
    demand(stored || encrypted_content === sign(id) || input[index]?.content, `Item with id '${id}' not found`);
    demand(!after || input[index - 1]?.id === after, `Item '${id}' was provided without its required reasoning item`);
    const next = input[index + 1];
    const followed =
      !id.startsWith("rs_") ||
      (before ? next?.id === before || (!stored && next?.role === "assistant") : next?.type === "function_call");
    demand(followed, `Item '${id}' of type 'reasoning' was provided without its required following item`);
  }
  for (const { name, parameters, strict } of tools) {
    demand(/^[\w-]{1,64}$/.test(name), "tools: the name does not match its pattern");
    checkSchema(parameters, strict);
  }
  if (text?.format?.schema) checkSchema(text.format.schema, text.format.strict);
}

function checkSchema(schema: Schema, strict = false): void {
  checkRoot(schema);
  for (const { type, items } of nodesOf(schema)) {
    demand(type !== "array" || items, "array schema missing items");
    demand(!Array.isArray(items), "items is not of type 'object', 'boolean'");
  }
  if (strict) checkStrict(schema);
}

export function openaiError({ status = 400, error = "Something went wrong", refusal, waitSeconds }: Reply): HttpError {
  const body = (message: string, code?: string) => ({ error: { message, code } });
  if (refusal === "quota") return { status: 429, body: body("You exceeded your current quota.", "insufficient_quota") };
  if (refusal) {
    return { status, body: body("Your input exceeds the context window of this model.", "context_length_exceeded") };
  }
  if (waitSeconds) return { status: 429, body: body(error), headers: { "retry-after-ms": String(waitSeconds * 1000) } };
  return { status, body: body(error) };
}

function eventsOf(reply: Reply, body: Body, made: Made): object[] {
  const { usage: [input_tokens, output_tokens] = [10, 5], usageParts: [cached_tokens, reasoning_tokens] = [0, 0] } =
    reply;
  const events: object[] = [{ type: "response.created", response: { id: "resp_1", created_at: 1, model: body.model } }];
  let reasoningId: string | undefined;
  let output_index = 0;

  function add(prefix: string, item: (id: string) => Item, deltas: object[]): void {
    const id = `${prefix}_${made.size + 1}`;
    const after = prefix === "msg" ? reasoningId : undefined;
    made.set(id, { stored: body.store !== false, after });
    if (after) made.set(after, { stored: body.store !== false, before: id });
    reasoningId = prefix === "rs" ? id : undefined;
    events.push(
      { type: "response.output_item.added", output_index, item: { id, ...item(id) } },
      ...deltas.map((delta) => ({ item_id: id, output_index, ...delta })),
      { type: "response.output_item.done", output_index, item: { id, status: "completed", ...item(id) } },
    );
    output_index++;
  }
  function say(texts: string[], phase?: string): void {
    const deltas = texts.map((delta) => ({ type: "response.output_text.delta", delta }));
    add("msg", () => ({ type: "message", phase }), deltas);
  }

  if (reply.reasoning !== undefined) {
    const encrypts = body.include?.includes("reasoning.encrypted_content");
    add("rs", (id) => ({ type: "reasoning", encrypted_content: encrypts ? sign(id) : null }), [
      { type: "response.reasoning_summary_part.added", summary_index: 0 },
      { type: "response.reasoning_summary_text.delta", summary_index: 0, delta: reply.reasoning },
      { type: "response.reasoning_summary_part.done", summary_index: 0 },
    ]);
  }
  if (reply.commentary) say([reply.commentary], "commentary");
  if (reply.text) say([reply.text].flat(), reply.commentary && "final_answer");
  for (const call of reply.toolCalls ?? []) {
    const call_id = call.id ?? `call_${made.size}`;
    add("fc", () => ({ type: "function_call", call_id, name: call.name, arguments: argumentsOf(call) }), []);
  }

  if (reply.error) {
    const error = { type: "server_error", code: "server_error", message: reply.error };
    return [...events, { type: "error", sequence_number: events.length, error }];
  }
  if (reply.end || reply.finish === null) return events;
  const details = { input_tokens_details: { cached_tokens }, output_tokens_details: { reasoning_tokens } };
  const usage = { input_tokens, output_tokens, ...details };
  const reason = reply.finish === "length" ? "max_output_tokens" : reply.finish;
  const response = { usage, incomplete_details: reason ? { reason } : null };
  return [...events, { type: reason ? "response.incomplete" : "response.completed", response }];
}
