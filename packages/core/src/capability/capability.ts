import { PactError } from "../errors.ts";
import { optionProblems, type Rules, rule } from "../options.ts";
import type { types } from "../phantom.ts";
import { isSchema, type Schema } from "../state/schema.ts";
import { outsideSet, quote } from "../wording.ts";
import type { Message, Model, ModelChunk, ModelRequest } from "./model.ts";
import { EFFECT_CLASSES, type EffectClass, type RiskClass, riskOf, TRUST_CLASSES, type TrustClass } from "./risk.ts";

/** What a tool or model says of itself. */
export interface Descriptor {
  name: string;
  /** Default `kind:name`. */
  id?: string;
  description?: string;
  tags?: readonly string[];
  effects?: readonly EffectClass[];
  /** Default "workspace". */
  trustClass?: TrustClass;
  /** Default "local". */
  location?: "local" | "remote";
  session?: string;
  /** How many calls may run at once, over all the runs that share a registry. The rest queue. */
  concurrency?: number;
  /** For traces: who serves a model, such as "openai". */
  provider?: string;
  /** For traces: the provider's own name for a model. */
  modelId?: string;
}

/** Names a need. `Api` is what `use` hands to the node. */
export interface Selector<Api = unknown> {
  readonly id?: string;
  readonly name?: string;
  readonly kind: "tool" | "model";
  /** The run may start without a match. */
  readonly optional?: boolean;
  /** With `optional`: the registry must still hold a match, though the contract may rule it out. */
  readonly mustExist?: boolean;
  /** A match has all of these. */
  readonly tags?: readonly string[];
  /** A match has none of these. */
  readonly excludeTags?: readonly string[];
  readonly [types]?: Api;
}

/** A tool or model that a registry can hold. Used as a selector, it pins its own id. */
export interface Capability<Api = unknown> extends Selector<Api> {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  readonly tags: readonly string[];
  readonly effects: readonly EffectClass[];
  readonly trustClass: TrustClass;
  readonly location: "local" | "remote";
  readonly session?: string;
  readonly concurrency?: number;
  readonly provider?: string;
  readonly modelId?: string;
  readonly risk: RiskClass;
  readonly replaySafe: boolean;
  /** The schema of a tool's arguments. */
  readonly input?: Schema;
  /** Words a tool's result for a model. */
  readonly toText?: (result: unknown) => string;
  readonly toMessage?: ToMessage<unknown, unknown>;
  readonly strict?: boolean;
  readonly trustedResult?: boolean;
  readonly untrustedDescription?: boolean;
}

type ResultMessage = Pick<Message, "content" | "attachments" | "isError">;
type ToMessage<Args, Result> = (
  result: Result,
  call: { args: Args; toolCallId: string },
) => ResultMessage | Promise<ResultMessage>;

/** Given to each call of a tool or model. */
export interface CallOptions {
  signal: AbortSignal;
  /** The id of the run that makes the call. */
  runId: string;
  /** The same when this call is repeated after a retry or a crash, and different for every other call. */
  idempotencyKey: string;
  /**
   * For a model that tries a failed request again by itself: ask before each repeat. The repeat counts as one of the
   * node's tries, and the answer is false once the node's own `retry` has taken over, so the two never multiply.
   */
  mayRepeat?: () => boolean;
}

/** A tool as `use` hands it to a node. */
export type Tool<Args, Result> = (args: Args) => Promise<Result>;

export interface ToolBody {
  readonly input: Schema;
  readonly output: Schema | undefined;
  readonly call: (args: unknown, options: CallOptions) => unknown;
}
export interface ModelBody {
  readonly stream: (request: ModelRequest, options: CallOptions) => AsyncIterable<ModelChunk>;
}

// A symbol survives a spread, so `{ ...tool, optional: true }` is still that tool.
const body = Symbol("body");

export function isCapability(candidate: unknown): candidate is Capability {
  return typeof candidate === "object" && candidate !== null && body in candidate;
}

/**
 * Whether a call does more than bring something into the run. A fetch does: its URL can carry data out.
 *
 * @example
 * const note = hasEffects(tool) ? "It may have taken effect." : "Nothing has changed.";
 */
export function hasEffects({ kind, effects }: Capability): boolean {
  return kind === "tool" && effects.some((effect) => effect !== "context-insertion");
}

/**
 * Whether what a call is given can change the world or reach an outsider. The request to a model's provider does not count.
 *
 * @example
 * const needsApproval = context.sources.length > 0 && reachesOutside(tool);
 */
export function reachesOutside({ kind, effects, location }: Capability): boolean {
  return (kind === "tool" && location === "remote") || effects.some((effect) => effect !== "context-insertion");
}

export function bodyOf<Body extends ToolBody | ModelBody>(capability: Capability): Body {
  return (capability as unknown as { [body]: Body })[body];
}

const NO_EFFECTS =
  'no stated effects. Add `effects: []` if a call changes nothing, or list them, as in `effects: ["external-state-change"]`.';

/**
 * Defines a tool. Its effects decide its risk, and whether a call may be repeated.
 *
 * @example
 * const refund = defineTool({
 *   name: "refund",
 *   effects: ["credential-use"],
 *   input: z.object({ amount: z.number() }),
 *   call: ({ amount }, { idempotencyKey }) => bank.refund(amount, idempotencyKey),
 * });
 * @throws `capability_invalid` if a field is missing, unknown or wrong.
 */
export function defineTool<Args, Result>(
  spec: Descriptor & {
    /** All that a call does to the world. `[]` says that it does nothing, so it may be repeated and needs no approval. */
    effects: readonly EffectClass[];
    input: Schema<unknown, Args>;
    output?: Schema<unknown, Result>;
    /** True where the tool itself removes duplicates, by its nature or by `idempotencyKey`. */
    idempotent?: boolean;
    call: (args: Args, options: CallOptions) => Result | Promise<Result>;
    /** Words a result for a model. By default a string stays as it is, and anything else becomes JSON. */
    toText?: (result: Result) => string;
    /** In place of `toText`, for a result that has files for the model, such as a screenshot. */
    toMessage?: ToMessage<Args, Result>;
    /** Asks a model's provider to hold the arguments to the schema, which must then suit its strict mode. */
    strict?: boolean;
    /** True if no outsider can shape its results or its errors. Every other tool's result is untrusted. */
    trustedResult?: boolean;
    /** True if an outsider wrote its name, description or schema. A model that is offered it has read untrusted content. */
    untrustedDescription?: boolean;
  },
): Capability<Tool<Args, Result>> {
  const { input, output, idempotent = false, call, toText, toMessage, strict, trustedResult, ...descriptor } = spec;
  const described = describe("tool", descriptor, [
    ...optionProblems<object>(spec, TOOL, "field"),
    descriptor.effects === undefined && NO_EFFECTS,
    !isSchema(input) && "no input schema.",
    typeof call !== "function" && "no call function.",
  ]);
  const replaySafe = idempotent || described.effects.every((effect) => effect === "context-insertion");
  const forModels = {
    ...(toText && { toText: toText as (result: unknown) => string }),
    ...(toMessage && { toMessage: toMessage as ToMessage<unknown, unknown> }),
    ...(strict !== undefined && { strict }),
    ...(trustedResult && { trustedResult }),
  };
  return Object.freeze({ ...described, ...forModels, replaySafe, input, [body]: { input, output, call } });
}

/**
 * Defines a model. A model is always replay-safe; state `effects` only for one that acts by itself, such as a hosted agent.
 *
 * @example
 * const echo = defineModel({
 *   name: "echo",
 *   async *stream({ messages }) {
 *     yield { type: "text", text: messages.at(-1)?.content ?? "" };
 *   },
 * });
 * @throws `capability_invalid` if a field is missing, unknown or wrong.
 */
export function defineModel(
  spec: Descriptor & { stream: (request: ModelRequest, options: CallOptions) => AsyncIterable<ModelChunk> },
): Capability<Model> {
  const { stream, ...descriptor } = spec;
  const described = describe("model", descriptor, [
    ...optionProblems(spec, { ...DESCRIPTOR, stream: rule.any }, "field"),
    typeof stream !== "function" && "no stream function.",
  ]);
  return Object.freeze({ ...described, replaySafe: true, [body]: { stream } });
}

/** The rules for what a tool or model says of itself. */
export const DESCRIPTOR: Rules<Descriptor> = {
  ...rule.known("name", "id", "tags", "effects", "trustClass", "location"),
  description: rule.string,
  session: rule.string,
  concurrency: rule.count,
  provider: rule.string,
  modelId: rule.string,
};
const TOOL: Rules<Parameters<typeof defineTool>[0]> = {
  ...DESCRIPTOR,
  ...rule.known("input", "call"),
  output: rule.such(isSchema, "a schema"),
  idempotent: rule.flag,
  toText: rule.function,
  toMessage: rule.function,
  strict: rule.flag,
  trustedResult: rule.flag,
  untrustedDescription: rule.flag,
};

function describe(
  kind: Selector["kind"],
  descriptor: Descriptor,
  ownProblems: readonly (string | false)[],
): Omit<Capability<never>, "replaySafe"> {
  const { name, id = `${kind}:${name}`, tags = [], effects = [] } = descriptor;
  const { trustClass = "workspace", location = "local" } = descriptor;
  const problems = [
    (typeof name !== "string" || name === "") && "no name.",
    (typeof id !== "string" || id === "") && "an id that is not a name.",
    !Array.isArray(tags) && "tags that are not a list.",
    ...(Array.isArray(effects)
      ? effects.flatMap((effect) => outsideSet("effect", effect, EFFECT_CLASSES))
      : ["effects that are not a list."]),
    ...outsideSet("trust class", trustClass, TRUST_CLASSES),
    ...outsideSet("location", location, ["local", "remote"]),
    ...ownProblems,
  ].filter(Boolean);
  // All of them, since a field that is missing may be the one that is misspelt.
  if (problems.length > 0)
    throw new PactError("capability_invalid", `${kind} ${quote(name)} has ${problems.join(" It has ")}`);
  return {
    ...descriptor,
    kind,
    id,
    trustClass,
    location,
    tags: Object.freeze([...tags]),
    effects: Object.freeze([...effects]),
    risk: riskOf(effects, location),
  };
}
