// A fake of Anthropic's Messages API.
import { argumentsOf, demand, type HttpError, loopback, type Reply, type Script, sign } from "./loopback.ts";
import { checkRoot, nodesOf, type Schema } from "./schema-rules.ts";

export type { Received, Reply } from "./loopback.ts";

interface Block {
  type: string;
  text?: string;
  [field: string]: unknown;
}

export interface Body {
  model: string;
  system?: Block[];
  messages: { role: string; content: Block[] }[];
  tools?: { name: string; input_schema: Schema; strict?: boolean }[];
  tool_choice?: { type: string };
  thinking?: { type: string };
  output_config?: { format?: { schema: Schema } };
  cache_control?: object;
}

/** A model that is asked to think does so, with a signature, also where the reply has no `reasoning`. */
export function anthropicServer(script: Script<Body>) {
  const cached: string[] = [];
  return loopback({ check, error, events: (reply, body) => eventsOf(reply, body, cached) }, script);
}

const REDACTED = sign("redacted");
const isThought = (block?: Block) => block?.type === "thinking" || block?.type === "redacted_thinking";
const ofType = (type: string, blocks: Block[] = []) => blocks.filter((block) => block.type === type);

function check({ system = [], messages, tools = [], tool_choice, thinking, output_config }: Body): void {
  demand(messages[0]?.role === "user", "messages: the first message must use the user role");
  system.forEach(checkBlock);
  for (const [index, { content }] of messages.entries()) {
    demand(content.length > 0, `messages.${index}: all messages must have non-empty content`);
    content.forEach(checkBlock);
    const asked = ofType("tool_use", messages[index - 1]?.content).map(({ id }) => id);
    const answered = ofType("tool_result", content).map(({ tool_use_id }) => tool_use_id);
    const first = ofType("tool_result", content.slice(0, asked.length)).map(({ tool_use_id }) => tool_use_id);
    demand(
      asked.every((id) => first.includes(id)),
      "tool_use ids were found without tool_result blocks immediately after",
    );
    demand(answered.length === asked.length, "unexpected tool_use_id found in tool_result blocks");
  }
  demand(ofType("tool_use", messages.at(-1)?.content).length === 0, "tool_use ids were found without tool_result");
  const ids = messages.flatMap(({ content }) => ofType("tool_use", content).map(({ id }) => id));
  demand(new Set(ids).size === ids.length, "tool_use ids must be unique");

  if (thinking?.type === "enabled") {
    demand(!/any|tool/.test(tool_choice?.type ?? ""), "Thinking may not be enabled when tool_choice forces tool use");
    const asked = messages.findLastIndex((turn) => turn.role === "user" && turn.content[0]?.type !== "tool_result");
    const opening = messages[asked + 1];
    demand(!opening || isThought(opening.content[0]), "Expected `thinking` or `redacted_thinking` to start the turn");
  }
  for (const { name, input_schema, strict } of tools) {
    demand(/^[\w-]{1,128}$/.test(name), "tools: the name does not match its pattern");
    checkSchema(input_schema, strict);
  }
  if (output_config?.format) checkSchema(output_config.format.schema, true);
}

function checkBlock(block: Block): void {
  const { type, text, content } = block;
  if (type === "text") demand(text?.trim(), "text content blocks must contain non-whitespace text");
  if (type === "thinking") demand(block.signature === sign(String(block.thinking)), "Invalid signature in thinking");
  if (type === "redacted_thinking") demand(block.data === REDACTED, "Invalid data in redacted_thinking");
  if (type === "tool_use") demand(/^[\w-]+$/.test(String(block.id)), "tool_use.id does not match its pattern");
  if (type === "image") {
    const { media_type = "image/png" } = block.source as { media_type?: string };
    demand(/^image\/(png|jpeg|gif|webp)$/.test(media_type), "media_type must be JPEG, PNG, GIF or WebP");
  }
  if (type !== "tool_result") return;
  if (Array.isArray(content)) content.forEach(checkBlock);
  if (!block.is_error) return;
  demand((content as string | Block[]).length > 0, "content cannot be empty if is_error is true");
  demand(!Array.isArray(content) || content.every((part) => part.type === "text"), "an error must be all text");
}

function checkSchema(schema: Schema, strict = false): void {
  checkRoot(schema);
  for (const node of nodesOf(schema)) {
    demand(!Array.isArray(node.items), "JSON schema is invalid. It must match JSON Schema draft 2020-12");
    if (!strict) continue;
    for (const keyword of ["oneOf", "minimum", "maximum", "maxItems"]) {
      demand(!(keyword in node), `property '${keyword}' is not supported`);
    }
    demand(node.type !== "object" || node.additionalProperties === false, "'additionalProperties' must be false");
  }
}

function error({ status = 400, error: said = "Something went wrong", refusal, waitSeconds }: Reply): HttpError {
  const body = (type: string, message: string) => ({ type: "error", error: { type, message } });
  if (waitSeconds) {
    return { status: 429, body: body("rate_limit_error", said), headers: { "retry-after": String(waitSeconds) } };
  }
  const refusals = {
    context: "prompt is too long: 200251 tokens > 200000 maximum",
    quota: "Your credit balance is too low to access the Anthropic API.",
  };
  return {
    status,
    body: body(status < 500 ? "invalid_request_error" : "api_error", refusal ? refusals[refusal] : said),
  };
}

const STOP_REASONS: Record<string, string> = { length: "max_tokens", content_filter: "refusal" };
let made = 0;

function eventsOf(reply: Reply, body: Body, cached: string[]): object[] {
  const blocks = blocksOf(reply, body);
  const { finish = blocks.some(([start]) => start.type === "tool_use") ? "tool_use" : "end_turn" } = reply;
  const usage = usageOf(reply, body, cached);
  const events: object[] = [
    { type: "message_start", message: { id: `msg_${++made}`, model: body.model, role: "assistant", usage } },
    ...blocks.flatMap(([content_block, ...deltas], index) => [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
  ];
  if (reply.error) return [...events, { type: "error", error: { type: "overloaded_error", message: reply.error } }];
  if (reply.end || finish === null) return events;
  const delta = { stop_reason: STOP_REASONS[finish] ?? finish };
  return [...events, { type: "message_delta", delta, usage }, { type: "message_stop" }];
}

/** Each is the start of a block, and then its deltas. */
function blocksOf(reply: Reply, body: Body): [Block, ...object[]][] {
  const blocks: [Block, ...object[]][] = [];
  const thinks = /enabled|adaptive/.test(body.thinking?.type ?? "");
  const { reasoning: thinking = thinks ? "Let me think." : undefined, toolCalls = [] } = reply;
  if (thinking !== undefined) {
    const signature = { type: "signature_delta", signature: sign(thinking) };
    blocks.push([{ type: "thinking", thinking: "" }, { type: "thinking_delta", thinking }, signature]);
  }
  if (reply.redacted) blocks.push([{ type: "redacted_thinking", data: REDACTED }]);
  if (reply.remoteResult) {
    const id = `mcptoolu_${++made}`;
    const content = [{ type: "text", text: reply.remoteResult }];
    blocks.push([{ type: "mcp_tool_use", id, name: "look", server_name: "docs", input: { page: 1 } }]);
    blocks.push([{ type: "mcp_tool_result", tool_use_id: id, is_error: false, content }]);
  }
  const texts = [reply.text ?? []].flat();
  // For a schema that the API cannot enforce, the SDK forces a call of a tool named "json".
  const asCall = texts.length > 0 && body.tool_choice?.type !== "auto" && body.tools?.some((t) => t.name === "json");
  if (texts.length > 0 && !asCall) {
    blocks.push([{ type: "text", text: "" }, ...texts.map((text) => ({ type: "text_delta", text }))]);
  }
  const calls: typeof toolCalls = asCall ? [{ name: "json", args: texts.join("") }] : toolCalls;
  for (const call of calls) {
    const start = { type: "tool_use", id: call.id ?? `toolu_${++made}`, name: call.name, input: {} };
    blocks.push([start, { type: "input_json_delta", partial_json: argumentsOf(call) }]);
  }
  return blocks;
}

/** With `cache_control`, the longest earlier prompt that this one starts with is read, and the rest is written. */
function usageOf({ usage = [10, 5], usageParts = [0, 0] }: Reply, body: Body, cached: string[]): object {
  const [[input, output_tokens], [read, thinking_tokens]] = [usage, usageParts];
  const output = { output_tokens, output_tokens_details: { thinking_tokens } };
  if (!body.cache_control) return { input_tokens: input - read, cache_read_input_tokens: read, ...output };
  const prompt = [body.tools, body.system, ...body.messages].map((part) => JSON.stringify(part)).join();
  const hit = Math.max(0, ...cached.filter((earlier) => prompt.startsWith(earlier)).map(({ length }) => length));
  cached.push(prompt);
  return { input_tokens: 0, cache_read_input_tokens: hit, cache_creation_input_tokens: prompt.length - hit, ...output };
}
