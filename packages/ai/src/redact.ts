import type { ModelSettings } from "./request.ts";
import type { ProviderModel } from "./sdk.ts";

/** Where the SDK's providers keep what they send. No interface promises it, so its absence must be safe. */
interface ProviderConfig {
  headers?: unknown;
  fetch?: unknown;
  baseURL?: string;
  url?: (target: { path: string; modelId: string }) => string;
}

const LONGEST_QUOTE = 500;
const TELLING_LENGTH = 8;
const URL_OR_TOKEN = /:\/\/|[A-Za-z0-9]{32}/;

/** A server's words on one line, less any that could be a key. Nothing, unless the keys in use are known. */
export async function redact(said: string, model: ProviderModel, settings: ModelSettings): Promise<string | undefined> {
  const secrets = await secretsOf(model, settings).catch(() => undefined);
  if (!secrets) return undefined;
  // A key that was cut short or masked still shows one of its ends.
  const signs = secrets
    .flatMap((secret) => [secret, encodeURIComponent(secret)])
    .flatMap((secret) => [secret.slice(0, TELLING_LENGTH), secret.slice(-TELLING_LENGTH)]);
  return wordsOf(said)
    .slice(0, LONGEST_QUOTE)
    .map((word) => (URL_OR_TOKEN.test(word) || signs.some((sign) => word.includes(sign)) ? "[redacted]" : word))
    .join(" ")
    .slice(0, LONGEST_QUOTE);
}

async function secretsOf(model: ProviderModel, settings: ModelSettings): Promise<string[] | undefined> {
  const { config } = model as { config?: ProviderConfig };
  // Middleware hides the configuration, and a custom `fetch` may add a key of its own.
  if (!config?.headers || config.fetch) return undefined;
  const headers: object = await (typeof config.headers === "function" ? config.headers() : config.headers);
  const url = new URL(config.url?.({ path: "", modelId: model.modelId }) ?? config.baseURL ?? "");
  const sent = [...Object.entries(headers), ...Object.entries(settings.headers ?? {}), ...url.searchParams];
  const values = sent.flatMap(([name, value]) => (value && !/^user-agent$/i.test(name) ? String(value) : []));
  const longSegments = url.pathname.split("/").filter((segment) => segment.length >= 2 * TELLING_LENGTH);
  return [...values, ...longSegments, url.username, url.password].flatMap(wordsOf);
}

function wordsOf(text: string): string[] {
  return text.match(/[^\s\p{Cc}]+/gu) ?? [];
}
