import fc from "fast-check";
import { execute, graph, key, seal, selectTool } from "pactgraph";
import { conditional } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { asking, type Loose, line, step, thrownBy, writing } from "./plain.ts";

const state = {
  draft: key(z.string()),
  approval: key(z.string(), { origins: ["user"] }),
  scratch: key(z.string(), { memoryClass: "ephemeral" }),
};
const gate = conditional(state, { outcomes: ["revise", "finish"], decide: () => "finish" });
const alone =
  (spec: object, graphSpec = {}) =>
  () =>
    line(state, { x: step(state, spec) }, graphSpec);
const stating = (contract: object) => alone({ contract });
const routing = (x: unknown) => () => line(state, { x: gate }, { edges: { x } });

test.each<[string, RegExp, () => unknown]>([
  ["contract_invalid", /node "x" has invalid sideEffectClass "wing-it"/, stating({ sideEffectClass: "wing-it" })],
  ["contract_invalid", /idempotency "maybe"/, stating({ idempotency: "maybe" })],
  ["contract_invalid", /"idempotence"/, stating({ idempotence: "unknown" })],
  ["contract_invalid", /names nothing/, stating({ requiredCapabilities: [selectTool({})] })],
  ["contract_invalid", /maxEntryBytes/, stating({ contextPolicy: { maxEntryBytes: -1 } })],
  ["contract_invalid", /declares no required capabilities/, alone({ kind: "tool" })],
  ["contract_invalid", /"human"/, alone({ kind: "human" })],
  ["contract_invalid", /"origin"/, alone({ origin: "user" })],
  [
    "contract_invalid",
    /"scratch"/,
    alone({ writes: ["scratch"], contract: { contextPolicy: { memoryClasses: ["task"] } } }),
  ],
  ["unknown_node", /did you mean "done"/i, routing({ revise: "x", finish: "dome" })],
  ["unknown_node", /did you mean "first"/i, () => line(state, { first: step(state) }, { start: "frist" })],
  ["unknown_node", /"constructor"/, alone({}, { edges: { x: "constructor" } })],
  ["unknown_node", /"ghost"/, alone({}, { visitCaps: { ghost: 1 } })],
  ["unknown_key", /did you mean "draft\??"/i, alone({ reads: ["drafts?"] })],
  ["unknown_key", /"nothing\.\*"/, alone({ writes: ["nothing.*"] })],
  ["unknown_key", /"toString"/, alone({}, { input: ["toString"] })],
  ["unknown_key", /"draft"/, () => line({}, { x: writing(state, { draft: "" }) })],
  ["unrouted_outcome", /"revise"/, routing({ finish: "done" })],
  ["unrouted_outcome", /did you mean "revise"/i, routing({ revize: "x", finish: "done" })],
  ["unrouted_outcome", /"x"/, alone({}, { edges: { x: [{ when: () => true, to: "done" }] } })],
  ["unrouted_outcome", /"x"/, alone({}, { edges: {} })],
  [
    "unreachable_node",
    /"y"/,
    () => line(state, { x: step(state), y: step(state) }, { edges: { x: "done", y: "done" } }),
  ],
  ["no_exit", /"x"/, alone({}, { edges: { x: "x" } })],
  [
    "read_before_write",
    /"draft".*first.*second/,
    () => line(state, { first: step(state), second: step(state, { reads: ["draft"] }) }),
  ],
  ["read_before_write", /outputs "draft"/, alone({ writes: ["draft?"] }, { output: ["draft"] })],
  ["read_before_write", /"scratch"/, alone({ reads: ["scratch"] }, { input: ["scratch"] })],
  ["origin_forbidden", /"approval".*/, alone({ kind: "stream", writes: ["approval?"] })],
  ["origin_forbidden", /"approval"/, alone({}, { input: ["approval"] })],
  ["retry_unsafe", /"x"/, alone({ retry: { attempts: 2 }, contract: { sideEffectClass: "external" } })],
])("seal reports %s: %s", (code, message, sealing) => {
  const error = thrownBy(sealing);
  expect(error.code).toBe("graph_invalid");
  expect(error.issues).toContainEqual(expect.objectContaining({ code, message: expect.stringMatching(message) }));
});

test("a slash in a node's name is refused", () => {
  expect(thrownBy(() => line(state, { "a/b": step(state) }))).toMatchObject({
    code: "graph_invalid",
    message: expect.stringContaining("a/b"),
  });
});

test("every issue is reported at once", () => {
  const { issues } = thrownBy(
    alone({ reads: ["draft", "typo"], writes: ["approval"], contract: { idempotency: "no" } }),
  );
  const codes = issues.map(({ code }: Loose) => code).toSorted();
  expect(codes).toEqual(["contract_invalid", "origin_forbidden", "read_before_write", "unknown_key"]);
});

test("a node cannot shed a key's origins by declaring a laxer state", () => {
  const lax = { approval: key(z.string()) };
  expect(thrownBy(() => line(state, { x: writing(lax, { approval: "yes" }) })).code).toBe("graph_invalid");
  expect(line(state, { x: asking(state, { approval: "yes" }) }).fingerprint).toEqual(expect.any(String));
});

test("a change to the definition does not reach a sealed graph", async () => {
  const [writes, edges] = [["draft"], { x: "done" }];
  const sealed = line(state, { x: writing(state, { draft: "" }, { writes }) }, { edges });
  writes.push("approval");
  edges.x = "x";
  expect(Object.isFrozen(sealed)).toBe(true);
  expect(await execute(sealed, {})).toMatchObject({ status: "completed", visits: { x: 1 } });
});

test("read_before_write names just the readers that some enumerated path reaches unwritten", () => {
  const SIZE = 5;
  const place = fc.nat(SIZE);
  const use = fc.constantFrom<string[]>([], ["draft"], ["draft?"]);
  const member = fc.record({
    reads: use,
    writes: use,
    left: place,
    right: place,
    onError: fc.option(place, { freq: 2 }),
  });
  const nameOf = (at: number) => (at === SIZE ? "done" : `n${at}`);

  const agrees = fc.property(
    fc.array(member, { minLength: SIZE, maxLength: SIZE }),
    use,
    use,
    (members, input, output) => {
      const expected = new Set<string>();
      const walk = (at: number, path: number[], written: boolean) => {
        const here = members[at];
        if (!written && (here?.reads ?? output).includes("draft")) expected.add(nameOf(at));
        if (!here || path.includes(at)) return;
        for (const to of [here.left, here.right]) walk(to, [...path, at], written || here.writes.includes("draft"));
        if (here.onError !== null) walk(here.onError, [...path, at], written);
      };
      walk(0, [], input.includes("draft"));

      const spec: Loose = { name: "random", input, output, start: "n0", nodes: {}, edges: {}, onError: {} };
      for (const [at, { reads, writes, left, right, onError }] of members.entries()) {
        spec.nodes[nameOf(at)] = step(state, { reads, writes, outcomes: ["left", "right"] });
        spec.edges[nameOf(at)] = { left: nameOf(left), right: nameOf(right) };
        if (onError !== null) spec.onError[nameOf(at)] = nameOf(onError);
      }
      let issues: Loose[] = [];
      try {
        seal(graph(state, spec));
      } catch (error) {
        issues = (error as Loose).issues;
      }
      const reported = issues.filter(({ code }) => code === "read_before_write").map(({ node }) => node || "done");
      expect(reported.toSorted()).toEqual([...expected].toSorted());
    },
  );
  fc.assert(agrees, { seed: 2, numRuns: 500 });
});
