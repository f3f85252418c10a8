import { model, seal, selectTool } from "pactgraph";
import { type AgentSpec, agent } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { spy, state } from "./support/desk.ts";

const read = spy("read");
const fetch = spy("fetch", { effects: ["network-egress"] });
const pay = spy("pay", { effects: ["external-state-change"] });

// Stored runs have fingerprints that begin so. If one changes, those runs no longer resume.
test.each<[string, Omit<AgentSpec, "messages" | "model">]>([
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
])("an agent keeps the fingerprint %s", (stored, spec) => {
  const { fingerprint } = seal(agent(state, { messages: "chat", model: model("brain"), ...spec }));
  expect(fingerprint.slice(0, stored.length)).toBe(stored);
});
