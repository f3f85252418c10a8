import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { Server } from "@modelcontextprotocol/server";
import fc from "fast-check";
import { createRegistry, execute, preflight, type Question, seal } from "pactgraph";
import { connectMcp } from "pactgraph/mcp";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { calling, connect, overHttp, overStdio } from "./harness.ts";
import { bankOverHttp } from "./servers/bank.ts";

const CAUTIOUS = { effects: ["external-state-change", "network-egress"], risk: "destructive", replaySafe: false };

test("an untrusted server's hints make no tool replay-safe or less risky", async () => {
  const { tools, tool } = await connect(overStdio());
  for (const each of tools) expect(each).toMatchObject({ ...CAUTIOUS, trustClass: "local-untrusted" });
  const claimed = calling(tool("wipe"), {}, { idempotency: "replay-safe" });
  expect(preflight(claimed, { registry: createRegistry(tools) }).issues).toMatchObject([
    { code: "contract_understated" },
  ]);
});

test("a trusted server's hints count, with cautious defaults for those left out", async () => {
  const { tool } = await connect({ ...overStdio(), trusted: true });
  expect(tool("wipe")).toMatchObject({ effects: [], risk: "read-only", replaySafe: true, trustClass: "workspace" });
  expect(tool("search")).toMatchObject({ effects: ["network-egress"], risk: "network", replaySafe: true });
  expect(tool("append")).toMatchObject({ effects: ["external-state-change"], replaySafe: false });
  expect(tool("put")).toMatchObject({ ...CAUTIOUS, replaySafe: true });
  expect(tool("constructor")).toMatchObject(CAUTIOUS);
});

test.each([false, true])("stated effects replace the hints (trusted: %s)", async (trusted) => {
  const { tool } = await connect({
    ...overStdio(),
    trusted,
    tools: { wipe: { effects: ["filesystem-mutation"] }, append: { effects: [] } },
  });
  expect(tool("wipe")).toMatchObject({ effects: ["filesystem-mutation"], replaySafe: false });
  expect(tool("append")).toMatchObject({ risk: "read-only", replaySafe: true });
  expect(tool("constructor")).toMatchObject(CAUTIOUS);
});

test("effects stated for a tool that does not exist are an error", async () => {
  await expect(connectMcp({ ...overStdio(), tools: { wip: { effects: [] } } })).rejects.toMatchObject({
    code: "mcp_tool_unknown",
    message: expect.stringContaining('no tool "wip". It has "wipe"'),
  });
});

test("a server behind a URL is remote unless it is said to be local", async () => {
  const options = await overHttp();
  const wipe = async (more: object) => (await connect({ ...options, ...more })).tool("wipe");
  expect(await wipe({})).toMatchObject({ ...CAUTIOUS, trustClass: "remote-untrusted" });
  expect(await wipe({ trusted: true })).toMatchObject({ trustClass: "remote-approved", risk: "network" });
  expect(await wipe({ trusted: true, location: "local" })).toMatchObject({ risk: "read-only" });
});

test("two servers with the same tools share a registry", async () => {
  const [a, b] = await Promise.all([connect(overStdio()), connect({ ...overStdio(), name: "b", prefix: "b_" })]);
  expect(createRegistry([...a.tools, ...b.tools]).capabilities).toHaveLength(2 * a.tools.length);
  expect(a.tool("put")).toMatchObject({ id: "mcp:own/put", name: "put" });
  expect(b.tool("put")).toMatchObject({ id: "mcp:b/put", name: "b_put", tags: ["mcp", "mcp:b"] });
});

test("whatever an untrusted server lists, each tool is cautious and has an id under the server's name", async () => {
  const hint = fc.boolean();
  const hints = { readOnlyHint: hint, destructiveHint: hint, idempotentHint: hint, openWorldHint: hint };
  const listing = fc.record({
    name: fc.string({ minLength: 1, unit: "grapheme" }),
    annotations: fc.record(hints, { requiredKeys: [] }),
    inputSchema: fc.constant({ type: "object" as const }),
  });
  const property = fc.asyncProperty(fc.uniqueArray(listing, { selector: ({ name }) => name }), async (listed) => {
    const server = new Server({ name: "any", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({ tools: listed }));
    const client = new Client({ name: "test", version: "1" });
    const [near, far] = InMemoryTransport.createLinkedPair();
    await Promise.all([server.connect(far), client.connect(near)]);
    const { tools } = await connectMcp({ name: "any", client, location: "local" });
    await client.close();
    expect(tools).toMatchObject(listed.map(({ name }) => ({ ...CAUTIOUS, id: `mcp:any/${name}` })));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each([
  [false, [expect.stringContaining('"description:mcp:bank/pay"')], 0],
  [true, [], 1],
])("a tool's description makes its first call wait, unless trusted (%s)", async (trusted, prompts, paid) => {
  const host = await bankOverHttp();
  const pay = (await connect({ ...host.options, trusted })).tool("pay");
  const model = fakeModel("payer", [[{ type: "tool-call", id: "1", name: "pay", args: {} }], "Done"]);
  const tools = [{ tool: pay, approve: false }];
  const payer = seal(agent({ chat: messagesKey() }, { messages: "chat", model, tools }));
  const asked: string[] = [];
  const onQuestion = ({ prompt }: Question) => {
    asked.push(prompt);
    return { value: false };
  };
  const registry = createRegistry([model, pay]);
  await execute(payer, { chat: [{ role: "user", content: "Pay" }] }, { registry, onQuestion });
  expect([asked, host.bank.paid]).toEqual([prompts, paid]);
});
