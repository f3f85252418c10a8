// Each rule is needed. For each there is a graph that seal refuses, and that leaks once that one rule is taken away.
import { createRegistry, edit, execute, map, memoryJournal, PURE, parallel, race, resume, send } from "pactgraph";
import { receive, sleep } from "pactgraph/nodes";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import type { Rule } from "../../src/graph/untrusted/rules.ts";
import {
  approve,
  calling,
  chain,
  checked,
  choose,
  copy,
  echo,
  effect,
  issuesOf,
  type Loose,
  lookup,
  reading,
  set,
  state,
  step,
} from "./parts.ts";
import { removeRule } from "./remove-rule.ts";

afterEach(() => void vi.restoreAllMocks());

let email = "";
const page = lookup("page", { call: () => email });
const fork = { yes: "x", no: "y" };
const hook = receive(state, {
  topic: "hook",
  trustedPayload: true,
  payload: z.string(),
  writes: ["a"],
  apply: (a, { exit }) => exit.done({ a }),
});
const picky = step({
  reads: ["email"],
  contract: PURE,
  run: (values, { exit }) => (values.email === "yes" ? exit.done() : Promise.reject(new Error("no"))),
});
const making = (to: string, make: (email: string) => unknown) =>
  step({ reads: ["email"], writes: [to], run: (values, { exit }) => exit.done({ [to]: make(values.email) }) });
const onlyIfYes = (x: Loose) =>
  chain({ sort: choose(), x }, { input: ["email"], edges: { sort: { yes: "x", no: "done" } } });
const each = (node: Loose) => map(state, { over: "list", as: "item", each: node } as Loose);
const choke = edit(({ text }: { text: string }) => void JSON.parse(text === "yes" ? "0" : ""));
const ANY_ROUTE = { acceptsUntrusted: { route: true } };

type Leak = (pay: (reads?: string[], contract?: object) => Loose) => [nodes: Record<string, Loose>, spec?: object];

/** The others belong to the rules against nagging, and `nagging.test.ts` has what those must not let through. */
type Spreading = Exclude<Rule, "choice" | "cleared" | "result" | "error">;

const LEAKS: Record<Spreading, Leak> = {
  input: (pay) => [{ pay: pay(["email"]) }],
  call: (pay) => [{ get: calling(page, "a"), pay: pay(["a"]) }],
  read: (pay) => [{ x: copy("email", "a"), pay: pay(["a"]) }],
  write: (pay) => [{ x: copy("email", "a"), pay: pay(["a"]) }],
  shown: (pay) => {
    const retype = {
      outcomes: ["done"],
      writes: ["a"],
      answer: z.string(),
      apply: (a: string, { exit }: Loose) => exit.done({ a }),
    };
    return [{ ask: approve({ done: "first" }, retype), first: effect(["email"]), pay: pay(["a"]) }];
  },
  route: (pay) => [{ sort: choose(), x: set("a", "x"), y: pay(["a"], ANY_ROUTE) }, { edges: { sort: fork } }],
  keep: (pay) => [{ x: making("log", (text) => [text]), y: set("log", ["y"]), pay: pay(["log"]) }],
  edit: (pay) => {
    const move = step({
      writes: ["box", "list"],
      run(_, { exit }) {
        const list: string[] = [];
        return exit.done({ box: edit(({ text }: { text: string }) => void list.push(text)), list });
      },
    });
    return [{ x: making("box", (text) => ({ text })), move, pay: pay(["list"]) }];
  },
  model: (pay) => [{ get: calling(page, "a"), read: reading("a", "b"), pay: pay(["b"]) }, { untrusted: undefined }],
  build: (pay) => [
    { x: making("box", (text) => ({ text })), y: set("box", choke), pay: pay() },
    { onError: { y: "done" } },
  ],
  evict: (pay) => {
    const tidy = step({
      reads: ["email"],
      run: (values, { requestCheckpoint, exit }) =>
        exit.done(requestCheckpoint({ reason: "tidy", evictMemory: values.email === "yes" })),
    });
    return [{ x: set("scratch", "x"), tidy, pay: pay(["scratch"]) }];
  },
  outcome: (pay) => [{ sort: choose(), x: pay(), y: step({}) }, { edges: { sort: fork } }],
  condition: (pay) => [
    { x: copy("email", "a"), pay: pay() },
    { edges: { x: [{ when: ({ a }: Loose) => a === "yes", to: "pay" }, "done"] } },
  ],
  failure: (pay) => [{ inner: chain({ picky, pay: pay() }, { input: ["email"] }) }, { onError: { inner: "done" } }],
  list: (pay) => [{ x: making("list", (text) => [...text]), all: each(pay()) }],
  item: (pay) => [{ x: making("list", (text) => [text]), all: each(pay(["item"], ANY_ROUTE)) }],
  winner: (pay) => [
    { first: race({ x: picky, y: sleep(state, { for: 0 }) }), x: pay(), y: step({}) },
    { edges: { first: { x: "x", y: "y" } } },
  ],
  close: (pay) => {
    const y = step({ writes: ["fussy", "a"], run: (_, { exit }) => exit.done({ fussy: "y", a: "x" }) });
    const inner = chain({ y }, { input: ["fussy"], output: ["a"], onError: { y: "done" } });
    return [{ x: copy("email", "fussy"), inner, pay: pay(["a"]) }];
  },
  thread: (pay) => [{ pay: pay(["kept"]), x: copy("email", "kept") }],
  sibling: (pay) => [{ both: parallel({ picky, pay: pay() }, { concurrency: 1 }) }, { onError: { both: "done" } }],
  mailbox: (pay) => [{ pause: hook, inner: onlyIfYes(hook), hook, pay: pay(["a"]) }],
  undo: (pay) => [{ hold: step({}), picky }, { undo: { hold: pay() } }],
};

async function effectsOf(leak: Leak, given: string): Promise<unknown[]> {
  const made: unknown[] = [];
  const sealed = checked(...leak((reads = [], contract) => effect(reads, made, contract)));
  const options = {
    journal: memoryJournal(),
    registry: createRegistry([page, echo]),
    onQuestion: ({ prompt }: Loose) => ({ value: prompt }),
  };
  email = given;
  for (const runId of ["first", "second"]) {
    const { status } = await execute(sealed, { email }, { ...options, runId, thread: "t" });
    if (status !== "suspended") continue;
    for (const payload of ["1", "2", "3"])
      await send(sealed, { journal: options.journal, runId, topic: "hook", payload });
    await resume(sealed, { ...options, runId });
  }
  return made;
}

test.each(Object.entries(LEAKS) as [Rule, Leak][])("without the rule %s, a graph leaks", async (rule, leak) => {
  const issues = issuesOf(() => checked(...leak((reads = [], contract) => effect(reads, [], contract))));
  expect(issues.map(({ code }) => code)).toEqual(["untrusted_flow"]);
  removeRule(rule);
  expect(await effectsOf(leak, "yes")).not.toEqual(await effectsOf(leak, "no"));
});
