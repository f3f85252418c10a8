// From command-line flags to models on OpenAI-compatible servers, for any set of roles.
import type { Capability, Model } from "pactgraph";
import { z } from "zod";
import { UsageError } from "./usage-error.ts";

const Choice = z.object({ baseUrl: z.string(), model: z.string(), shared: z.boolean() });

/** The model of each role that has one. `shared` means that it is at `--base-url`. It holds no key, so it may be stored. */
export type ModelChoices = Readonly<Record<string, z.infer<typeof Choice>>>;

const SHARED_KEY = "MODEL_API_KEY";
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** Options for `parseArgs`: `--base-url` and `--model`, and `--ROLE-base-url` and `--ROLE-model` for each role. */
export function modelFlags(roles: readonly string[]): Record<string, { type: "string" }> {
  const prefixes = ["", ...roles.map((role) => `${role}-`)];
  const names = prefixes.flatMap((prefix) => [`${prefix}base-url`, `${prefix}model`]);
  return Object.fromEntries(names.map((name) => [name, { type: "string" }]));
}

/** Reads what `parseArgs` found, or throws a `UsageError`. A role that no flag gives a model is left out. */
export function chooseModels(roles: readonly string[], values: Readonly<Record<string, unknown>>): ModelChoices {
  const flags = values as Readonly<Record<string, string | undefined>>;
  for (const name of Object.keys(modelFlags(roles))) {
    if (flags[name] === "") throw new UsageError(`--${name} is empty.`);
    if (flags[name] && name.endsWith("base-url")) checkUrl(name, flags[name]);
  }
  const sharedUrl = flags["base-url"];
  const choices = roles.flatMap((role) => {
    const [ownUrl, model = flags.model] = [flags[`${role}-base-url`], flags[`${role}-model`]];
    const baseUrl = ownUrl ?? sharedUrl;
    if (model && baseUrl) return [[role, { baseUrl, model, shared: baseUrl === sharedUrl }] as const];
    if (model) throw new UsageError(`The ${role} has a model but no server. Give --base-url.`);
    if (ownUrl) throw new UsageError(`The ${role} has a server but no model. Give --${role}-model.`);
    return [];
  });
  if (sharedUrl && choices.length === 0) throw new UsageError("--base-url needs a model. Give --model.");
  return Object.fromEntries(choices);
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

/** A model for each choice, named for its role. Its key is `ROLE_API_KEY`, or at `--base-url` also `MODEL_API_KEY`. */
export async function connectModels(choices: ModelChoices): Promise<Record<string, Capability<Model>>> {
  if (Object.keys(choices).length === 0) return {};
  // The SDK is slow to load, and a run with no language model can do without it.
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const { aiModel } = await import("pactgraph/ai");

  const models = Object.entries(choices).map(([role, { baseUrl, model, shared }]) => {
    const apiKey =
      process.env[`${role.toUpperCase().replaceAll("-", "_")}_API_KEY`] ?? (shared && process.env[SHARED_KEY]);
    const provider = createOpenAICompatible({
      name: "server",
      baseURL: baseUrl,
      includeUsage: true,
      supportsStructuredOutputs: true,
      ...(apiKey && { apiKey }),
    });
    const capability = aiModel(provider(model), {
      name: role,
      location: LOOPBACK.includes(new URL(baseUrl).hostname) ? "local" : "remote",
      // Strict mode refuses a schema with optional fields.
      settings: { providerOptions: { server: { strictJsonSchema: false } } },
    });
    return [role, capability] as const;
  });
  return Object.fromEntries(models);
}
