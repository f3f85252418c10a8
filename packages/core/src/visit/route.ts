import { inOwnContext } from "../async-context.ts";
import { PactError } from "../errors.ts";
import type { GraphCode } from "../graph/code.ts";
import { derived, type NodePlan } from "../graph/plan.ts";
import { type Fields, holdsUnfreezable } from "../state/containers.ts";
import { pick, type View } from "../state/envelope.ts";
import { lendAll } from "../state/loan.ts";
import { distinct, type KeyUse } from "../state/reference.ts";
import { explain } from "../thrown.ts";
import { didYouMean, list, quote } from "../wording.ts";

/** A node that has finished, with the state of its graph after its writes. */
export interface RouteSite {
  readonly node: NodePlan;
  readonly path: string;
  readonly position: number;
  readonly outcome: string | undefined;
  readonly view: View;
}

/** What `await`, JSON and test matchers look for in any object. */
const PROBED = /^(then|toJSON|asymmetricMatch|nodeType|\$\$typeof|@@.*)$/;

const sightOf = derived(({ reads, writes }: NodePlan) => {
  const uses = distinct([...reads, ...writes]);
  return { uses, guard: guardOf(uses) };
});

/** The place of the first edge condition that holds, or of the closing target. */
export function chooseRoute(code: GraphCode, { node, path, position, outcome, view }: RouteSite): number {
  const conditions = code.conditions[position]?.[node.outcomes.indexOf(outcome as string)] ?? [];
  const { uses, guard } = sightOf(node);
  const values = pick(view, uses);
  try {
    const choice = inOwnContext(() =>
      conditions.findIndex((holds) => {
        const verdict = holds(new Proxy(lendAll(values, isCostly), guard));
        if (!(verdict instanceof Promise)) return verdict;
        verdict.catch(() => {});
        throw new TypeError("it returned a promise, but conditions must be synchronous");
      }),
    );
    return choice < 0 ? conditions.length : choice;
  } catch (cause) {
    const message = `An edge condition of node ${quote(path)} failed: ${explain(cause)}`;
    throw new PactError("condition_failed", message, { node: path, cause });
  }
}

/** A condition mostly looks at one key of several, so a long list is copied for it only if it does. */
function isCostly(value: unknown): boolean {
  return holdsUnfreezable(value) && !(value instanceof Date);
}

/** Values by which a route is decided elsewhere than on an edge. To read any other key throws. */
export function onlyInSight(values: Fields, node: NodePlan): Fields {
  return new Proxy(values, sightOf(node).guard);
}

/** Without a compiler, a key that is out of sight would read as absent, and the run would take the wrong route. */
function guardOf(uses: readonly KeyUse[]): ProxyHandler<Fields> {
  const keys = uses.map(({ key }) => key);
  function refuseUnseen(name: string | symbol): void {
    if (typeof name === "symbol" || keys.includes(name) || PROBED.test(name)) return;
    const remedy = didYouMean(name, keys) || " Add it to the node's reads.";
    throw new TypeError(`it read ${quote(name)}, but sees only its node's keys: ${list(keys)}.${remedy}`);
  }
  return {
    get(values, name) {
      const value = values[name as string];
      if (value === undefined) refuseUnseen(name);
      return value;
    },
    has(values, name) {
      if (!(name in values)) refuseUnseen(name);
      return name in values;
    },
    getOwnPropertyDescriptor(values, name) {
      if (!(name in values)) refuseUnseen(name);
      return Reflect.getOwnPropertyDescriptor(values, name);
    },
  };
}
