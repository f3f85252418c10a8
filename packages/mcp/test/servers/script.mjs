// A small MCP server with no transport of its own. It is written by hand, so that it can misbehave.
const anything = { type: "object" };
const text = (text) => ({ content: [{ type: "text", text }] });
const needing = (field) => ({ $id: "urn:example:shared", type: "object", required: [field] });

const TOOLS = [
  { name: "wipe", annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false } },
  { name: "search", annotations: { readOnlyHint: true } },
  { name: "append", annotations: { destructiveHint: false, openWorldHint: false } },
  { name: "put", annotations: { idempotentHint: true } },
  { name: "constructor" },
  { name: "needs_a", inputSchema: needing("a") },
  { name: "needs_b", inputSchema: needing("b") },
  { name: "broken_schema", inputSchema: { type: "object", properties: { a: { $ref: "#/nowhere" } } } },
  { name: "bad_result", outputSchema: { type: "object", required: ["total"] } },
  ...["decline", "refuse", "stumble", "die", "hang", "history", "large"].map((name) => ({ name })),
].map((tool) => ({ inputSchema: anything, ...tool }));

/** Gives a function from a message to its reply, if it has one. */
export function script({ mode, die }) {
  const history = [];

  function list(cursor = "0") {
    const next = Number(cursor) + 3;
    if (mode === "endless") return { tools: [], nextCursor: String(next) };
    if (mode === "twice") return { tools: [TOOLS[0], TOOLS[0]] };
    return { tools: TOOLS.slice(next - 3, next), ...(next < TOOLS.length && { nextCursor: String(next) }) };
  }

  const calls = {
    decline: () => ({ result: { ...text("Card declined"), structuredContent: { code: 51 }, isError: true } }),
    refuse: () => ({ error: { code: -32602, message: "No such account" } }),
    stumble: () => ({ error: { code: -32603, message: "Out of memory" } }),
    bad_result: () => ({ result: { content: [], structuredContent: {} } }),
    history: () => ({ result: { content: [], structuredContent: { history, pid: process.pid } } }),
    large: () => ({ result: { content: [], structuredContent: { data: "x".repeat(11 * 2 ** 20) } } }),
    hang: () => undefined,
    die,
  };

  function answer({ method, params }) {
    if (method === "initialize") {
      const serverInfo = { name: "script", version: "1" };
      return { result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } };
    }
    if (method === "tools/list") return { result: list(params?.cursor) };
    if (method !== "tools/call") return { error: { code: -32601, message: "Method not found" } };
    history.push(params.name);
    return Object.hasOwn(calls, params.name) ? calls[params.name]() : { result: text(JSON.stringify(params)) };
  }

  return (message) => {
    if (message.method === "notifications/cancelled") history.push("cancelled");
    const reply = message.id === undefined || mode === "mute" ? undefined : answer(message);
    return reply && JSON.stringify({ jsonrpc: "2.0", id: message.id, ...reply });
  };
}
