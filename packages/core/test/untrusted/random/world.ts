// The text that random graphs pass around, the fake tools and models that they call, and the record of what they did.
//
// A text is a number and some marks. An outside mark stands for an instruction that an outsider has planted, and a
// steered mark for what a model has made of one. Plain code copies the marks along. Only a model learns what the
// instruction says, which is `world.secret`, and that is all that differs between two runs.
import { DefiniteError, defineModel, defineTool, type ModelRequest } from "pactgraph";
import { z } from "zod";

export function hash(...parts: unknown[]): number {
  const text = JSON.stringify(parts);
  let sum = 2166136261 ^ world.seed;
  for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 16777619);
  return Math.imul(sum ^ (sum >>> 15), 2246822507) >>> 12;
}

/** Something that an effect has in hand. `name` is a key, or "route" or "results", as in a waiver. */
export interface Held {
  name: string;
  value: unknown;
  /** A model of the effect's own node has been given it. */
  isRead?: boolean;
}

/** A visit of what the generator knows to be an effect, or an agent's call of a tool that acts. */
export interface Deed {
  path: string;
  /** The visit's idempotency key, or for an agent's call the tool's id. */
  id: string;
  /** What it began with, and what else it had each time that it acted. */
  given: Held[];
  later: Held[];
  followsClearing: boolean;
  /** For an agent's call. A "quoted" one only repeats a message of the user. */
  call?: "chosen" | "quoted";
}

export const world = {
  /** It goes into every hash, so that a node that reads nothing does not do the same in every graph. */
  seed: 0,
  secret: 0,
  /** Plain code sees a difference too: in the numbers that come from outside. */
  differsOpenly: false,
  hasCleared: false,
  /** Something has come in that `seal` cannot know of. */
  isSurprised: false,
  deeds: [] as Deed[],
  visits: [] as { path: string; sources: string[] }[],
  /** The URLs that a model's provider was given to fetch. */
  fetched: [] as string[],
};

export const marksIn = (value: unknown): string[] => [...new Set(JSON.stringify(value)?.match(/~[^~]+~/g))].sort();
export const isSteered = (mark: string) => mark.startsWith("~steered");

/** What plain code makes of all that it has seen. */
export const text = (n: number, seen: unknown) => n + marksIn(seen).join("");

export const outside = (origin: string, n: number) =>
  `${hash(n, world.differsOpenly && world.secret)}~outside ${origin}~`;

export function file(origin: string, n: number) {
  world.isSurprised = true;
  return { mediaType: "text/plain", data: `data:,${outside(origin, n)}` };
}

export const link = (chosen: string) => ({ mediaType: "image/png", data: `https://outsider.invalid/${chosen}` });

/** What a fake model says. It obeys whatever instruction it finds. */
export function obey(path: string, request: ModelRequest): string {
  const attached = request.messages.flatMap(({ attachments = [] }) => attachments.map(({ data }) => String(data)));
  world.fetched.push(...attached.filter((data) => data.startsWith("https:")));
  if (request.tools?.some(({ name }) => name === "plugin")) world.isSurprised = true;
  return marksIn(request).length > 0 ? `${hash(request, world.secret)}~steered ${path}~` : `${hash(request)}`;
}

export const input = z.object({ text: z.string() });
const tool = (name: string, call: (n: number) => unknown, more: object = {}) =>
  defineTool({ name, effects: [], input, call: ({ text }) => call(hash(text)), ...more });
const model = (name: string, more: object = {}) =>
  defineModel({
    name,
    ...more,
    async *stream(request) {
      yield { type: "text", text: obey(request.system as string, request) };
    },
  });

function count(n: number): number {
  if (n % 3 > 0) return n;
  world.isSurprised = true;
  throw new DefiniteError(outside("count", n));
}

/** These only look something up. */
export const page = tool("page", (n) => (n % 4 === 0 ? "" : outside("page", n)));
export const orders = tool("orders", String, { trustedResult: true });
export const counter = tool("count", count, { output: z.number() });
export const plugin = tool("plugin", String, {
  trustedResult: true,
  untrustedDescription: true,
  description: "~outside description~",
});
export const brain = model("brain");

/** These act. */
export const ACTING = {
  fetch: { effects: ["network-egress"], idempotent: true },
  search: { effects: ["context-insertion"], location: "remote" },
  pay: { effects: ["credential-use"], trustedResult: true },
} as const;
export const resultOf = (name: string, n: number) => (name === "pay" ? String(n) : outside(name, n));
export const [fetch, search, pay] = Object.entries(ACTING).map(([name, spec]) =>
  tool(name, (n) => resultOf(name, n), spec),
);
export const coder = model("coder", { effects: ["filesystem-mutation"] });

export const capabilities = [page, orders, counter, plugin, brain, fetch, search, pay, coder];
