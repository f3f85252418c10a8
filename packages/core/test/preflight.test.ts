import { createRegistry, execute, memoryJournal, model, preflight, selectTool } from "pactgraph";
import { expect, test, vi } from "vitest";
import { asking, js, type Loose, line, step, thrownBy, toolNamed } from "./plain.ts";

const search = selectTool({ tags: ["search"], excludeTags: ["old"] });
const searcher = (name: string, spec = {}) => toolNamed(name, { tags: ["search"], ...spec });
const stating = (contract: object) => step({}, { contract });
const needing = (contract = {}, selector: object = search) =>
  stating({ requiredCapabilities: [selector], ...contract });
const holding = (...tools: Loose[]) => ({ registry: createRegistry(tools) });
const optional = { ...search, optional: true };
const online = searcher("online", { effects: ["network-egress"] });
const [missing, unsatisfied] = ["capability_missing", "capability_constraints_unsatisfied"];

test.each<[string, unknown, object, string[], boolean]>([
  ["no registry", needing(), {}, [missing], false],
  ["only an excluded match", needing(), holding(searcher("a", { tags: ["search", "old"] })), [missing], false],
  ["a tool where a model is needed", needing({}, model("a")), holding(searcher("a")), [missing], false],
  ["a match above the risk ceiling", needing({ maxRiskClass: "sessioned" }), holding(online), [unsatisfied], false],
  [
    "a match below the trust floor",
    needing({ requiredTrustClass: "builtin" }),
    holding(searcher("a")),
    [unsatisfied],
    false,
  ],
  [
    "a match at both bounds",
    needing({ requiredTrustClass: "workspace", maxRiskClass: "read-only" }),
    holding(searcher("a")),
    [],
    true,
  ],
  ["a trust floor and no match", needing({ requiredTrustClass: "workspace" }), {}, [missing, unsatisfied], false],
  ["a trust floor and no selector", stating({ requiredTrustClass: "workspace" }), {}, [unsatisfied], false],
  ["an optional selector and no match", needing({}, optional), {}, [missing], true],
  [
    "an optional selector and a risky match",
    needing({ maxRiskClass: "read-only" }, optional),
    holding(online),
    [unsatisfied],
    true,
  ],
  ["an effect under a replay-safe node", needing({}, optional), holding(online), ["contract_understated"], false],
  ["a required checkpoint and no journal", stating({ checkpointPolicy: "required" }), {}, ["journal_required"], false],
  ["a preferred checkpoint and no journal", stating({ checkpointPolicy: "preferred" }), {}, [], true],
  ["persisted recovery and no journal", stating({ recoverability: "persisted" }), {}, ["journal_required"], false],
  ["a question that nobody answers", asking({}), {}, ["journal_required"], false],
  ["a question and onQuestion", asking({}), { onQuestion: () => ({ value: true }) }, [], true],
  [
    "a journal in memory",
    stating({ recoverability: "persisted" }),
    { journal: memoryJournal() },
    ["journal_not_durable"],
    true,
  ],
])("preflight with %s", async (_, x, options, codes, ok) => {
  const run = vi.fn((_, { exit }) => exit.done());
  const sealed = line({}, { first: step({}, { run }), x });
  expect(preflight(sealed, options)).toMatchObject({
    ok,
    issues: codes.map((code) => ({ code, node: "x", blocking: !ok })),
  });
  const ending = await execute(sealed, {}, options).catch((error: unknown) => error);
  expect(ending).toMatchObject(ok ? { status: "completed" } : { code: "preflight_failed" });
  expect(run).toHaveBeenCalledTimes(ok ? 1 : 0);
});

test("the message says why each match was turned down", () => {
  const sealed = line({}, { x: needing({ maxRiskClass: "read-only", requiredTrustClass: "workspace" }) });
  const { issues } = js.preflight(sealed, holding(online, searcher("shady", { trustClass: "local-untrusted" })));
  expect(issues[0].message).toMatch(/tool:online.*network.*tool:shady.*local-untrusted/);
});

test.each([
  ["trust before risk", "any", {}, { trustClass: "builtin", effects: ["process-spawn"] }, "b"],
  ["risk before placement", "remote", { location: "remote" }, {}, "b"],
  ["placement before id", "remote", { effects: ["network-egress"] }, { location: "remote" }, "b"],
  ["a local one", "local", { location: "remote" }, { effects: ["network-egress"] }, "b"],
  ["one with a session", "sticky-session", {}, { session: "s" }, "b"],
  ["the first id among equals", "any", {}, {}, "a"],
])("placement prefers %s", async (_, preferredPlacement, a, b, winner) => {
  const contract = { requiredCapabilities: [search], preferredPlacement, idempotency: "single-shot" };
  const results: unknown[] = [];
  const x = step({}, { contract, run: async (_, c) => c.exit.done(void results.push(await c.use(search)(0))) });
  const tools = [searcher("a", a), searcher("b", b)];
  const candidates = winner === "a" ? ["tool:a", "tool:b"] : ["tool:b", "tool:a"];
  for (const options of [holding(...tools), holding(...tools.toReversed())]) {
    const { placements } = preflight(line({}, { x }), options);
    expect(placements).toEqual([{ node: "x", selected: `tool:${winner}`, candidates, reason: expect.any(String) }]);
    await execute(line({}, { x }), {}, options);
  }
  expect(results).toEqual([winner, winner]);
});

test.each([
  [/tool:a/, () => holding(searcher("a"), searcher("a"))],
  [/not a capability/, () => holding({ id: "tool:a", kind: "tool" })],
  [/"teleport"/, () => searcher("a", { effects: ["teleport"] })],
  [/"effect"/, () => searcher("a", { effect: ["network-egress"] })],
])("a bad capability is refused: %s", (message, make) => {
  expect(thrownBy(make).message).toMatch(message);
});
