import type { Awaitable } from "../awaitable.ts";
import { bodyOf, type Capability, type ModelBody } from "../capability/capability.ts";
import { unreportedUsage } from "../capability/estimate.ts";
import { addUsage, type ModelChunk, type ModelRequest, NO_USAGE, type Usage } from "../capability/model.ts";
import { PactError } from "../errors.ts";
import { limitExceeded } from "../limits.ts";
import { byteSize } from "../state/measure.ts";
import { quote } from "../wording.ts";
import type { Attempt } from "./attempt.ts";
import { Call } from "./calls.ts";
import { needsIntake } from "./intake.ts";

/** What a chunk takes in memory beyond its content, so that endless tiny ones reach the limit too. */
const CHUNK_BYTES = 32;
/** This many chunks count only by their content, so that a small limit means what it says. */
const FREE_CHUNKS = 1024;

/** With these, a provider turns a request away before its model has read it. */
const REFUSALS = new Set(["model_http_error", "model_unreachable", "model_context_exceeded"]);

type Step = IteratorResult<ModelChunk, unknown>;

const DONE: Step = Object.freeze({ done: true, value: undefined });

/**
 * A model's reply, as a node reads it. Nothing is called until the first chunk is asked for. It does the work of an
 * async generator around the model's own, which would make each chunk a third slower.
 */
export class ModelReply implements AsyncIterableIterator<ModelChunk, unknown> {
  readonly #attempt: Attempt;
  readonly #capability: Capability;
  readonly #request: ModelRequest;
  readonly #verbatim: boolean;
  #call: Call | undefined;
  /** How many calls of `next`, `return` and `throw` are under way, and the latest of them. */
  #asked = 0;
  #latest: Promise<Step> | undefined;
  #isOver = false;
  #bytes = 0;
  #chunks = 0;
  /** The size of what the model has said, without what only its provider reads. */
  #spokenBytes = 0;
  /** Under a budget, from the call's start until what it did not report has been counted. */
  #owesEstimate = false;

  constructor(attempt: Attempt, capability: Capability, request: ModelRequest, verbatim: boolean) {
    this.#attempt = attempt;
    this.#capability = capability;
    this.#request = request;
    this.#verbatim = verbatim && request?.outputSchema === undefined;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<Step> {
    return this.#inTurn(() => this.#read());
  }

  return(value?: unknown): Promise<Step> {
    return this.#inTurn(() =>
      this.#close()
        .then(() => this.#estimate())
        .then(
          () => ({ ...this.#end(), done: true, value }),
          (thrown) => this.#fail(thrown),
        ),
    );
  }

  throw(thrown: unknown): Promise<Step> {
    return this.#inTurn(() => this.#closeAndFail(thrown));
  }

  /** Calls that overlap go one after the other. Each ends in `#passOn` or `#end`. */
  #inTurn(work: () => Promise<Step>): Promise<Step> {
    this.#latest = this.#asked++ > 0 && this.#latest ? this.#latest.then(work, work) : work();
    return this.#latest;
  }

  #read(): Promise<Step> {
    if (this.#isOver) return Promise.resolve(this.#end());
    this.#call ??= new Call(this.#attempt, this.#capability);
    const call = this.#call;
    try {
      const needsSlot = call.reply === undefined && this.#capability.concurrency !== undefined;
      return Promise.resolve(needsSlot ? call.waitForSlot().then(() => this.#pull(call)) : this.#pull(call)).then(
        (step) => this.#take(call, step),
        (thrown) => this.#fail(thrown),
      );
    } catch (thrown) {
      return this.#fail(thrown);
    }
  }

  #pull(call: Call): Promise<Step> {
    const reply = call.reply ?? this.#start(call);
    return call.within(() => reply.next());
  }

  #start(call: Call): AsyncIterator<ModelChunk> {
    const { host, site } = this.#attempt;
    const request = this.#request;
    host.checkBudget(site);
    if (site.node.flow || needsIntake(this.#capability, request))
      this.#attempt.intake.beforeModel(this.#capability, request);
    if (this.#verbatim) this.#attempt.said = "";
    call.start(this.#verbatim ? { request, verbatim: true } : { request });
    if (host.hasBudget) {
      this.#owesEstimate = true;
      call.onAbandon = () => void this.#estimateQuietly();
    }
    const chunks = call.within(() => bodyOf<ModelBody>(this.#capability).stream(request, call.options));
    call.reply = chunks[Symbol.asyncIterator]();
    return call.reply;
  }

  #take(call: Call, step: Step): Awaitable<Step> {
    try {
      // A reply that was closed early must not pass for a whole one. Usage still counts after an abort.
      if (this.#attempt.over || !(step.done || step.value.type === "usage")) this.#attempt.throwIfEnded();
      if (step.done) return this.#owesEstimate ? this.#estimateAndEnd() : this.#end();
      const chunk = step.value;
      if (chunk.type === "usage") return this.#spend(call, chunk).catch((thrown) => this.#closeAndFail(thrown));
      this.#measure(chunk);
      return this.#passOn(call, chunk);
    } catch (thrown) {
      return this.#closeAndFail(thrown);
    }
  }

  async #spend(call: Call, chunk: Extract<ModelChunk, { type: "usage" }>): Promise<Step> {
    await this.#count(call, addUsage(NO_USAGE, chunk));
    this.#attempt.throwIfEnded();
    return this.#passOn(call, chunk);
  }

  #count(call: Call, usage: Usage): Awaitable<void> {
    call.usage = addUsage(call.usage ?? NO_USAGE, usage);
    return this.#attempt.host.spend(this.#attempt.site, usage);
  }

  async #estimate(): Promise<void> {
    if (!this.#owesEstimate) return;
    this.#owesEstimate = false;
    const call = this.#call as Call;
    const usage = unreportedUsage(this.#request, this.#spokenBytes, call.usage);
    if (usage) await this.#count(call, usage);
  }

  /** For a call that has failed already. If the journal fails too, it stops the run by itself. */
  #estimateQuietly(): Promise<void> {
    return this.#estimate().catch(() => {});
  }

  #estimateAndEnd(): Promise<Step> {
    return this.#estimate().then(
      () => this.#end(),
      (thrown) => this.#fail(thrown),
    );
  }

  #measure(chunk: Exclude<ModelChunk, { type: "usage" }>): void {
    const { valueBytes } = this.#attempt.host.limits;
    const bytes = byteSize(contentOf(chunk), valueBytes);
    if (chunk.type !== "provider-data") this.#spokenBytes += bytes;
    this.#bytes += (++this.#chunks > FREE_CHUNKS ? CHUNK_BYTES : 0) + bytes;
    if (this.#bytes <= valueBytes) return;
    throw limitExceeded(`the size in bytes of the reply of ${quote(this.#capability.id)}`, "valueBytes", valueBytes);
  }

  #passOn(call: Call, chunk: ModelChunk): Step {
    const { host, site } = this.#attempt;
    if (this.#verbatim && chunk.type === "text") this.#attempt.said += chunk.text;
    host.emit?.({ type: "chunk", node: site.path, callId: call.id, chunk });
    this.#asked--;
    return { done: false, value: chunk };
  }

  async #close(): Promise<void> {
    await this.#call?.reply?.return?.();
  }

  async #closeAndFail(thrown: unknown): Promise<never> {
    await this.#close().catch(() => {});
    return this.#fail(thrown);
  }

  #fail(thrown: unknown): Promise<never> {
    if (this.#chunks === 0 && thrown instanceof PactError && REFUSALS.has(thrown.code)) this.#owesEstimate = false;
    if (this.#owesEstimate) return this.#estimateQuietly().then(() => this.#fail(thrown));
    if (!this.#isOver) this.#call?.fail(thrown);
    this.#end();
    return Promise.reject(thrown);
  }

  #end(): Step {
    if (!this.#isOver) this.#call?.end();
    this.#isOver = true;
    this.#asked--;
    return DONE;
  }
}

function contentOf(chunk: Exclude<ModelChunk, { type: "usage" }>): unknown {
  return chunk.type === "tool-call"
    ? [chunk.id, chunk.name, chunk.args]
    : chunk.type === "provider-data"
      ? chunk.data
      : chunk.text;
}
