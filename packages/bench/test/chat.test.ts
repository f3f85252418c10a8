import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { deflateSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { generate } from "../sides/chat/generate.ts";
import { modelServer } from "../sides/chat/model-server.ts";
import type { ChatMessage } from "../sides/chat/recording.ts";
import { loadScript, scriptOf, turnsOf } from "../sides/chat/script.ts";
import { MOST_REPLIES } from "../sides/chat/side.ts";
import { toolsOf } from "../sides/chat/tools.ts";

test("the generated conversations are the same every time", () => {
  expect(JSON.stringify(generate())).toBe(JSON.stringify(generate()));
});

test("they have the proportions of the recorded ones, within a tenth", () => {
  const { system, conversations } = generate();
  const messages = conversations.flat();
  const of = (role: string) => messages.filter((message) => message.role === role);
  const meanLength = (texts: unknown[]) => texts.join("").length / texts.length;
  const contents = (role: string) =>
    of(role)
      .map(({ content }) => content)
      .filter((content) => content !== null);
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls);
  const json = conversations.map((conversation) => JSON.stringify(conversation));
  const deflated = json.reduce((sum, text) => sum + deflateSync(text).length, 0);

  const proportions: [what: string, generated: number, recorded: number][] = [
    ["conversations", conversations.length, 200],
    ["turns", of("user").length, 1341],
    ["replies", of("assistant").length, 2505],
    ["calls", calls.length, 1164],
    ["system prompt", system.length, 6155],
    ["question", meanLength(contents("user")), 100],
    ["reply", meanLength(contents("assistant")), 309],
    ["arguments", meanLength(calls.map((call) => call.function.arguments)), 101],
    ["result", meanLength(contents("tool")), 640],
  ];
  expect(proportions.filter(([, generated, recorded]) => Math.abs(generated / recorded - 1) > 0.1)).toEqual([]);
  // The recorded ones deflate to 23%.
  expect(deflated / json.join("").length).toBeGreaterThan(0.23);
});

test("they call 14 tools, seven with effects, whose schemas take every call whole", async () => {
  const script = loadScript();
  const tools = new Map(toolsOf(script).map((tool) => [tool.name, tool]));
  expect([tools.size, [...tools.values()].filter(({ hasEffects }) => hasEffects).length]).toEqual([14, 7]);
  const entries = script.conversations.flat();
  for (const [place, entry] of entries.entries()) {
    if (entry.kind !== "call") continue;
    const tool = tools.get(entry.name);
    expect(tool?.input.parse(entry.args)).toEqual(entry.args);
    expect(entries[place + 1]).toEqual({ kind: "result", id: entry.id, text: await tool?.call(entry.args) });
  }
  const calls = script.conversations.flatMap(turnsOf).map((turn) => turn.filter(({ kind }) => kind === "call").length);
  expect(Math.max(...calls)).toBeLessThan(MOST_REPLIES);
});

const user = (content: string): ChatMessage => ({ role: "user", content });
const said = (content: string): ChatMessage => ({ role: "assistant", content });
const calling = (id: string, args: object): ChatMessage => ({
  role: "assistant",
  tool_calls: [{ id, function: { name: "get_order", arguments: JSON.stringify(args) } }],
});
const result = (tool_call_id: string, content: string): ChatMessage => ({ role: "tool", tool_call_id, content });

const lookUp = [user("Where is it?"), calling("a", { order: 7 }), result("a", "Cork")];
const script = scriptOf({
  system: "Help.",
  conversations: [[...lookUp, said("It is in Cork."), user("Thanks.")], lookUp],
});

test("a recording is made to end with a reply, and no two calls share an id", () => {
  expect(script.conversations.map((entries) => entries.at(-1))).toEqual([
    { kind: "assistant", text: "It is in Cork." },
    { kind: "assistant", text: "That is done." },
  ]);
  expect(new Set(script.conversations.flat().flatMap((entry) => ("id" in entry ? entry.id : []))).size).toBe(2);
});

async function ask(messages: ChatMessage[], tools = [{}]) {
  const server = modelServer(script, () => {}).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/chat/completions`;
  const response = await fetch(url, { method: "POST", body: JSON.stringify({ messages, tools }) });
  return { status: response.status, body: await response.text() };
}

const [id = ""] = script.conversations.flat().flatMap((entry) => (entry.kind === "call" ? entry.id : []));
const system: ChatMessage = { role: "system", content: "Help." };
const [question, call, answer] = [user("#0 Where is it?"), calling(id, { order: 7, call: 0 }), result(id, "Cork")];

test("the server replays the next reply word by word", async () => {
  const { status, body } = await ask([system, question, call, answer]);
  expect(status).toBe(200);
  expect([...body.matchAll(/"content":"(.*?)"/g)].map(([, word]) => word)).toEqual(["", "It", " is", " in", " Cork."]);
});

test.each([
  ["another system prompt", [{ ...system, content: "Hinder." }, question], "system prompt differs"],
  ["an unknown conversation", [system, user("#9 Where is it?")], "differs at entry 0"],
  ["other arguments", [system, question, calling(id, { order: 8, call: 0 }), answer], "differs at entry 1"],
  ["a lost call", [system, question, answer], "differs at entry 1"],
  ["another result", [system, question, call, result(id, "Faro")], "differs at entry 2"],
  ["a lost result", [system, question, call], "No reply follows"],
])("the server refuses %s", async (_, messages, reason) => {
  expect(await ask(messages)).toEqual({ status: 400, body: expect.stringContaining(reason) });
});

test("the server refuses a request without the tools", async () => {
  expect(await ask([system, question], [])).toEqual({ status: 400, body: expect.stringContaining("tools differ") });
});
