import { setTimeout as sleep } from "node:timers/promises";
import type { LanguageModel } from "ai";
import { type Capability, type Descriptor, defineModel, type Model, PactError } from "pactgraph";
import { checkSpec, DESCRIPTOR, type Rules, rule } from "pactgraph/authoring";
import { attempt } from "./attempt.ts";
import type { Failure } from "./failure.ts";
import { redact } from "./redact.ts";
import { type ModelSettings, prepare, SETTINGS } from "./request.ts";
import { loadSdk, type ProviderModel } from "./sdk.ts";
import { targetOf } from "./target.ts";

/** How an AI SDK model is described and called. `name` defaults to the model's id, and `location` to "remote". */
export interface AiModelOptions extends Partial<Descriptor> {
  settings?: ModelSettings;
  /** Requests in all for one call. They count towards the node's `retry`, and never multiply with it. Default 3. */
  attempts?: number;
  /** About how long the first retry waits when the server does not say. It doubles each time. Default 1,000. */
  backoffMs?: number;
  /** The longest wait for a retry. A call that the server tells to wait longer fails at once. Default 60,000. */
  maxWaitMs?: number;
  /** Gets each error as the SDK made it, for debugging. It may hold keys and prompts. */
  onError?: (error: unknown) => void;
  /** Gets each of the provider's warnings, such as that it ignores a setting. */
  onWarning?: (warning: unknown) => void;
}

const LONGEST_TIMER = 2 ** 31 - 1;
const WAIT = rule.such((ms: number) => ms >= 0 && ms <= LONGEST_TIMER, `a number from 0 to ${LONGEST_TIMER}`);

const OPTIONS: Rules<AiModelOptions> = {
  ...DESCRIPTOR,
  settings: rule.nested<ModelSettings>(SETTINGS),
  attempts: rule.whole(1),
  backoffMs: WAIT,
  maxWaitMs: WAIT,
  onError: rule.function,
  onWarning: rule.function,
};

/**
 * Makes a model capability of a language model of AI SDK 6 or 7. A reply that is not whole is a failure.
 *
 * @example
 * const writer = aiModel(anthropic("claude-sonnet-4-5"), { name: "writer", settings: { maxOutputTokens: 2000 } });
 * @throws `capability_invalid` for an unknown option or setting, or for what is not a language model.
 * `peer_missing` for a model id, if the SDK is not installed.
 */
export function aiModel(languageModel: LanguageModel, options: AiModelOptions = {}): Capability<Model> {
  const model = resolve(languageModel);
  checkSpec(`model ${JSON.stringify(options?.name ?? model.modelId)}`, options, OPTIONS, "capability_invalid");
  const { settings = {}, attempts = 3, backoffMs = 1000, maxWaitMs = 60_000, onError, onWarning, ...rest } = options;
  const { name = model.modelId, location = "remote" } = rest;
  const subject = `model ${JSON.stringify(name)}`;

  async function errorOf(failure: Failure, made: number): Promise<PactError> {
    const { code, what, said, remedy, status, retryAfterMs, final } = failure;
    const quoted = typeof said === "string" && (await redact(said, model, settings));
    const message = [
      `${subject} ${what}${made > 1 ? ` on the last of ${made} attempts` : ""}${quoted ? ` (${quoted})` : ""}.`,
      retryAfterMs && `The server asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s.`,
      remedy,
      quoted === undefined && "The provider's own words may hold a key, so only onError gets them.",
    ];
    const details = {
      attempts: made,
      ...(status && { status }),
      ...(retryAfterMs && { retryAfterMs }),
      ...(final && { retryable: false }),
    };
    return new PactError(code, message.filter(Boolean).join(" "), { details });
  }

  return defineModel({
    // The AI SDK names the provider and its API together, as in "openai.chat".
    provider: model.provider.replace(/\..*/, ""),
    modelId: model.modelId,
    ...rest,
    name,
    location,
    async *stream(request, { signal, mayRepeat = () => true }) {
      const prepared = await prepare(request, targetOf(model, onWarning), settings);
      for (let made = 1; ; made++) {
        const failure = yield* attempt(model, prepared, signal, { onError, onWarning });
        if (!failure) return;
        const backoff = Math.min(maxWaitMs, backoffMs * 2 ** (made - 1) * (0.5 + Math.random()));
        const wait = failure.retryAfterMs ?? backoff;
        const repeats = failure.transient && made < attempts && wait <= maxWaitMs && mayRepeat();
        if (!repeats) throw await errorOf(failure, made);
        await sleep(wait, undefined, { signal }).catch(() => signal.throwIfAborted());
      }
    },
  });
}

function resolve(model: LanguageModel): ProviderModel {
  if (typeof model === "string") return (globalThis.AI_SDK_DEFAULT_PROVIDER ?? loadSdk().gateway).languageModel(model);
  if (typeof model?.doStream === "function" && ["v2", "v3", "v4"].includes(model.specificationVersion)) return model;
  throw new PactError(
    "capability_invalid",
    'aiModel takes a language model of AI SDK 6 or 7, as in provider("model-id").',
  );
}
