// The nodes that wait: for a person, for a time, or for a message.
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { Apply, Boundary, Duration, KeyRef, Node, State, Values } from "pactgraph";
import { PactError } from "pactgraph";
import { toMilliseconds, waitingNode } from "pactgraph/authoring";

type WaitBoundary<R, W, O> = Omit<Boundary<R, W, O>, "retry" | "timeoutMs">;
type OrExpired<O, Within> = [Within] extends [never] ? O : O | "expired";

/**
 * Declares a node that asks a person, and the only source of the origin `user`.
 * The run waits between `ask` and `apply`, so no code is entered twice.
 *
 * @example
 * const approve = human(state, {
 *   reads: ["amount"],
 *   outcomes: ["yes", "no"],
 *   within: "1d",
 *   ask: ({ amount }) => `Refund ${amount}?`,
 *   answer: z.boolean(),
 *   apply: (yes, { exit }) => (yes ? exit.yes() : exit.no()),
 * });
 * @throws `duration_invalid` for a `within` that is no duration. `seal` reports any other mistake.
 */
export function human<
  S extends State,
  Answer,
  R extends KeyRef<S> = never,
  W extends KeyRef<S> = never,
  O extends string = "done",
  Within extends Duration = never,
>(
  state: S,
  spec: WaitBoundary<R, W, O> & {
    ask: (state: Readonly<Values<S, R>>) => string;
    /** Stored with the question as its `data`, so that a screen need not parse the prompt. */
    data?: (state: Readonly<Values<S, R>>) => unknown;
    answer: Schema<unknown, Answer>;
    /** For an outcome, the effect, map or subgraph that it leads straight to. That one visit may then use untrusted content. */
    clears?: { readonly [K in NoInfer<O>]?: string };
    /** Adds the outcome "expired", which the node leaves by if no answer has come by then. It writes nothing. */
    within?: Within;
    apply: Apply<Answer, O, Values<S, R>, Values<S, W>>;
  },
): NoInfer<Node<Values<S, R>, Values<S, W>, OrExpired<O, Within>>> {
  const { within, ...rest } = { ...spec };
  return waitingNode("human", state, rest, millisecondsOf(within, "A question's `within`"));
}

/**
 * Declares a node that waits for a time. With a journal the run is suspended meanwhile, and holds no process.
 *
 * @example
 * const pause = sleep(state, { for: "3d" });
 * const untilDue = sleep(state, { reads: ["dueAt"], until: ({ dueAt }) => dueAt });
 * @throws `duration_invalid` for a `for` that is no duration, and unless exactly one of `for` and `until` is given.
 */
export function sleep<S extends State, R extends KeyRef<S> = never>(
  state: S,
  spec: { reads?: readonly R[] } & (
    | { for: Duration; until?: never }
    | { until: (state: Readonly<Values<S, R>>) => Date; for?: never }
  ),
): NoInfer<Node<Values<S, R>, Values<S, never>, "done">> {
  const { for: duration, ...rest } = { ...spec };
  if ((duration === undefined) === (rest.until === undefined)) {
    throw new PactError(
      "duration_invalid",
      "A sleep needs either `for`, a duration, or `until`, a function that gives a Date.",
    );
  }
  return waitingNode("sleep", state, rest, millisecondsOf(duration, "A sleep's `for`"));
}

/**
 * Declares a node that takes the oldest unread message of a topic, and waits if there is none.
 * What it writes has the origin `input`.
 *
 * @example
 * const delivery = receive(state, {
 *   topic: "delivered",
 *   payload: z.object({ by: z.string() }),
 *   within: "7d",
 *   writes: ["signedBy"],
 *   apply: ({ by }, { exit }) => exit.done({ signedBy: by }),
 * });
 * @throws `duration_invalid` for a `within` that is no duration. `seal` reports any other mistake.
 */
export function receive<
  S extends State,
  Payload,
  R extends KeyRef<S> = never,
  W extends KeyRef<S> = never,
  O extends string = "done",
  Within extends Duration = never,
  Topic extends string = string,
  Sent = unknown,
>(
  state: S,
  spec: WaitBoundary<R, W, O> & {
    topic: Topic;
    payload: Schema<Sent, Payload>;
    /** True if no outsider can shape these messages. Otherwise they are untrusted. */
    trustedPayload?: boolean;
    /** Adds the outcome "expired", which the node leaves by if nothing was sent by then. It writes nothing. */
    within?: Within;
    apply: Apply<Payload, O, Values<S, R>, Values<S, W>>;
  },
): NoInfer<Node<Values<S, R>, Values<S, W>, OrExpired<O, Within>, { topic: Topic; payload: Sent }>> {
  const { within, ...rest } = { ...spec };
  return waitingNode("receive", state, rest, millisecondsOf(within, "A receive node's `within`"));
}

function millisecondsOf(duration: Duration | undefined, option: string): number | undefined {
  return duration === undefined ? undefined : toMilliseconds(duration, option);
}
