import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Key, KeyOptions, Node, Run, RunOptions, State } from "pactgraph";
import { execute, graph, key, map, memoryJournal, PactError, node as plainNode, seal } from "pactgraph";
import { checkOptions, declarationOf } from "pactgraph/authoring";
import { RUN_OPTIONS } from "./run-options.ts";

/**
 * Runs one node under its contract, in a graph of its own. `writes` has only what the node wrote, so for a key with a
 * reducer it has the update. The options are those of `execute`.
 *
 * @example
 * const { outcome, writes } = await runNode(grade, { draft: "Tides turn." }, { registry: createRegistry([judge]) });
 * @throws What `seal` and `execute` throw, the node's own failure, and an `Error` if the node is left waiting.
 */
export async function runNode<Reads, Writes, Outcome extends string>(
  node: Node<Reads, Writes, Outcome>,
  values: NoInfer<Reads>,
  options: RunOptions = {},
): Promise<{ outcome: Outcome; writes: Writes }> {
  checkOptions(options, RUN_OPTIONS);
  const { state, reads, outcomes } = declarationOf(node);
  const updates = new Map<string, unknown[]>();
  const keys = Object.entries(state).map(([name, original]) => {
    const record = (update: unknown): void => void updates.set(name, [...(updates.get(name) ?? []), update]);
    return [name, observed(original, reads.includes(name) || reads.includes(`${name}?`), record)];
  });
  const endOf = (outcome: string): string => `ended:${outcome}`;
  const alone = graph(Object.fromEntries(keys) as State, {
    name: "runNode",
    input: reads,
    outcomes: outcomes.map(endOf) as ["ended"],
    nodes: { node: node as Node },
    start: "node",
    edges: { node: Object.fromEntries(outcomes.map((outcome) => [outcome, endOf(outcome) as "ended"])) },
  });
  const run = await execute(seal(alone), values as never, { ...options, journal: options.journal ?? memoryJournal() });
  if (run.status !== "completed") throw failureOf(run);

  const written = run.envelope.keys().filter((name) => run.envelope.get(name)?.writer !== undefined);
  const writes: [string, unknown][] = [];
  for (const name of written) {
    const given = updates.get(name);
    writes.push([name, given ? await asOneUpdate(state[name] as Key, given, options) : run.envelope.get(name)?.value]);
  }
  const outcome = outcomes.find((one) => endOf(one) === run.outcome) as Outcome;
  return { outcome, writes: Object.fromEntries(writes) as Writes };
}

/** The same key, but that its updates are recorded, and that a test may give its value whatever its `origins`. */
function observed(original: Key, isRead: boolean, record: (update: unknown) => void): Key {
  if (original?.options === undefined) return original;
  const { origins, reduce } = original.options;
  const recording = (current: unknown, update: unknown): unknown => {
    record(structuredClone(update));
    return reduce?.(current, update);
  };
  return key(original.schema, {
    ...original.options,
    ...(isRead && Array.isArray(origins) && { origins: [...origins, "input"] }),
    ...(typeof reduce === "function" && { reduce: recording }),
  } as KeyOptions<unknown>);
}

const ANYTHING: Key["schema"] = { "~standard": { version: 1, vendor: "pactgraph", validate: (value) => ({ value }) } };

/** A graph or a map may hand up several updates. A run folds them, so that the reducer gets the draft it expects. */
async function asOneUpdate(
  { options }: Key,
  [first, ...more]: readonly unknown[],
  { limits }: RunOptions,
): Promise<unknown> {
  if (more.length === 0) return first;
  const state = {
    more: key(ANYTHING as StandardSchemaV1<unknown[]>),
    update: key(ANYTHING),
    total: key(ANYTHING, { default: first, reduce: options.reduce } as KeyOptions<unknown>),
  };
  const each = plainNode(state, {
    reads: ["update"],
    writes: ["total"],
    run: ({ update }, { exit }) => exit.done({ total: update }),
  });
  const nodes = { fold: map(state, { each, as: "update", over: "more" }) };
  const folding = graph(state, { name: "fold", input: ["more"], nodes, start: "fold", edges: { fold: "done" } });
  const run = await execute(
    seal(folding),
    { more },
    { maxSteps: more.length + 1, limits: { ...limits, mapItems: more.length } },
  );
  if (run.status !== "completed") throw failureOf(run);
  return run.envelope.get("total")?.value;
}

function failureOf(run: Run): Error {
  if (run.status === "failed") return run.error;
  const doubt = run.status === "suspended" ? run.waiting.find((open) => open.kind === "in-doubt") : undefined;
  if (doubt) return new PactError(doubt.cause.code as PactError["code"], doubt.cause.message, { node: doubt.node });
  return new Error(`The node did not finish: its run is ${run.status}. To answer a question, pass onQuestion.`);
}
