import {
  execute,
  graph,
  type KeyOptions,
  key,
  memoryJournal,
  type Node,
  PactError,
  type Run,
  type RunOptions,
  type State,
  seal,
} from "pactgraph";
import { definitionOf, KeyDefinition, reduceAll, resolveReferences } from "pactgraph/internal/library";
import { checkOptions, NEW_RUN } from "pactgraph/internal/visit";

/** What a node declares, on the keys of its own state. */
interface Declared {
  state: State;
  reads: readonly string[];
  outcomes: readonly string[];
}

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
  checkOptions(options, NEW_RUN);
  const { state, reads, outcomes } = declaredBy(node);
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
  const writes = written.map((name) => {
    const { reduce } = state[name] as unknown as KeyDefinition;
    if (reduce === undefined) return [name, run.envelope.get(name)?.value];
    // A graph or a fork may hand up several updates, which are given as one.
    const [value, ...more] = updates.get(name) ?? [];
    const folded = reduceAll(
      reduce,
      { sourcesOf: () => undefined, get: () => ({ value, origin: "system" }) },
      name,
      more,
    );
    return [name, (folded as { value: unknown }).value];
  });
  const outcome = outcomes.find((one) => endOf(one) === run.outcome) as Outcome;
  return { outcome, writes: Object.fromEntries(writes) };
}

/** Anything malformed is left for `seal` to report. */
function declaredBy(node: unknown): Declared {
  const definition = definitionOf(node);
  if (definition === undefined) return { state: {}, reads: [], outcomes: ["done"] };
  if (definition.type === "map") {
    const { as, over } = definition.spec;
    const each = declaredBy(definition.spec.each);
    const reads = [over, ...each.reads.filter((read) => read !== as && read !== `${as}?`)];
    return { state: { ...each.state, ...definition.state }, reads, outcomes: ["done"] };
  }
  if ("branches" in definition) {
    const branches = Object.values(definition.branches).map(declaredBy);
    return {
      state: Object.assign({}, ...branches.map(({ state }) => state)),
      reads: branches.flatMap(({ reads }) => reads),
      outcomes: definition.type === "race" ? Object.keys(definition.branches) : ["done"],
    };
  }
  const { state, spec } = definition;
  const references = (definition.type === "graph" ? definition.spec.input : definition.spec.reads) ?? [];
  const reads = resolveReferences(state, references, () => {}).map((use) => (use.optional ? `${use.key}?` : use.key));
  const expires = definition.type === "visit" && definition.waitMs !== undefined && definition.waits !== "sleep";
  return { state, reads, outcomes: [...(spec.outcomes ?? ["done"]), ...(expires ? ["expired"] : [])] };
}

/** The same key, but that its updates are recorded, and that a test may give its value whatever its `origins`. */
function observed(original: unknown, isRead: boolean, record: (update: unknown) => void): unknown {
  if (!(original instanceof KeyDefinition) || original.problems.length > 0) return original;
  const { schema, memoryClass, origins, initial, reduce } = original;
  const recording = (current: unknown, update: unknown): unknown => {
    record(structuredClone(update));
    return reduce?.(current, update);
  };
  return key(schema, {
    memoryClass,
    ...(origins && { origins: isRead ? [...origins, "input"] : origins }),
    ...(initial && { default: initial.value }),
    ...(reduce && { reduce: recording }),
  } as KeyOptions<unknown>);
}

function failureOf(run: Run): Error {
  if (run.status === "failed") return run.error;
  const doubt = run.status === "suspended" ? run.waiting.find((open) => open.kind === "in-doubt") : undefined;
  if (doubt) return new PactError(doubt.cause.code as PactError["code"], doubt.cause.message, { node: doubt.node });
  return new Error(`The node did not finish: its run is ${run.status}. To answer a question, pass onQuestion.`);
}
