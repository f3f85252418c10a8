// Whether the turn after a stopped one starts from a conversation that is true, and that a provider would take.
import type { JournalRecord, Message, ModelRequest, Run, Sealed } from "pactgraph";
import { show } from "./verdict.ts";

/** A model's call of a tool that has effects. */
export interface MadeCall {
  readonly id: string;
  readonly node: string;
  readonly tool: string;
  /** How many of its tries have begun, and have not failed for certain. */
  mayHaveActed: number;
}

/** What a stopped turn did, and what came of it. */
export interface Aftermath {
  readonly graph: Sealed;
  readonly run: Run;
  readonly records: readonly JournalRecord[];
  readonly made: readonly MadeCall[];
  /** The thread's values, as the next turn found them. */
  readonly values: Readonly<Record<string, unknown>>;
  /** What the models of the next turn were sent. */
  readonly requests: readonly ModelRequest[];
}

/** The answers that tell a model that its call has done nothing. */
const DENIES_EFFECT = /^(This call was stopped before it had any effect|The call was not made|The call failed\.$)/m;

/** The lists of messages that the thread keys of a graph hold. */
export function conversationsIn({ plan }: Sealed, valueAt: (key: string) => unknown): (readonly Message[])[] {
  const isMessage = (item?: Partial<Message>): boolean =>
    typeof item?.content === "string" && ["user", "assistant", "tool"].includes(item.role as string);
  return plan.keys
    .filter(({ memoryClass, reduced }) => memoryClass === "thread" && reduced)
    .map(({ name }) => valueAt(name))
    .filter((list): list is Message[] => Array.isArray(list) && list.length > 0 && list.every(isMessage));
}

/** A line for each thing that the next model is not told, or is told wrongly. */
export function untold({ graph, run, records, made, values, requests }: Aftermath, unbroken?: Run): string[] {
  const conversations = conversationsIn(graph, (key) => values[key]);
  const messages = conversations.flat();
  const usual = unbroken && conversationsIn(graph, (key) => unbroken.envelope.get(key)?.value).flat();
  // A graph may keep an agent's calls to itself and report them in its own words, which only its author can judge.
  const isReported = ({ tool }: MadeCall): boolean =>
    usual?.every(({ toolCalls = [] }) => toolCalls.every(({ name }) => name !== tool)) === true &&
    (run.status === "completed" || messages.length >= usual.length);
  // A person's word counts, even where it is wrong.
  const isRuledOut = ({ node }: MadeCall): boolean =>
    records.some((record) => record.type === "resolved" && record.node === node && record.action !== "complete");

  const problems = made.flatMap((call) => {
    if (call.mayHaveActed === 0) return [];
    const subject = `the call ${show(call.id)} of ${show(call.tool)} was made, but the next turn`;
    const answer = messages.findLast(({ toolCallId }) => toolCallId === call.id);
    if (answer === undefined) return isReported(call) ? [] : `${subject} is not told of it`;
    const isDenied = answer.isError && DENIES_EFFECT.test(answer.content) && !isRuledOut(call);
    return isDenied ? `${subject} is told: ${show(answer.content)}` : [];
  });
  const flaws = [
    ...conversations.map((list) => flawIn(list, "the thread's conversation")),
    ...requests.map((request) => flawIn(request.messages, "what the next model is sent")),
  ];
  return [...new Set([...problems, ...flaws.filter((flaw) => flaw !== undefined)])];
}

/** Each call must be answered once, in order, directly after its reply. */
function flawIn(messages: readonly Message[], where: string): string | undefined {
  let open: string[] = [];
  for (const { role, toolCallId, toolCalls = [] } of messages) {
    if (open.length > 0 && toolCallId !== open[0]) break;
    if (role === "tool" && open.length === 0)
      return `in ${where}, the answer to ${show(toolCallId)} follows no such call`;
    open = role === "tool" ? open.slice(1) : toolCalls.map(({ id }) => id);
  }
  return open.length > 0 ? `in ${where}, the call ${show(open[0])} has no answer in its place` : undefined;
}
