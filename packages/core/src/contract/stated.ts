// Code that awaits something usually reaches outside the run, so no default may call it safe to repeat.
import type { Selector } from "../capability/selector.ts";
import { PactError } from "../errors.ts";
import type { ContractSpec, NodeContract, NodeKind } from "./contract.ts";

export const STATE_A_CONTRACT =
  "Add `contract: PURE` if it changes nothing outside the run, `contract: IDEMPOTENT` if its effect is safe to repeat, or else `contract: SINGLE_SHOT`.";

export const KEEP_SYNCHRONOUS = "Make it synchronous, and move what it awaits to a node with a contract.";

/** What `isStated` accepts, or a synchronous `run`. The compiler reports the last member, so that one is a message. */
export type StatedOrSynchronous<Exit> =
  | { kind: NodeKind }
  | { contract: Pick<NodeContract, "sideEffectClass"> }
  | { contract: Pick<NodeContract, "idempotency"> }
  | { contract: { requiredCapabilities: readonly Selector[] } }
  | { run: (state: never, context: never) => Exit }
  | { "An async run needs a contract. Add contract: PURE, contract: IDEMPOTENT or contract: SINGLE_SHOT": never };

export function isStated({ kind, contract }: { kind?: NodeKind; contract?: ContractSpec }): boolean {
  return Boolean(kind ?? contract?.sideEffectClass ?? contract?.idempotency ?? contract?.requiredCapabilities?.length);
}

export function isAsync(callback: unknown): boolean {
  return Object.prototype.toString.call(callback) === "[object AsyncFunction]";
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}

/** Its work may be under way, so it ends the run: a retry or an error route could repeat it, and an undo overtake it. */
export class UnannouncedPromise extends PactError {
  constructor(promise: PromiseLike<unknown>, callback: string, remedy: string) {
    super("contract_invalid", `its \`${callback}\` returned a promise, whose work may still be under way. ${remedy}`);
    // Nobody waits for it, so its rejection would end the process.
    Promise.resolve(promise).catch(() => {});
  }
}

/** What a callback returned that no contract can cover, such as `apply`. Throws if that is a promise. */
export function notPromised<Result>(callback: string, returned: Result): Result {
  if (isThenable(returned)) throw new UnannouncedPromise(returned, callback, KEEP_SYNCHRONOUS);
  return returned;
}

/**
 * Wraps a callback that a builder is given, and that no contract covers. If it returns a promise, the run fails.
 *
 * @example
 * const decide = synchronous("A switch node", "decide", spec.decide);
 * @throws `contract_invalid` if the callback is missing or async.
 */
export function synchronous<Args extends unknown[], Result>(
  subject: string,
  name: string,
  callback: (...args: Args) => Result,
): (...args: Args) => Result {
  if (typeof callback !== "function") throw new PactError("contract_invalid", `${subject} needs a ${name} function.`);
  if (isAsync(callback))
    throw new PactError("contract_invalid", `${subject} has an async \`${name}\`. ${KEEP_SYNCHRONOUS}`);
  return (...args) => notPromised(name, callback(...args));
}
