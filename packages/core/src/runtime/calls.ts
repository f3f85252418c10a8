// Every call of a tool or model passes through here, for its checks, its limits, its key and its events.
import { createHash } from "node:crypto";
import { bodyOf, type CallOptions, type Capability, type ModelBody, type ToolBody } from "../capability/capability.ts";
import { addUsage, type ModelChunk, type ModelRequest, NO_USAGE, type Usage } from "../capability/model.ts";
import { takeSlot } from "../capability/registry.ts";
import { blame, DefiniteError, messageOf } from "../errors.ts";
import { limitExceeded } from "../limits.ts";
import { byteSize } from "../state/measure.ts";
import { checkSchema } from "../state/schema.ts";
import { quote } from "../wording.ts";
import type { Attempt, AttemptCall } from "./attempt.ts";

let callsAnnounced = 0;

class Call implements AttemptCall {
  readonly capability: Capability;
  readonly number: number;
  readonly options: CallOptions;
  id = 0;
  usage: Usage | undefined = undefined;
  result: unknown = undefined;
  reply: AsyncIterator<ModelChunk> | undefined = undefined;
  #failure: { thrown: unknown } | undefined;
  #freeSlot: (() => void) | undefined;
  #isEffect = false;
  #open = false;
  readonly #attempt: Attempt;

  constructor(attempt: Attempt, capability: Capability) {
    this.#attempt = attempt;
    this.capability = capability;
    this.number = attempt.enlist(this);
    // Few calls look at their options, which are costly to make. Unlike getters, a proxy is cheap and survives a spread.
    this.options = new Proxy<object>({ signal: undefined, idempotencyKey: undefined }, this) as CallOptions;
  }

  get(fields: object, name: string | symbol): unknown {
    const { host, site } = this.#attempt;
    if (name === "signal") return this.#attempt.signal;
    if (name !== "idempotencyKey") return Reflect.get(fields, name);
    const suffix = createHash("sha256").update(this.capability.id).digest("hex").slice(0, 8);
    return `${host.idempotencyKeyOf(site)}-${suffix}-${this.number}`;
  }

  [Symbol.asyncIterator](): AsyncIterator<ModelChunk> {
    return this.reply as AsyncIterator<ModelChunk>;
  }

  async waitForSlot(): Promise<void> {
    const { reserved, host, signal } = this.#attempt;
    if (reserved?.capability === this.capability) [this.#freeSlot, reserved.free] = [reserved.free, undefined];
    this.#freeSlot ??= await takeSlot(host.registry, this.capability, signal);
  }

  start(content: { request: ModelRequest } | { args: unknown }): void {
    const { host, site } = this.#attempt;
    this.#attempt.throwIfEnded();
    this.#isEffect = !this.capability.replaySafe;
    if (this.#isEffect) this.#attempt.effects++;
    this.#open = true;
    if (host.emit === undefined) return;
    this.id = ++callsAnnounced;
    host.emit({ type: "call-start", node: site.path, callId: this.id, capability: this.capability, ...content });
  }

  fail(thrown: unknown): never {
    this.#failure = { thrown };
    if (thrown instanceof DefiniteError) {
      this.#attempt.definiteCalls ??= new Map();
      this.#attempt.definiteCalls.set(thrown, this.#isEffect);
    }
    throw thrown;
  }

  end(): void {
    this.#freeSlot?.();
    this.#announceEnd();
    // The try remembers its calls, but need not keep what they brought.
    this.result = this.reply = undefined;
  }

  /** The slot stays taken until the work has really stopped. A reply that nobody reads has to be closed for that. */
  abandon(reason: unknown): void {
    if (!this.#open) return;
    if (reason !== undefined) this.#failure = { thrown: reason };
    this.#announceEnd();
    if (this.reply) void this.#closeReply();
  }

  async #closeReply(): Promise<void> {
    try {
      await this.reply?.return?.();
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
      node: site.path,
      callId: this.id,
      capability: this.capability,
      ...(this.usage && { usage: this.usage }),
      ...(this.result !== undefined && { result: this.result }),
      ...(this.#failure && { error: blame(site.path, this.#failure.thrown) }),
    });
  }
}

export async function callTool(attempt: Attempt, capability: Capability, args: unknown): Promise<unknown> {
  const { input, output, call: invoke } = bodyOf<ToolBody>(capability);
  const call = new Call(attempt, capability);
  try {
    let accepted: unknown;
    try {
      const checked = await checkSchema(input, args);
      if (checked.problem !== undefined) throw new TypeError(`its arguments miss its input schema: ${checked.problem}`);
      accepted = checked.value;
      if (capability.concurrency !== undefined) await call.waitForSlot();
      call.start({ args: accepted });
    } catch (cause) {
      throw new DefiniteError(`${quote(capability.id)} was not called: ${messageOf(cause)}`, { cause });
    }
    const result = await invoke(accepted, call.options);
    const { valueBytes } = attempt.host.limits;
    if (byteSize(result, valueBytes) > valueBytes) {
      throw limitExceeded(`the size in bytes of the result of ${quote(capability.id)}`, "valueBytes", valueBytes);
    }
    const checked = output ? await checkSchema(output, result) : { value: result, problem: undefined };
    if (checked.problem !== undefined) {
      throw new TypeError(`the result of ${quote(capability.id)} misses its output schema: ${checked.problem}`);
    }
    call.result = checked.value;
    return checked.value;
  } catch (thrown) {
    return call.fail(thrown);
  } finally {
    call.end();
  }
}

export async function* callModel(
  attempt: Attempt,
  capability: Capability,
  request: ModelRequest,
): AsyncIterable<ModelChunk> {
  const { host, site } = attempt;
  const { valueBytes } = host.limits;
  const call = new Call(attempt, capability);
  let bytes = 0;
  try {
    if (capability.concurrency !== undefined) await call.waitForSlot();
    host.checkBudget(site);
    call.start({ request });
    call.reply = bodyOf<ModelBody>(capability).stream(request, call.options)[Symbol.asyncIterator]();
    for await (const chunk of call) {
      attempt.throwIfEnded();
      if (chunk.type === "usage") {
        const usage = { inputTokens: tokens(chunk.inputTokens), outputTokens: tokens(chunk.outputTokens) };
        call.usage = addUsage(call.usage ?? NO_USAGE, usage);
        await host.spend(site, usage);
        attempt.throwIfEnded();
      } else {
        bytes += byteSize(chunk.type === "tool-call" ? chunk.args : chunk.text, valueBytes);
        if (bytes > valueBytes) {
          throw limitExceeded(`the size in bytes of the reply of ${quote(capability.id)}`, "valueBytes", valueBytes);
        }
      }
      host.emit?.({ type: "chunk", node: site.path, callId: call.id, chunk });
      yield chunk;
    }
    // A reply that was closed early must not pass for a whole one.
    if (attempt.over) attempt.throwIfEnded();
  } catch (thrown) {
    call.fail(thrown);
  } finally {
    call.end();
  }
}

/** One count that is missing or not a number must not switch the budget off. */
function tokens(count: number): number {
  return Number.isFinite(count) && count > 0 ? count : 0;
}
