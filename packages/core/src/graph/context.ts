import type { Logger } from "pino";
import type { Capability } from "../capability/capability.ts";
import type { Selector } from "../capability/selector.ts";
import type { PactError } from "../errors.ts";
import { type Rules, rule } from "../options.ts";
import type { Exit, Exits } from "./exit.ts";

/** Asks for a named position in the run, once the visit has committed. */
export interface CheckpointRequest {
  reason: string;
  /** Recorded for your own use. */
  priority?: number;
  /** Drops the ephemeral keys. */
  evictMemory?: boolean;
}

export interface UseOptions {
  /** Where a model asked for a tool's call: the model's id for it, which the call's events will carry. */
  toolCallId?: string;
  /** The node writes the model's text to the conversation as it came, so a chat may show it while it streams. */
  verbatim?: boolean;
}

export const USE: Rules<UseOptions> = { toolCallId: rule.string, verbatim: rule.flag };
export const CHECKPOINT: Rules<CheckpointRequest> = { reason: rule.any, priority: rule.any, evictMemory: rule.flag };

/** What a node is given for one visit. Unless the node has an effect, a spread keeps only `state` and `exit`. */
export interface Context<O extends string, R, W> {
  readonly state: Readonly<R>;
  readonly exit: Exits<O, W>;
  readonly signal: AbortSignal;
  /** The id of the run that this visit belongs to. */
  readonly runId: string;
  /** The same across retries and recovery of one visit, and different for every other visit. */
  readonly idempotencyKey: string;
  /** The capability that preflight chose for one of this node's `requiredCapabilities`. */
  readonly use: <Api>(selector: Selector<Api>, options?: UseOptions) => Api;
  /** Describes that choice. Nothing where an optional selector found no match. */
  readonly chosen: (selector: Selector) => Capability | undefined;
  /** Describes the choices for another node of the same graph, so that a model can be told what it may call. */
  readonly chosenFor: (sibling: string) => readonly Capability[];
  readonly requestCheckpoint: (request: CheckpointRequest) => void;
  /** Set on a visit reached through `onError`. */
  readonly failure?: PactError;
  /** The untrusted sources of what it reads and may call, and of its route. */
  readonly sources: readonly string[];
  /** Sends a `data` event to the run's listener. */
  readonly emit: (data: unknown) => void;
  readonly log: Logger;
}

/** Turns a result (a reply, an answer, a tool's result) into an outcome and writes. */
export type Apply<Result, O extends string, R, W> = (
  result: Result,
  context: Pick<Context<O, R, W>, "state" | "exit" | "requestCheckpoint">,
) => Exit;
