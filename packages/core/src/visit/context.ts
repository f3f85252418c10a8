import type { Logger } from "pino";
import type { Capability } from "../capability/capability.ts";
import { forModel } from "../capability/model.ts";
import { describeSelector, type Selector, selectorKey } from "../capability/selector.ts";
import { PactError } from "../errors.ts";
import { isInFork } from "../graph/branches.ts";
import type { VisitCode } from "../graph/code.ts";
import type { UseOptions } from "../graph/context.ts";
import { CHECKPOINT, USE } from "../graph/context.ts";
import type { AnyContext } from "../graph/definition.ts";
import { derived, hasEffect } from "../graph/plan.ts";
import { VOUCHED } from "../graph/untrusted/vouch.ts";
import { checkOptions } from "../options.ts";
import { reviveError } from "../scheduler/transition.ts";
import type { Fields } from "../state/containers.ts";
import { detach, storedValues } from "../state/loan.ts";
import type { Schema } from "../state/schema.ts";
import { MAY_POSE_AS_USER, untrustedIn } from "../state/sources.ts";
import type { Made } from "../state/transforms.ts";
import type { Attempt } from "./attempt.ts";
import { CheckedArguments, callTool } from "./calls.ts";
import { modelReply } from "./model-reply.ts";
import { madeIn, noteReceived } from "./reads.ts";
import { SILENT } from "./silent-logger.ts";

export type Body = (state: Fields, context: AnyContext) => unknown;

/** What the author of a node such as an agent needs of a visit, and an application does not. */
export interface Visit {
  /** Tells a visit in a parallel branch from those beside it. Nothing outside of one. */
  readonly branch: string | undefined;
  /** Whether a question could be answered: the run has a journal, or an `onQuestion`. */
  readonly canAsk: boolean;
  /** For a key that the node reads. In a conversation that `knowsUsersWords`, no outsider has written a user's message. */
  trustIn(key: string): Record<"isFromOutside" | "isUntrusted" | "knowsUsersWords", boolean>;
  /** Says that the node has run a schema itself, so that a write or a call which would transform `value` again is refused. */
  noteParsed(schema: Schema, given: unknown, value: unknown): void;
  /** Wraps what a tool's schema has made, so that a call does not run it again. Only for a node that vouches `isCall`. */
  alreadyParsed(args: unknown): unknown;
}

/**
 * More about a visit than its context shows.
 *
 * @example
 * run: (_, context) => (visitOf(context).canAsk ? context.exit.ask() : context.exit.refuse()),
 */
export function visitOf(context: object): Visit {
  return VisitContext.visitOf(context);
}

const keyOf = derived(selectorKey);

/** The node's side. Most nodes use little of it, so each part is made only when it is asked for. */
export class VisitContext implements Omit<AnyContext, "failure"> {
  readonly state: Fields;
  readonly exit: AnyContext["exit"];
  readonly #attempt: Attempt;
  readonly #code: VisitCode;

  constructor(attempt: Attempt, code: VisitCode, state: Fields) {
    this.state = state;
    this.exit = code.exits;
    this.#attempt = attempt;
    this.#code = code;
    // A spread leaves out inherited getters, and an effect that is sent without its key can happen twice.
    if (hasEffect(attempt.site.node)) Object.defineProperties(this, OWN_GETTERS);
  }

  static visitOf(context: object): Visit {
    if (!(#attempt in context)) throw new TypeError("visitOf needs the context that the node was given, not a copy.");
    const attempt = context.#attempt;
    const { host, site } = attempt;
    return {
      branch: isInFork(site.node) ? JSON.stringify([host.runId, site.path]) : undefined,
      canAsk: host.isRecorded || host.listens === true,
      trustIn(key) {
        const sources = site.view.sourcesOf(key);
        return {
          isFromOutside: sources !== undefined,
          isUntrusted: untrustedIn(sources) !== undefined,
          knowsUsersWords: !sources?.includes(MAY_POSE_AS_USER),
        };
      },
      noteParsed: (schema, given, value) => noteReceived(attempt, schema, given, value),
      alreadyParsed(args) {
        if (context.#code.spec[VOUCHED]?.agent?.isCall) return new CheckedArguments(args);
        const remedy = "Give the tool its arguments as they are.";
        throw new PactError(
          "contract_invalid",
          `it used alreadyParsed without vouching for an agent's call. ${remedy}`,
        );
      },
    };
  }

  get signal(): AbortSignal {
    return this.#attempt.signal;
  }

  get runId(): string {
    return this.#attempt.host.runId;
  }

  get idempotencyKey(): string {
    return this.#attempt.host.idempotencyKeyOf(this.#attempt.site);
  }

  get sources(): readonly string[] {
    return [...(untrustedIn(this.#attempt.host.sourcesOf(this.#attempt.site)) ?? [])];
  }

  get failure(): PactError | undefined {
    const { caught } = this.#attempt.site;
    return caught && reviveError(caught);
  }

  get use(): AnyContext["use"] {
    return <Api>(selector: Selector<Api>, options?: UseOptions): Api => {
      checkOptions(options, USE);
      const capability = this.#choice(selector);
      if (capability === undefined) {
        throw new PactError(
          "capability_missing",
          `it used ${describeSelector(selector)}, but none was found. Ask \`chosen\` first.`,
        );
      }
      const attempt = this.#attempt;
      if (capability.kind === "model")
        return ((request: never) =>
          modelReply(attempt, capability, forModel(request), options?.verbatim === true)) as Api;
      const seen = (): Made[] => madeIn(this.#code, this.state, attempt);
      // The node and its tool must not share the Dates and bytes that the node was lent.
      const isLent = storedValues(this.state) !== this.state;
      return ((args: unknown) =>
        callTool(attempt, capability, isLent ? detach(args, false) : args, seen, options?.toolCallId)) as Api;
    };
  }

  get chosen(): AnyContext["chosen"] {
    return (selector) => {
      const chosen = this.#choice(selector);
      this.#attempt.taint.noteHanded(chosen);
      return chosen;
    };
  }

  get chosenFor(): AnyContext["chosenFor"] {
    const { host, site } = this.#attempt;
    const prefix = site.node.path.slice(0, site.node.path.length - site.node.name.length);
    return (sibling) => {
      const chosen = [...(host.bindings.get(prefix + sibling)?.values() ?? [])].filter((bound) => !!bound);
      for (const tool of chosen) this.#attempt.taint.noteHanded(tool);
      return chosen;
    };
  }

  get requestCheckpoint(): AnyContext["requestCheckpoint"] {
    return (request) => {
      const { reason, priority, evictMemory } = request ?? {};
      if (typeof reason !== "string" || (priority !== undefined && typeof priority !== "number")) {
        throw new TypeError("A checkpoint request needs a reason that is a string; its priority is a number.");
      }
      checkOptions(request, CHECKPOINT);
      if (this.#attempt.over) return;
      this.#attempt.checkpoints ??= [];
      this.#attempt.checkpoints.push({
        reason,
        ...(priority !== undefined && { priority }),
        ...(evictMemory !== undefined && { evictMemory }),
      });
    };
  }

  get emit(): AnyContext["emit"] {
    const attempt = this.#attempt;
    return (data) => {
      if (!attempt.over) attempt.host.emit?.({ type: "data", node: attempt.site.path, data });
    };
  }

  get log(): Logger {
    const { host, site } = this.#attempt;
    if (host.logger) return host.logger.child({ runId: host.runId, node: site.path });
    return SILENT;
  }

  #choice(selector: Selector): Capability | undefined {
    const { host, site } = this.#attempt;
    const bindings = host.bindings.get(site.node.path);
    const key = keyOf(selector);
    const bound = bindings?.get(key);
    if (bound || bindings?.has(key)) return bound;
    const remedy = "Add it to the contract's requiredCapabilities.";
    throw new PactError(
      "capability_undeclared",
      `it used ${describeSelector(selector)} without declaring it. ${remedy}`,
    );
  }
}

const OWN_GETTERS: PropertyDescriptorMap = Object.fromEntries(
  Object.entries(Object.getOwnPropertyDescriptors(VisitContext.prototype))
    .filter(([, { get }]) => get)
    .map(([name, getter]) => [name, { ...getter, enumerable: true }]),
);
