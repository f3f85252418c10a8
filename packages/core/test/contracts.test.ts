import { defaultContract, defineModel, key, resolveNodeContract, selectTool } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { js, step, toolNamed } from "./plain.ts";

const contractOf = (capability: unknown) =>
  js.resolveNodeContract(js.tool({}, { capability, args: () => 0, apply: (_, { exit }) => exit.done() }));

test.each([
  ["terminal", "none", "replay-safe"],
  ["conditional", "none", "replay-safe"],
  ["observation", "none", "replay-safe"],
  ["system", "none", "replay-safe"],
  ["stream", "context", "replay-safe"],
  ["human", "human", "single-shot"],
  ["tool", "external", "unknown"],
] as const)("a %s node defaults to %s and %s", (kind, sideEffectClass, idempotency) => {
  const rest = {
    preferredPlacement: "any",
    checkpointPolicy: "none",
    recoverability: "none",
    requiredCapabilities: [],
  };
  expect(defaultContract(kind)).toMatchObject({ sideEffectClass, idempotency, ...rest });
});

test.each([
  [[], "none", "replay-safe", "read-only"],
  [["context-insertion"], "context", "replay-safe", "read-only"],
  [["session-creation"], "external", "single-shot", "sessioned"],
  [["network-egress"], "external", "single-shot", "network"],
  [["process-spawn"], "local", "single-shot", "execute"],
  [["credential-use"], "external", "single-shot", "credentialed"],
  [["network-egress", "credential-use"], "external", "single-shot", "exfiltration-sensitive"],
  [["filesystem-mutation"], "external", "single-shot", "destructive"],
  [["external-state-change"], "external", "single-shot", "destructive"],
  [["process-spawn", "session-creation", "context-insertion"], "external", "single-shot", "execute"],
])("a tool with the effects %j is %s, %s and %s", (effects, sideEffectClass, idempotency, maxRiskClass) => {
  const pinned = { sideEffectClass, maxRiskClass, requiredCapabilities: [{ id: "tool:t" }] };
  expect(contractOf(toolNamed("t", { effects }))).toMatchObject({ ...pinned, idempotency });
  expect(contractOf(toolNamed("t", { effects, idempotent: true }))).toMatchObject({
    ...pinned,
    idempotency: "replay-safe",
  });
});

test("a tool node with only a selector assumes the worst", () => {
  expect(contractOf(selectTool({ tags: ["search"] }))).toMatchObject({
    sideEffectClass: "external",
    idempotency: "unknown",
  });
});

test.each([
  [[], "network"],
  [["process-spawn"], "execute"],
])("a remote tool with the effects %j has the risk %s", (effects, risk) => {
  expect(toolNamed("t", { effects, location: "remote" }).risk).toBe(risk);
});

test("a model's effects set only its risk", () => {
  const defined = defineModel({ name: "m", effects: ["credential-use"], async *stream() {} });
  expect(defined).toMatchObject({ id: "model:m", risk: "credentialed", replaySafe: true });
});

test.each([
  [{ sideEffectClass: "local" }, "unknown"],
  [{ sideEffectClass: "external" }, "unknown"],
  [{ sideEffectClass: "context" }, "replay-safe"],
  [{ sideEffectClass: "external", idempotency: "replay-safe" }, "replay-safe"],
])("a node that states %j is %s", (contract, idempotency) => {
  expect(resolveNodeContract(step({}, { contract })).idempotency).toBe(idempotency);
});

test("reads and writes become the context policy's key lists", () => {
  const state = { a: key(z.string()), b: key(z.string()) };
  const stated = step(state, { reads: ["a"], writes: ["b"], contract: { contextPolicy: { maxEntryBytes: 9 } } });
  expect(resolveNodeContract(stated).contextPolicy).toEqual({ readKeys: ["a"], writeKeys: ["b"], maxEntryBytes: 9 });
});
