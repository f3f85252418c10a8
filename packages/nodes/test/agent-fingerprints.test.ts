import { model, seal, selectTool } from "pactgraph";
import { agent } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { type DeskSpec, spy, state } from "./support/desk.ts";

const read = spy("read");
const fetch = spy("fetch", { effects: ["network-egress"] });
const pay = spy("pay", { effects: ["external-state-change"] });

// Stored runs have fingerprints that begin so. If one changes, those runs no longer resume.
test.each<[string, Omit<DeskSpec, "tools"> & { tools: object[] }]>([
  ["e37b645ddc4fb666", { tools: [] }],
  ["f1ff3eed90132df1", { tools: [read, fetch] }],
  ["e382e8ddd95b6a61", { tools: [read, fetch, pay] }],
  ["33c252c12312639b", { tools: [pay, pay] }],
  ["1d575b709f89c536", { tools: [read, pay], approveAbove: "destructive" }],
  ["3dfc0fb0a50d8aeb", { tools: [read, fetch], approveAbove: "read-only" }],
  ["3929110e56c70b5b", { tools: [selectTool({ name: "any" })] }],
  ["7f9f251e7d6e3233", { tools: [selectTool({ tags: ["docs"] }), pay], maxRiskClass: "read-only" }],
  [
    "338a4eb46aac6711",
    {
      tools: [pay],
      system: "Be brief.",
      name: "desk",
      maxTurns: 3,
      timeoutMs: 500,
      retry: { attempts: 2 },
      requiredTrustClass: "workspace",
    },
  ],
  ["3e296a24d7e00608", { tools: [read, fetch, pay], afterUntrusted: "ask" }],
  ["63bfd1baa920ee81", { tools: [read, fetch, pay], afterUntrusted: "refuse" }],
  ["a6cab7a4c66d64ef", { tools: [read, { tool: fetch, acceptsUntrusted: true }, pay], afterUntrusted: "ask" }],
  ["c91aaae3ec922bf1", { tools: [read, fetch, pay], toolConcurrency: 2 }],
  ["aee6493189e6ac66", { tools: [{ tool: fetch, editable: ["path"], within: "1h" }, pay] }],
  ["2fdc84701521651f", { tools: [spy("search", { location: "remote" }), { tool: pay, approve: false }] }],
])("an agent keeps the fingerprint %s", (stored, spec) => {
  const { fingerprint } = seal(
    agent(state, { messages: "chat", model: model("brain"), ...(spec as DeskSpec & { tools: [] }) }),
  );
  expect(fingerprint.slice(0, stored.length)).toBe(stored);
});
