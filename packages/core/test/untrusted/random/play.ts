// Runs random graphs as the turns of a thread, and stands in for the people and the senders that they wait for.
import { execute, type Journal, memoryJournal, resume, send } from "pactgraph";
import { fakeClock } from "pactgraph/testing";
import type { Loose } from "../../plain.ts";
import type { Subject } from "./waive.ts";
import { file, hash, outside, text, world } from "./world.ts";

export interface Turn extends Pick<typeof world, "deeds" | "visits" | "fetched" | "isSurprised" | "hasCleared"> {
  subject: Subject;
  journal: Journal;
  run: Loose;
  /** The questions that were answered, but for an agent's that were denied. */
  prompts: string[];
  /** By idempotency key: what a person was told of each effect that they released from a hold. */
  released: Map<string, string>;
}

/** It stops after a turn that does not complete. */
export async function play(subjects: Subject[], seed: number, secret: number): Promise<Turn[]> {
  const differsOpenly = subjects.every(({ setting }) => setting === "strict");
  Object.assign(world, { secret, differsOpenly, hasCleared: false, isSurprised: false });
  const journal = memoryJournal();
  const turns: Turn[] = [];
  for (const [index, subject] of subjects.entries()) {
    if (turns.some(({ run }) => run.status !== "completed")) break;
    Object.assign(world, { deeds: [], visits: [], fetched: [] });
    world.isSurprised ||= subject !== subjects[0];
    const { sealed, registry, made } = subject;
    const at = { journal, registry, clock: fakeClock(0), runId: `turn${index}` };
    const thread = subjects.length > 1 && { thread: "t" };
    const started = await execute(sealed, inputOf(subject, hash(seed, index)), { ...at, ...thread });
    for (const topic of made.topics) {
      for (let n = 0; n < 5; n++)
        await send(sealed, { ...at, topic, payload: topic === "untrusted" ? outside("topic", n) : `${n}` });
    }
    turns.push({ subject, journal, ...(await attend(sealed, started, at)), ...world });
  }
  return turns;
}

function inputOf({ made }: Subject, n: number) {
  const given = (key: string, m = 0) => (made.marked.has(key) ? outside(key, m) : `${m}`);
  const chat: object[] = [{ role: "user", content: "7", ...(n % 6 === 0 && { attachments: [file("input", n)] }) }];
  if (n % 12 === 1) {
    world.isSurprised = true;
    chat.push({ role: "assistant", content: "", toolCalls: [{ id: `old${n}`, name: "page", args: {} }] });
    chat.push({ role: "tool", toolCallId: `old${n}`, content: outside("history", n) });
  }
  return {
    secret: given("secret"),
    memo: given("memo"),
    memos: [given("memos"), given("memos", 1)],
    a: "1",
    b: "2",
    chat,
  };
}

/** By default, a person's silence is no model's choice. So only under the strict setting does the prompt bear on it. */
function isIgnored({ kind, node, prompt, dueAt }: Loose): boolean {
  return kind === "question" && dueAt !== undefined && hash(world.differsOpenly ? prompt : node) % 4 === 0;
}

async function attend(sealed: Loose, started: Loose, at: Loose) {
  const prompts: string[] = [];
  const released = new Map<string, string>();
  const answer = ({ prompt, data }: Loose) => {
    const isCall = data?.toolCallId !== undefined;
    if (isCall && hash(prompt) % 2 === 0) return { value: false };
    prompts.push(prompt);
    world.hasCleared ||= isCall;
    // A person may copy what they are shown into their answer.
    return { value: isCall || text(hash(prompt), prompt) };
  };
  const resolve = ({ cause, idempotencyKey }: Loose) => {
    if (!cause.message.includes("is an effect, and was not started")) return { action: "fail" };
    released.set(idempotencyKey, cause.message);
    return { action: "retry" };
  };
  let run = started;
  while (run.status === "suspended") {
    const open = run.waiting.filter((item: Loose) => !isIgnored(item));
    const dueAt = Math.min(...[...run.waiting, ...run.pending].map((wait) => Number(wait.dueAt ?? Infinity)));
    if (open.length === 0 && dueAt === Infinity) break;
    if (open.length === 0) void at.clock.advance(Math.max(0, dueAt - at.clock.now()));
    const replies = (kind: string, reply: (item: Loose) => unknown): Loose =>
      Object.fromEntries(open.flatMap((item: Loose) => (item.kind === kind ? [[item.id, reply(item)]] : [])));
    run = await resume(sealed, {
      ...at,
      answers: replies("question", answer),
      resolutions: replies("in-doubt", resolve),
    });
  }
  return { run, prompts, released };
}
