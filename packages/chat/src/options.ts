import { type Journal, type Message, PactError, type Question, type Sealed } from "pactgraph";
import { checkOptions, forLog, type Rules, rule } from "pactgraph/authoring";
import type { Runs } from "pactgraph/runs";

/** Who has sent a request. `input` is the rest of the graph's input for a turn of theirs. */
export type ChatUser<Input> = { readonly user: string } & ({} extends Input
  ? { readonly input?: Input }
  : { readonly input: Input });

type Nobody = undefined | null | false;
type Authorized<Input> = ChatUser<Input> | Nobody | Promise<ChatUser<Input> | Nobody>;
type ConversationIn<Input> = unknown extends Input
  ? string
  : { [K in keyof Input]-?: NonNullable<Input[K]> extends readonly Message[] ? K : never }[keyof Input] & string;

/** What `chatHandler` is given. */
export interface ChatOptions<Input = unknown, Key extends string = string> {
  /** From `journalRuns`. Some worker on its journal must hold the graph. */
  runs: Runs;
  /** One turn of the conversation. */
  graph: Sealed<Input>;
  /** The conversation: an input of the graph, made with `messagesKey({ memoryClass: "thread" })`. */
  messages: Key & NoInfer<ConversationIn<Input>>;
  /** Says who has sent a request, from your own sign-in. Nothing means 401. It must not read the body. */
  authorize(request: Request): Authorized<Omit<NoInfer<Input>, NoInfer<Key>>>;
  /** Whether the user may answer an approval of their own turn. By default they may answer none. */
  canAnswer?(user: string, question: Question): boolean | Promise<boolean>;
  /** Streams a model's reasoning too. It may repeat the system prompt, or a tool's result. Default false. */
  reasoning?: boolean;
  /** Where the handler is mounted. Default "/api/chat". */
  basePath?: string;
  /** A larger request is a 413. Default 16 MiB. */
  maxBodyBytes?: number;
  /** Hears of each fault that the client sees only as a failure. By default it is printed, without credentials. */
  onError?(error: unknown): void;
}

/** The options, checked and filled in. */
export type Settings = Required<ChatOptions> & { readonly journal: Journal };

const OPTIONS: Rules<ChatOptions> = {
  runs: rule.such((runs: Runs) => runs?.journal, "what journalRuns gives"),
  graph: rule.any,
  messages: rule.any,
  authorize: rule.function,
  canAnswer: rule.function,
  reasoning: rule.flag,
  basePath: rule.such((path) => typeof path === "string" && path.startsWith("/"), 'a path like "/api/chat"'),
  maxBodyBytes: rule.whole(1),
  onError: rule.function,
};

export function settingsOf(options: ChatOptions): Settings {
  checkOptions(options, OPTIONS, ["runs", "authorize"]);
  const { runs, graph, messages, authorize, canAnswer = () => false, onError = print } = options;
  const { reasoning = false, basePath = "/api/chat", maxBodyBytes = 16 * 1024 * 1024 } = options;
  const { keys = [], reads = [] } = graph?.plan ?? {};
  const isConversation =
    keys.some(({ name, memoryClass, reduced }) => name === messages && memoryClass === "thread" && reduced) &&
    reads.some(({ key }) => key === messages);
  if (!isConversation) {
    const remedy = 'Name an input of a sealed graph that is a messagesKey({ memoryClass: "thread" }).';
    throw new PactError("options_invalid", `Invalid graph or messages. ${remedy}`);
  }
  const { journal } = runs;
  const path = basePath.replace(/\/$/, "");
  return { runs, graph, messages, authorize, canAnswer, reasoning, onError, maxBodyBytes, journal, basePath: path };
}

function print(error: unknown): void {
  const { message, stack } = forLog(error);
  console.error("%s\n%s", message, stack);
}
