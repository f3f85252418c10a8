// Every call of a tool or model is a `Call`, for its checks, its limits, its key and its events.

import type { Awaitable } from "../awaitable.ts";
import { bodyOf, type CallOptions, type Capability, type ModelBody, type ToolBody } from "../capability/capability.ts";
import type { ModelChunk, ModelRequest, Usage } from "../capability/model.ts";
import { takeSlot } from "../capability/registry.ts";
import { blame, DefiniteError } from "../errors.ts";
import { changesOutside } from "../graph/plan.ts";
import { callKey } from "../journal/keys.ts";
import { limitExceeded, type RunLimits } from "../limits.ts";
import { inspect } from "../platform.ts";
import { adopt } from "../state/adopt.ts";
import { byteSize } from "../state/measure.ts";
import { checkSchema } from "../state/schema.ts";
import { findRepeat, type Made } from "../state/transforms.ts";
import { quote } from "../wording.ts";
import type { Attempt, AttemptCall } from "./attempt.ts";
import { emitStart, type Wrapper } from "./events.ts";
import { withLazyFields } from "./lazy-fields.ts";
import { noteReceived } from "./reads.ts";

let callsAnnounced = 0;

export class Call implements AttemptCall {
  readonly capability: Capability;
  readonly number: number;
  readonly options: CallOptions;
  id = 0;
  usage: Usage | undefined = undefined;
  result: unknown = undefined;
  /** Called if the try ends while the call is under way. */
  onAbandon: (() => void) | undefined = undefined;
  #reply: AsyncIterator<ModelChunk> | undefined;
  #failure: { thrown: unknown } | undefined;
  #freeSlot: (() => void) | undefined;
  #isEffect = false;
  #open = false;
  #wrapper: Wrapper | undefined;
  readonly #attempt: Attempt;
  readonly #toolCallId: string | undefined;

  constructor(attempt: Attempt, capability: Capability, toolCallId?: string) {
    this.#toolCallId = toolCallId;
    this.#attempt = attempt;
    this.capability = capability;
    this.number = attempt.enlist(this);
    const { host, site } = attempt;
    const { runId } = host;
    const known = capability.kind === "model" ? { runId, mayRepeat: () => attempt.mayRepeatCall() } : { runId };
    this.options = withLazyFields(known, {
      signal: () => attempt.signal,
      idempotencyKey: () => callKey(host.idempotencyKeyOf(site), capability.id, this.number),
    });
  }

  /** Where the visit can end in doubt, whoever settles it must know what each tool was sent, and under which key. */
  record(args: unknown): Awaitable<void> {
    const { host, site } = this.#attempt;
    this.#attempt.throwIfEnded();
    const { id: capability, risk } = this.capability;
    const call = { capability, args: storable(args, host.limits), idempotencyKey: this.options.idempotencyKey };
    return host.recordCall(site, call, risk !== "read-only");
  }

  /** Runs the capability's own code, inside whatever listeners have asked for. */
  within<Result>(work: () => Result): Result {
    return this.#wrapper ? this.#wrapper(work) : work();
  }

  stream(request: ModelRequest): AsyncIterable<ModelChunk> {
    const chunks = this.within(() => bodyOf<ModelBody>(this.capability).stream(request, this.options));
    const reply = chunks[Symbol.asyncIterator]();
    this.#reply = reply;
    if (this.#wrapper === undefined && Object.is(reply, chunks)) return chunks;
    // A model's code runs whenever a chunk is read, so each read has to happen within its call.
    const next = (): Promise<IteratorResult<ModelChunk>> => this.within(() => reply.next());
    const close = async (): Promise<IteratorResult<ModelChunk>> =>
      (await reply.return?.()) ?? { done: true, value: null };
    return { [Symbol.asyncIterator]: () => ({ next, return: close }) };
  }

  async waitForSlot(): Promise<void> {
    const { reserved, host, signal } = this.#attempt;
    if (reserved?.capability === this.capability) [this.#freeSlot, reserved.free] = [reserved.free, undefined];
    this.#freeSlot ??= await takeSlot(host.registry, this.capability, signal);
  }

  start(content: { request: ModelRequest; verbatim?: true } | { args: unknown }): void {
    const { host } = this.#attempt;
    this.#attempt.throwIfEnded();
    this.#isEffect = !this.capability.replaySafe || this.capability.risk === "destructive";
    if (this.#isEffect) this.#attempt.effects++;
    this.#open = true;
    if (host.emit === undefined) return;
    this.id = ++callsAnnounced;
    this.#wrapper = emitStart(host.emit, { type: "call-start", ...this.#identity(), ...content });
  }

  #identity(): { node: string; callId: number; capability: Capability; toolCallId?: string } {
    const { id: callId, capability } = this;
    const toolCallId = this.#toolCallId;
    return { node: this.#attempt.site.path, callId, capability, ...(toolCallId !== undefined && { toolCallId }) };
  }

  fail(thrown: unknown): void {
    this.#failure = { thrown };
    if (thrown instanceof DefiniteError) {
      this.#attempt.definiteCalls ??= new Map();
      this.#attempt.definiteCalls.set(thrown, this.#isEffect);
    }
  }

  end(): void {
    this.#freeSlot?.();
    this.#announceEnd();
    // The attempt keeps its calls until it ends, so let go of results that may be large.
    this.result = this.#reply = undefined;
  }

  /** The slot stays taken until the work has really stopped. A reply that nobody reads has to be closed for that. */
  abandon(reason: unknown): void {
    if (!this.#open) return;
    if (reason !== undefined) this.#failure = { thrown: reason };
    this.onAbandon?.();
    this.#announceEnd();
    if (this.#reply) void this.#closeReply();
  }

  async #closeReply(): Promise<void> {
    try {
      await this.#reply?.return?.();
    } catch {
      // The try is over, so there is nothing left for this error to fail.
    }
    this.#freeSlot?.();
  }

  #announceEnd(): void {
    const { host, site } = this.#attempt;
    if (!this.#open) return;
    this.#open = false;
    host.emit?.({
      type: "call-end",
      ...this.#identity(),
      ...(this.usage && { usage: this.usage }),
      ...(this.result !== undefined && { result: this.result }),
      ...(this.#failure && { error: blame(site.path, this.#failure.thrown) }),
    });
  }
}

/** Arguments that have been through their tool's schema already, and that the tool is to get exactly as they are. */
export class CheckedArguments {
  readonly value: unknown;
  declare readonly problem?: undefined;

  constructor(value: unknown) {
    this.value = value;
  }
}

export async function callTool(
  attempt: Attempt,
  capability: Capability,
  args: unknown,
  seen: () => Made[],
  toolCallId?: string,
): Promise<unknown> {
  const { input, output, call: invoke } = bodyOf<ToolBody>(capability);
  const call = new Call(attempt, capability, toolCallId);
  const taint = attempt.site.node.flow && attempt.taint;
  let hasStarted = false;
  try {
    let accepted: unknown;
    let refusal = "";
    try {
      const checked = args instanceof CheckedArguments ? args : await checkSchema(input, args);
      if (checked.problem !== undefined) {
        refusal = `: its arguments miss its input schema: ${checked.problem}`;
        throw new TypeError(checked.problem);
      }
      accepted = checked.value;
      const finding = findRepeat(input, args, checked.value, seen);
      const repeat = finding && (await finding);
      if (repeat) {
        refusal = `: its input ${repeat}`;
        throw new TypeError(repeat);
      }
      const objection = taint?.objectionTo(capability);
      if (objection) {
        refusal = `: ${objection.message}`;
        throw objection;
      }
      if (capability.concurrency !== undefined) await call.waitForSlot();
      if (changesOutside(attempt.site.node)) await call.record(accepted);
      call.start({ args: accepted });
    } catch (cause) {
      // An agent shows this message to its model, so it names only bad arguments. Any other reason stays in the cause.
      throw new DefiniteError(`${quote(capability.id)} was not called${refusal}`, { cause });
    }
    hasStarted = true;
    const result = await call.within(() => invoke(accepted, call.options));
    const { valueBytes } = attempt.host.limits;
    if (byteSize(result, valueBytes) > valueBytes) {
      const what = `the size in bytes of the result of ${quote(capability.id)}`;
      throw limitExceeded(what, "valueBytes", valueBytes, { resultOf: capability.id });
    }
    const checked = output ? await checkSchema(output, result) : { value: result, problem: undefined };
    if (checked.problem !== undefined) {
      throw new TypeError(`the result of ${quote(capability.id)} misses its output schema: ${checked.problem}`);
    }
    if (output) noteReceived(attempt, output, result, checked.value);
    call.result = checked.value;
    taint?.afterTool(capability, { result: checked.value });
    return checked.value;
  } catch (thrown) {
    call.fail(thrown);
    if (hasStarted) taint?.afterTool(capability, undefined);
    throw thrown;
  } finally {
    call.end();
  }
}

function storable(args: unknown, limits: RunLimits): unknown {
  try {
    return adopt(args, limits, "the arguments of", "call");
  } catch {
    return inspect(args, { depth: 4, maxStringLength: 200, maxArrayLength: 20 }).slice(0, 10_000);
  }
}
