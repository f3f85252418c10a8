// The checks that every client makes of its arguments, whether its runs are in a journal or on Temporal.
import type { Run } from "../../driver/options.ts";
import { programOf, type Sealed } from "../../graph/seal.ts";
import type { CancelRequest } from "../../lifecycle/phase.ts";
import { BY } from "../../limits.ts";
import { checkOptions, type Rules, rule } from "../../options.ts";
import type { Waiting } from "../../scheduler/status.ts";
import { DECISIONS, NEW_RUN } from "../../stored/run-rules.ts";
import { MESSAGE, type MessageFor } from "../../visit/messages.ts";
import type { Attending } from "../attend.ts";
import { checkRunId } from "../current-run.ts";
import type { AnswerOptions, BaseRuns, BaseStartOptions, CancelOptions, GoOnOptions } from "./runs-types.ts";

/** The calls of `BaseRuns`. Each is given arguments that have been checked, and its own copy of the options. */
export interface Backend<Start> {
  start(sealed: Sealed, input: unknown, options: Start): Promise<string>;
  execute(sealed: Sealed, input: unknown, options: Start & Attending): Promise<Run>;
  resume(sealed: Sealed, options: GoOnOptions): Promise<Run>;
  answer(sealed: Sealed, options: AnswerOptions): Promise<void>;
  send(sealed: Sealed, message: { runId: string } & MessageFor<unknown>): Promise<void>;
  cancel(runId: string, request: CancelRequest): Promise<void>;
  result(sealed: Sealed, runId: string, signal: AbortSignal | undefined): Promise<Run>;
  waiting(runId: string): Promise<Waiting[]>;
}

const { runId, signal, onQuestion, maxSteps, maxTokens, limits } = NEW_RUN;
const ofWorker = rule.unusable("A worker takes it.");
const OF_WORKER = { registry: ofWorker, logger: ofWorker, onEvent: ofWorker };
const ANSWER = { ...OF_WORKER, runId: rule.name, ...DECISIONS };
const RESUME = { ...ANSWER, signal, onQuestion, maxSteps, maxTokens };
const SEND = { runId: rule.name, ...MESSAGE };

/** `ownRules` are for the options of `start` that only this backend has. */
export function checkedRuns<Start extends BaseStartOptions>(
  backend: Backend<Start>,
  ownRules: Rules<Omit<Start, keyof BaseStartOptions>>,
): BaseRuns<Start> {
  const START = { ...OF_WORKER, runId, maxSteps, maxTokens, limits, delay: rule.any, ...ownRules };
  const EXECUTE = { ...START, signal, onQuestion };

  function checked<Options>(sealed: Sealed, given: Options | undefined, rules: object, ...required: string[]): Options {
    programOf(sealed);
    checkOptions(given as Record<string, unknown>, rules as Rules<Record<string, unknown>>, required);
    return { ...given } as Options;
  }

  const runs = {
    start: async (sealed: Sealed, input: unknown, given?: Start) =>
      backend.start(sealed, input, checked(sealed, given, START)),
    execute: async (sealed: Sealed, input: unknown, given?: Start & Attending) =>
      backend.execute(sealed, input, checked(sealed, given, EXECUTE)),
    resume: async (sealed: Sealed, given: GoOnOptions) =>
      backend.resume(sealed, checked(sealed, given, RESUME, "runId")),
    answer: async (sealed: Sealed, given: AnswerOptions) =>
      backend.answer(sealed, checked(sealed, given, ANSWER, "runId")),
    send: async (sealed: Sealed, given: { runId: string } & MessageFor<unknown>) =>
      backend.send(sealed, checked(sealed, given, SEND, "runId")),
    async cancel(id: string, given: CancelOptions = {}) {
      checkOptions(given, { final: rule.flag, by: BY });
      checkRunId(id);
      const { final = false, by } = given;
      return backend.cancel(id, { final, ...(by !== undefined && { by }) });
    },
    async result(sealed: Sealed, id: string, given?: { signal?: AbortSignal }) {
      checkRunId(id);
      return backend.result(sealed, id, checked(sealed, given, { signal }).signal);
    },
    async waiting(id: string) {
      checkRunId(id);
      return backend.waiting(id);
    },
  };
  return runs as BaseRuns<Start>;
}
