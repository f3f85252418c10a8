// What the nodes of random graphs do. All of it is a hash of all that a node can see, so any leak shows.
import { DefiniteError, defineModel, defineTool, edit, key } from "pactgraph";
import { messagesKey } from "pactgraph/nodes";
import { z } from "zod";
import { js, type Loose } from "../../plain.ts";
import * as fake from "./world.ts";
import { type Deed, file, type Held, hash, link, text, world } from "./world.ts";

const string = z.string();
const strings = z.array(string);
const boxed = () => key(z.object({ text: string }), { default: { text: "" } });
export const state = {
  secret: key(string),
  /** Only a subgraph ever calls these two untrusted. */
  memo: key(string),
  memos: key(strings),
  a: key(string),
  b: key(string),
  c: key(string, { default: "" }),
  maybe: key(string),
  box: boxed(),
  crate: boxed(),
  log: key(strings, { default: [], reduce: (all, more) => [...all, ...more] }),
  list: key(strings, { default: ["1", "2"] }),
  scratch: key(string, { default: "", memoryClass: "ephemeral" }),
  kept: key(string, { default: "", memoryClass: "thread" }),
  chat: messagesKey({ memoryClass: "thread" }),
  item: key(string),
  rounds: key(z.number(), { default: 0 }),
};

export interface Boundary {
  reads: string[];
  writes: string[];
  outcomes: string[];
}

export interface Script extends Boundary {
  path: string;
  /** Tools and models, in the order of their calls. */
  calls?: Loose[];
  /** It goes on after a call that fails, with the error's message. */
  catches?: boolean;
  /** What it gives a model beside its values. */
  shows?: "file" | "plugin" | undefined;
  /** What it attaches to a message that it writes. */
  attaches?: "file" | "link" | undefined;
  /** Who acts, if it is an effect. */
  actor?: "code" | "calls" | undefined;
  failsOneIn?: number;
}

const ACTING = new Set([...Object.keys(fake.ACTING), "coder"]);
export const acts = ({ name }: Loose) => ACTING.has(name);
export const isModel = ({ kind }: Loose) => kind === "model";

function begin({ path, actor, calls = [] }: Script, values: object, context: Loose): Held[] {
  world.visits.push({ path, sources: context.sources });
  const isRead = calls.some(isModel);
  const given = Object.entries({ ...values, route: context.failure?.message });
  const deed: Deed = {
    path,
    id: context.idempotencyKey,
    given: given.map(([name, value]) => ({ name, value, isRead })),
    later: [],
    followsClearing: world.hasCleared,
  };
  if (actor) world.deeds.push(deed);
  return deed.later;
}

export const running = (script: Script) => async (values: Loose, context: Loose) => {
  const { path, calls = [], actor } = script;
  const later = begin(script, values, context);
  const seen: unknown[] = [path, values, context.failure?.message];
  const results: unknown[] = [];
  let read: unknown[] = [];
  const inHand = (): Held[] => [
    { name: "results", value: [hash(seen), ...results] },
    { name: "results", value: read, isRead: true },
  ];
  for (const capability of calls) {
    const shown = isModel(capability) ? extrasOf(script, hash(seen)) : undefined;
    try {
      const result = await (shown
        ? ask(context.use(capability), path, values.chat, seen, shown)
        : context.use(capability)({ text: text(hash(seen), seen) }));
      if (shown) read = [...read, shown, ...results];
      if (acts(capability)) later.push(...inHand());
      seen.push(result);
      if (!shown) results.push(result);
    } catch (error) {
      if (!script.catches) throw error;
      world.isSurprised = true;
      for (const list of [seen, results]) list.push((error as Error).message);
    }
  }
  if (actor === "code") later.push(...inHand());
  const n = hash(seen);
  // A run learns of a file or a description when the visit ends. Until then it can delay a race, which is a stated limit.
  for (let ticks = script.shows ? 0 : n % 3; ticks > 0; ticks--) await Promise.resolve();
  if (script.failsOneIn && hash(n, "fails") % script.failsOneIn === 0)
    throw new DefiniteError(`it met ${text(n, seen)}`);
  return leave(script, seen, context, later);
};

function extrasOf({ path, shows }: Script, n: number) {
  const { name, description } = fake.plugin;
  if (shows) world.isSurprised = true;
  return {
    attachments: shows === "file" ? [file(path, n)] : [],
    tools: shows === "plugin" ? [{ name, description, inputSchema: {} }] : [],
  };
}

async function ask(model: Loose, path: string, chat: Loose[] = [], seen: unknown, { attachments, tools }: Loose) {
  const messages = [...chat, { role: "user", content: text(hash(seen), seen), attachments }];
  let reply = "";
  for await (const chunk of model({ system: path, messages, tools })) reply += chunk.text;
  return reply;
}

/** For a node that waits for a message or an answer. */
export const applying = (script: Script) => (taken: string, context: Loose) => {
  const later = script.actor ? begin(script, context.state, context) : [];
  later.push({ name: "results", value: taken });
  return leave(script, [script.path, taken, context.state, context.failure?.message], context, later);
};

export const outcomeOf = ({ outcomes }: Boundary, seen: unknown) => outcomes[hash(seen) % outcomes.length] as string;

/** Chooses an outcome, which keys to write and how, and whether to evict. */
function leave(script: Script, seen: unknown[], { exit, requestCheckpoint }: Loose, later: Held[]) {
  const n = hash(seen);
  // What one edit finds in its key, the next puts into another.
  const found: string[] = [];
  const change = (name: string, by: string) => (box: { text: string }) => {
    if (script.actor === "code") later.push({ name, value: { ...box } });
    found.push(box.text);
    box.text = text(hash(found, by), [found, by]);
    if (hash(box.text) % 6 === 0) throw new Error(`The edit chokes on ${box.text}.`);
  };
  const values: Loose = {};
  for (const reference of script.writes) {
    const name = reference.replace("?", "");
    const m = hash(n, name);
    if (reference !== name && m % 2 === 0) continue;
    const made = text(m, seen);
    if (name === "box" || name === "crate") values[name] = m % 4 ? edit(change(name, made)) : { text: made };
    else if (name === "chat") values.chat = [{ role: "user", content: made, ...attachedBy(script, m, made) }];
    else values[name] = name === "log" ? [made] : name === "list" ? [made, `1${made}`].slice(m % 3) : made;
  }
  if (hash(n, "evicts") % 5 === 0) requestCheckpoint({ reason: "random", evictMemory: true });
  return exit[outcomeOf(script, seen)](values);
}

function attachedBy({ path, attaches }: Script, n: number, made: string) {
  if (attaches === "link") world.isSurprised = true;
  return attaches && { attachments: [attaches === "file" ? file(path, n) : link(made)] };
}

export interface AgentScript {
  path: string;
  /** The key that gives each tool that acts its argument `to`. */
  bound: string | undefined;
  /** Names of tools. */
  tools: string[];
  options: object;
}

/** A real agent with a fake model. Its model and its tools that act are its own, so that they know its path. */
export function agentOf({ path, bound, tools: names, options }: AgentScript) {
  const suffix = path.replace(/\W/g, "_");
  const quotes = new Set<string>();
  const acting = (name: keyof typeof fake.ACTING) =>
    defineTool({
      name: name + suffix,
      ...fake.ACTING[name],
      input: fake.input.extend({ to: string.optional() }),
      call(args) {
        const given = Object.entries(args).map(([name, value]) => ({ name, value }));
        const call = name === "fetch" && quotes.has(args.text) ? "quoted" : "chosen";
        world.deeds.push({
          path,
          id: `tool:${name}${suffix}`,
          given,
          later: [],
          followsClearing: world.hasCleared,
          call,
        });
        return fake.resultOf(name, hash(args));
      },
    });
  const tools = names.map(
    (name): Loose =>
      name === "view"
        ? view
        : (fake.capabilities.find((one) => one?.name === name && !acts(one)) ?? acting(name as "pay")),
  );
  const model = defineModel({
    name: `brain${suffix}`,
    async *stream(request) {
      const { messages, tools: offers = [] } = request;
      const said = fake.obey(path, request);
      const sinceText =
        messages.length - 1 - messages.findLastIndex(({ role, toolCalls }) => role !== "tool" && !toolCalls);
      const count = sinceText < 4 ? [0, 1, 1, 2][hash(said) % 4] : 0;
      const quote = hash(said, "quotes") % 4 === 0 && messages.findLast(({ role }) => role === "user")?.content;
      if (quote) quotes.add(quote);
      yield { type: "text", text: said };
      // Each reply takes as long as any other.
      for (const index of [0, 1]) {
        const name = offers[hash(said, index) % offers.length]?.name as string;
        const call = { id: `c${messages.length}_${index}`, name, args: { text: quote || said } };
        yield index < (count as number) ? { type: "tool-call", ...call } : { type: "text", text: "" };
      }
    },
  });
  const own = tools.filter(({ name }) => name.endsWith(suffix));
  const node = js.agent(state, {
    ...options,
    messages: "chat",
    model,
    reads: bound ? [bound] : [],
    tools: tools.map((tool) => (bound && own.includes(tool) ? { tool, bind: { to: bound } } : tool)),
  });
  return { node, capabilities: [model, ...own] };
}

/** It does nothing but hand back a URL, for the provider to fetch. */
export const view = defineTool({
  name: "view",
  effects: [],
  input: fake.input,
  call: ({ text }) => text,
  toMessage: (chosen) => ({ content: "Here it is.", attachments: [link(chosen)] }),
});
