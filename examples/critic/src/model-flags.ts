// From command-line flags to language models, for any set of roles.
import type { Capability, Model } from "pactgraph";
import { z } from "zod";
import { DEFAULT_PROVIDER, PROVIDER_NAMES, PROVIDERS, type ProviderName } from "./providers.ts";
import { UsageError } from "./usage-error.ts";

const Choice = z.object({
  provider: z.enum(PROVIDER_NAMES).default(DEFAULT_PROVIDER),
  baseUrl: z.string(),
  model: z.string(),
  // False for a server that `--ROLE-base-url` gave to one role.
  shared: z.boolean(),
});
type Choice = z.infer<typeof Choice>;

/** The model of each role that has one. It holds no key, so it may be stored. */
export type ModelChoices = Readonly<Record<string, Choice>>;

const SHARED_KEY = "MODEL_API_KEY";
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** The lines of `--help` for `modelFlags([])`. */
export const MODEL_HELP = `  --provider NAME      anthropic, openai, google or openai-compatible (the default)
  --model ID           the model to ask
  --base-url URL       the server; openai-compatible needs one, and the others default to their maker's

The key is read from ANTHROPIC_API_KEY, OPENAI_API_KEY or GOOGLE_GENERATIVE_AI_API_KEY, or with --base-url also
from ${SHARED_KEY}. A server on this machine needs none.`;

/** Options for `parseArgs`: `--provider`, `--base-url` and `--model`, and `--ROLE-base-url` and `--ROLE-model` for each role. */
export function modelFlags(roles: readonly string[]): Record<string, { type: "string" }> {
  const prefixes = ["", ...roles.map((role) => `${role}-`)];
  const names = prefixes.flatMap((prefix) => [`${prefix}base-url`, `${prefix}model`]);
  return Object.fromEntries(["provider", ...names].map((name) => [name, { type: "string" }]));
}

/** Reads what `parseArgs` found, or throws a `UsageError`. A role that no flag gives a model is left out. */
export function chooseModels(roles: readonly string[], values: Readonly<Record<string, unknown>>): ModelChoices {
  const flags = values as Readonly<Record<string, string | undefined>>;
  for (const name of Object.keys(modelFlags(roles))) {
    if (flags[name] === "") throw new UsageError(`--${name} is empty.`);
    if (flags[name] && name.endsWith("base-url")) checkUrl(name, flags[name]);
  }
  const provider = providerNamed(flags.provider ?? DEFAULT_PROVIDER);
  const sharedUrl = flags["base-url"] ?? PROVIDERS[provider].baseUrl;
  const choices = roles.flatMap((role) => {
    const [ownUrl, model = flags.model] = [flags[`${role}-base-url`], flags[`${role}-model`]];
    const baseUrl = ownUrl ?? sharedUrl;
    if (model && baseUrl) return [[role, { provider, baseUrl, model, shared: baseUrl === sharedUrl }] as const];
    if (model)
      throw new UsageError(`The ${role} has a model but no server. Give --base-url, or a --provider that has its own.`);
    if (ownUrl) throw new UsageError(`The ${role} has a server but no model. Give --${role}-model.`);
    return [];
  });
  const unused = choices.length === 0 && ["base-url", "provider"].find((name) => flags[name]);
  if (unused) throw new UsageError(`--${unused} needs a model. Give --model.`);
  return Object.fromEntries(choices);
}

function providerNamed(name: string): ProviderName {
  const known = PROVIDER_NAMES.find((provider) => provider === name);
  if (known) return known;
  throw new UsageError(
    `There is no provider named ${JSON.stringify(name)}. Choose from: ${PROVIDER_NAMES.join(", ")}.`,
  );
}

// The messages leave the URL out, since it may hold a key.
function checkUrl(flag: string, text: string): void {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError(`--${flag} must be an http or https URL, such as http://localhost:11434/v1.`);
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new UsageError(
      `--${flag} is stored, so it may hold no login, query or fragment. Put a key in ${SHARED_KEY}.`,
    );
  }
}

/** The choices again, from their JSON. */
export function parseChoices(json: string): ModelChoices {
  return z.record(z.string(), Choice).parse(JSON.parse(json));
}

/** The key to send for a role, which is empty if there is none. Throws a `UsageError` if its server needs one. */
export function keyFor(role: string, { provider, baseUrl, shared }: Choice, environment = process.env): string {
  const { baseUrl: makersUrl, keyVariables } = PROVIDERS[provider];
  const own = `${role.toUpperCase().replaceAll("-", "_")}_API_KEY`;
  // A key goes only to the server that it was set for.
  const common = shared ? [...keyVariables, ...(baseUrl === makersUrl ? [] : [SHARED_KEY])] : [];
  const key = [own, ...common].map((name) => environment[name]).find((value) => value !== undefined) ?? "";
  if (key || !makersUrl) return key;
  // A maker's package insists on a key, and would look for one by itself.
  if (isLocal(baseUrl)) return "no-key-needed";
  throw new UsageError(`The ${role} needs a key for ${provider} at ${baseUrl}. Set ${common[0] ?? own}.`);
}

function isLocal(url: string): boolean {
  return LOOPBACK.test(new URL(url).hostname);
}

/** A model for each choice, named for its role. Throws a `UsageError` if a key is missing. */
export async function connectModels(choices: ModelChoices): Promise<Record<string, Capability<Model>>> {
  const models: Record<string, Capability<Model>> = {};
  for (const [role, choice] of Object.entries(choices)) {
    const { connect } = PROVIDERS[choice.provider];
    const languageModel = await connect({ baseURL: choice.baseUrl, apiKey: keyFor(role, choice) });
    // The SDK is slow to load, and a run with no language model can do without it.
    const { aiModel } = await import("pactgraph/ai");
    const location = isLocal(choice.baseUrl) ? "local" : "remote";
    models[role] = aiModel(languageModel(choice.model), { name: role, location });
  }
  return models;
}
