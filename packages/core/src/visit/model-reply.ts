import type { Awaitable } from "../awaitable.ts";
import type { Capability } from "../capability/capability.ts";
import { unreportedUsage } from "../capability/estimate.ts";
import { addUsage, type ModelChunk, type ModelRequest, NO_USAGE, type Usage } from "../capability/model.ts";
import { PactError } from "../errors.ts";
import { limitExceeded } from "../limits.ts";
import { byteSize } from "../state/measure.ts";
import { quote } from "../wording.ts";
import type { Attempt } from "./attempt.ts";
import { Call } from "./calls.ts";
import { needsTaintCheck } from "./visit-taint.ts";

/** What a chunk takes in memory beyond its content, so that endless tiny ones reach the limit too. */
const CHUNK_BYTES = 32;
/** This many chunks count only by their content, so that a small limit means what it says. */
const FREE_CHUNKS = 1024;

/** With these, a provider turns a request away before its model has read it. */
const REFUSALS = new Set(["model_http_error", "model_unreachable", "model_context_exceeded"]);

/** A model's reply, as a node reads it. Nothing is called until the first chunk is asked for. */
export async function* modelReply(
  attempt: Attempt,
  capability: Capability,
  request: ModelRequest,
  verbatim: boolean,
): AsyncGenerator<ModelChunk, void> {
  const { host, site } = attempt;
  const isShown = verbatim && request?.outputSchema === undefined;
  const call = new Call(attempt, capability);
  const meter = new Meter(attempt, call, request);
  try {
    if (capability.concurrency !== undefined) await call.waitForSlot();
    host.checkBudget(site);
    if (site.node.flow || needsTaintCheck(capability, request)) attempt.taint.beforeModel(capability, request);
    if (isShown) attempt.said = "";
    call.start(isShown ? { request, verbatim: true } : { request });
    meter.start();
    for await (const chunk of call.stream(request)) {
      // Tokens that were spent count even after an abort.
      if (chunk.type === "usage" && !attempt.over) await meter.spend(addUsage(NO_USAGE, chunk));
      attempt.throwIfEnded();
      if (chunk.type !== "usage") meter.measure(chunk);
      if (isShown && chunk.type === "text") attempt.said += chunk.text;
      host.emit?.({ type: "chunk", node: site.path, callId: call.id, chunk });
      yield chunk;
    }
    // The end of a try closes its replies, and one that was cut short must not pass for a whole one.
    if (attempt.over) attempt.throwIfEnded();
  } catch (thrown) {
    meter.noteFailure(thrown);
    call.fail(thrown);
    throw thrown;
  } finally {
    if (meter.owesEstimate) await meter.spendEstimate();
    call.end();
  }
}

/** Holds one reply to the size limit, and counts its tokens against the run's budget. */
class Meter {
  /** Under a budget, a call costs an estimate for whatever its model does not report. */
  owesEstimate = false;
  readonly #attempt: Attempt;
  readonly #call: Call;
  readonly #request: ModelRequest;
  #bytes = 0;
  #chunks = 0;
  /** The size of what the model has said, without what only its provider reads. */
  #spokenBytes = 0;

  constructor(attempt: Attempt, call: Call, request: ModelRequest) {
    this.#attempt = attempt;
    this.#call = call;
    this.#request = request;
  }

  start(): void {
    this.owesEstimate = this.#attempt.host.hasBudget === true;
    if (this.owesEstimate) this.#call.onAbandon = () => void this.spendEstimate();
  }

  measure(chunk: Exclude<ModelChunk, { type: "usage" }>): void {
    const { valueBytes } = this.#attempt.host.limits;
    const bytes = byteSize(contentOf(chunk), valueBytes);
    if (chunk.type !== "provider-data") this.#spokenBytes += bytes;
    this.#bytes += (++this.#chunks > FREE_CHUNKS ? CHUNK_BYTES : 0) + bytes;
    if (this.#bytes <= valueBytes) return;
    const what = `the size in bytes of the reply of ${quote(this.#call.capability.id)}`;
    throw limitExceeded(what, "valueBytes", valueBytes);
  }

  noteFailure(thrown: unknown): void {
    if (this.#chunks === 0 && thrown instanceof PactError && REFUSALS.has(thrown.code)) this.owesEstimate = false;
  }

  spend(usage: Usage): Awaitable<void> {
    this.#call.usage = addUsage(this.#call.usage ?? NO_USAGE, usage);
    return this.#attempt.host.spend(this.#attempt.site, usage);
  }

  async spendEstimate(): Promise<void> {
    if (!this.owesEstimate) return;
    this.owesEstimate = false;
    try {
      const usage = unreportedUsage(this.#request, this.#spokenBytes, this.#call.usage);
      if (usage) await this.spend(usage);
    } catch {
      // A journal that fails stops the run by itself, and its error must not hide the call's own.
    }
  }
}

function contentOf(chunk: Exclude<ModelChunk, { type: "usage" }>): unknown {
  if (chunk.type === "tool-call") return [chunk.id, chunk.name, chunk.args];
  return chunk.type === "provider-data" ? chunk.data : chunk.text;
}
