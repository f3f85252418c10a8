// One turn of the model.
import type { Capability, Message, ModelChunk, ModelRequest, Node, ToolCall } from "pactgraph";
import { node, PactError } from "pactgraph";
import { visitOf, vouch } from "pactgraph/authoring";
import { jsonFormOf, warnIfUndescribed } from "../json-form.ts";
import { jsonIn } from "../reply.ts";
import { mayRepeatEffect } from "./failure.ts";
import { type Loop, when } from "./loop.ts";
import { messagesProblem, withDistinctIds } from "./messages.ts";
import { availableTools, offerOf, whenRulesCanBeChecked } from "./offers.ts";
import type { Fields } from "./options.ts";
import { correctionOf, outputSchemaOf } from "./output.ts";
import { isQuoted } from "./quoted.ts";

/** `toolsAt` is the path from this node's graph to the nodes of the tools. */
export function think(loop: Loop, toolsAt: string): Node {
  const { state, messages, reads, model, handoffs, retry, exitsOnFailure, maxTurns } = loop;
  const schema = outputSchemaOf(loop);
  const together = loop.toolConcurrency > 1;
  const own = [...when(schema, "agent.rejected"), ...when(exitsOnFailure, "agent.turns")];
  const keys = [messages, ...reads, ...own].map((read) => read.replace(/\?$/, ""));
  const waiver = loop.modelAcceptsUntrusted && { acceptsUntrusted: { keys, route: true, results: true } };
  return node(state, {
    ...loop.timeout,
    ...(retry && { retry }),
    ...vouch({ agent: { isStated: loop.afterUntrusted !== undefined }, ignoresFailure: true }),
    kind: "stream",
    reads: [messages, ...reads, ...own],
    writes: [
      schema ? (`${messages}?` as const) : messages,
      ...own.map((name) => `${name}?` as const),
      ...when(together, "agent.calls?"),
    ] as `${keyof typeof state}?`[],
    outcomes: ["answered", "called", ...when(schema, "rejected")],
    contract: { requiredCapabilities: [model], ...waiver },
    warnings: () => (schema ? warnIfUndescribed(schema, "its output's schema") : []),
    run: async (values, context) => {
      const { use, chosenFor, exit } = context;
      const { [messages]: conversation, "agent.rejected": rejected = [], "agent.turns": turns, ...read } = values;
      if (exitsOnFailure && turns >= maxTurns) throw tooManyTurns(maxTurns);
      const counted = exitsOnFailure ? { "agent.turns": turns + 1 } : {};

      const toolsOf = (tool: string): readonly Capability[] => chosenFor(toolsAt + tool);
      await whenRulesCanBeChecked(loop, toolsOf);
      const available = availableTools(loop, toolsOf);
      const tools = [...Array.from(available, ([name, one]) => offerOf(name, one)), ...handoffs.map((to) => to.offer)];
      const request: ModelRequest = {
        ...(await promptOf(loop, conversation, Object.freeze(read), rejected)),
        ...(tools.length > 0 && { tools }),
        ...(schema && { outputSchema: jsonFormOf(schema) ?? {} }),
      };
      const { reply, calls } = await collect(use(model, { verbatim: true })(request));

      const correction = schema && calls.length === 0 && (await correctionOf(reply, schema));
      if (correction) return exit.rejected({ ...counted, "agent.rejected": [...rejected, reply, correction] });
      const writes = { ...counted, ...(rejected.length > 0 && { "agent.rejected": [] }) };
      // A provider that is held to a schema may write such JSON beside its calls too.
      if (schema && (calls.length === 0 || jsonIn(reply.content))) reply.shown = false;
      if (calls.length === 0) return exit.answered({ ...writes, [messages]: [reply] });
      const toolCalls = withDistinctIds(calls, conversation, visitOf(context).branch);
      return exit.called({
        ...writes,
        [messages]: [{ ...reply, toolCalls }],
        ...(together && {
          "agent.calls": toolCalls.map((call) => {
            const found = available.get(call.name);
            return {
              ...call,
              ...(mayRepeatEffect(call, conversation) && { mayRepeat: true }),
              ...(found && isQuoted(loop, call, found, conversation, context) && { isQuoted: true }),
            };
          }),
        }),
      });
    },
  });
}

async function promptOf(
  loop: Loop,
  conversation: readonly Message[],
  read: Fields,
  rejected: readonly Message[],
): Promise<ModelRequest> {
  const system = typeof loop.system === "function" ? loop.system(read) : (loop.system ?? "");
  if (typeof system !== "string") throw new TypeError("`system` must return a string");
  const chosen = loop.prepare ? await loop.prepare(conversation, read) : conversation;
  const problem = chosen !== conversation && messagesProblem(chosen);
  if (problem) throw new TypeError(`\`prepare\` must return the messages to send: ${problem}`);
  return { ...(system && { system }), messages: rejected.length > 0 ? [...chosen, ...rejected] : chosen };
}

async function collect(chunks: AsyncIterable<ModelChunk>): Promise<{ reply: Message; calls: ToolCall[] }> {
  let content = "";
  let providerData: unknown;
  const calls: ToolCall[] = [];
  for await (const chunk of chunks) {
    if (chunk.type === "text") content += chunk.text;
    else if (chunk.type === "tool-call") calls.push(chunk);
    else if (chunk.type === "provider-data") providerData = chunk.data;
  }
  return { reply: { role: "assistant", content, ...(providerData !== undefined && { providerData }) }, calls };
}

function tooManyTurns(cap: number): PactError {
  const message = `the model has given the ${cap} replies that maxTurns allows.`;
  return new PactError("visit_cap_exceeded", message, { details: { cap, retryable: false } });
}
