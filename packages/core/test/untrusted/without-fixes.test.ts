// The random graphs are wide enough to find each way round the rule, once what closes it is taken away.
import { afterEach, expect, test, vi } from "vitest";
import * as capability from "../../src/capability/capability.ts";
import * as inert from "../../src/capability/inert.ts";
import { allNodes } from "../../src/graph/plan.ts";
import * as annotating from "../../src/graph/untrusted/annotate.ts";
import * as facts from "../../src/graph/untrusted/facts.ts";
import * as clearing from "../../src/scheduler/taint/clearing.ts";
import * as runtimeTaint from "../../src/scheduler/taint/runtime-taint.ts";
import { VisitTaint } from "../../src/visit/visit-taint.ts";
import type { Loose } from "../plain.ts";
import type { Setting } from "./random/graphs.ts";
import { checkSeed } from "./random/properties.ts";
import { removeRule } from "./remove-rule.ts";

const agent = await vi.importActual("../../../nodes/src/agent/untrusted.ts");

afterEach(() => void vi.restoreAllMocks());

/** `instead` is given the original function, and then its arguments. */
const replace = (owner: Loose, name: string, instead: (original: Loose, ...args: Loose[]) => unknown) => () => {
  const original = owner[name];
  vi.spyOn(owner, name).mockImplementation(function (this: unknown, ...args) {
    return instead(original.bind(this), ...args);
  });
};
const both =
  (...removals: (() => void)[]) =>
  () => {
    for (const remove of removals) remove();
  };

const noOwnSources = (prefix: string) =>
  replace(facts, "sourcesBeforeActing", (all, ...args) =>
    all(...args).filter((one: string) => !one.startsWith(prefix)),
  );
const noObjection = replace(VisitTaint.prototype, "objectionTo", () => undefined);
const noneEvident = (source: RegExp) =>
  replace(runtimeTaint, "evidentInInput", (all, ...args) =>
    source.test(String(all(...args))) ? undefined : all(...args),
  );
const notWriting = (data: string) =>
  replace(
    VisitTaint.prototype,
    "beforeWriting",
    (check, changes) => JSON.stringify(changes).includes(data) || check(changes),
  );
const notOutside = (name: string) =>
  replace(capability, "reachesOutside", (reaches, one) => !one.name.startsWith(name) && reaches(one));

/** The root forgets that a subgraph has marked this input. */
const unmarked = (key: string) =>
  replace(annotating, "annotate", (annotate, root, ...rest) => {
    const isChecked = annotate(root, ...rest);
    for (const { flow } of allNodes(root) as Loose[])
      if (flow?.untrusted && flow !== root.flow) delete flow.markedInputs;
    root.flow.markedInputs = root.flow.markedInputs.filter((one: string) => one !== key);
    return isChecked;
  });

/** With each, a seed that finds it in each setting that it bears on. */
const HOLES: [string, remove: () => void, seeds: { [setting in Setting]?: number }][] = [
  ["one node reads and acts", both(noOwnSources("tool:"), noObjection), { default: 0, strict: 6 }],
  ["a call with effects follows what its own visit took in", noObjection, { default: 0, strict: 7 }],
  ["a receive node acts", noOwnSources("topic:"), { strict: 6 }],
  ["a node acts on an error that it has caught", noOwnSources("tool:count"), { strict: 249 }],
  [
    "a node's own code acts on what its model was shown",
    replace(facts, "actsByItself", () => false),
    { default: 0, strict: 87 },
  ],
  ["an edit moves content", () => removeRule("edit"), { default: 175, strict: 1204 }],
  [
    "a thread brings content past the rules of seal",
    replace(runtimeTaint, "wouldBeRefused", (all, run, node) =>
      run.root.node.graph === "later" ? undefined : all(run, node),
    ),
    { default: 202, strict: 121 },
  ],
  ["the input has a file", noneEvident(/attachment/), { default: 201, strict: 16 }],
  ["the input has a tool's result", noneEvident(/history/), { default: 79, strict: 90 }],
  ["a node attaches a file", notWriting("data:"), { default: 112, strict: 203 }],
  [
    "an outsider describes a tool",
    both(
      replace(VisitTaint.prototype, "noteHanded", () => {}),
      replace(VisitTaint.prototype, "beforeModel", (check, model, { messages }) => check(model, { messages })),
    ),
    { default: 0, strict: 7 },
  ],
  ["a subgraph marks an input", unmarked("memo"), { strict: 60 }],
  ["a subgraph marks a map's item", unmarked("memos"), { strict: 59 }],
  ["a tool is remote", notOutside("search"), { default: 8, strict: 6 }],
  ["a model has effects", notOutside("coder"), { default: 29, strict: 4 }],
  [
    "a node is not safe to repeat",
    replace(facts, "isEffect", (isEffect, node, capabilitiesOf) =>
      isEffect({ ...node, contract: { ...node.contract, idempotency: "replay-safe" } }, capabilitiesOf),
    ),
    { default: 175, strict: 48 },
  ],
  ["a node attaches a URL", notWriting("https:"), { default: 201, strict: 438 }],
  [
    "an agent's tool attaches a URL",
    replace(agent, "withoutSteeredUrls", (_, result) => result),
    { default: 215, strict: 315 },
  ],
  ["any result counts as empty", replace(inert, "mayInstruct", () => false), { default: 8, strict: 18 }],
  ["a held effect has caught a failure", replace(clearing, "failureLines", () => []), { default: 202 }],
];

const leaks = (seed: number, setting: Setting) =>
  checkSeed(seed, setting).then(
    () => false,
    (error) => error.message.startsWith("A leak"),
  );

const CASES = HOLES.flatMap(([hole, remove, seeds]) =>
  Object.entries(seeds).map(([setting, seed]) => ({ hole, remove, seed, setting: setting as Setting })),
);

// A change to the generator moves the seeds. The search then goes on, and says which one to pin.
test.each(CASES)("$setting: $hole", async ({ remove, seed: pinned, setting }) => {
  remove();
  let seed = pinned;
  for (; !(await leaks(seed, setting)); seed++) {
    expect(seed - pinned, "the seeds that were tried in vain").toBeLessThan(3000);
    vi.clearAllMocks();
  }
  if (seed > pinned) console.log(`Pin the seed ${seed}.`);
  vi.restoreAllMocks();
  await checkSeed(seed, setting);
});
