import type { Journal, Message, Question, RunQueue, Sealed } from "pactgraph";
import { unknownFields } from "pactgraph/internal/runs";
import { refuseOptions } from "pactgraph/internal/visit";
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
  /** Hears of each fault that the client sees only as a failure. Default `console.error`. */
  onError?(error: unknown): void;
}

/** The options, checked and filled in. */
export type Settings = Required<ChatOptions> & { readonly journal: Journal & { readonly queue: RunQueue } };

const NAMES = [
  "runs",
  "graph",
  "messages",
  "authorize",
  "canAnswer",
  "reasoning",
  "basePath",
  "maxBodyBytes",
  "onError",
];

export function settingsOf(options: ChatOptions): Settings {
  const { runs, graph, messages, authorize, canAnswer = () => false, onError = console.error } = options;
  const { reasoning = false, basePath = "/api/chat", maxBodyBytes = 16 * 1024 * 1024 } = options;
  const { keys = [], reads = [] } = graph?.plan ?? {};
  const isConversation =
    keys.some(({ name, memoryClass, reduced }) => name === messages && memoryClass === "thread" && reduced) &&
    reads.some(({ key }) => key === messages);
  const problems = [
    !runs?.journal?.threads && "invalid runs. Use journalRuns, on a journal that keeps threads.",
    !isConversation &&
      'invalid graph or messages. Name an input of a sealed graph that is a messagesKey({ memoryClass: "thread" }).',
    ...Object.entries({ authorize, canAnswer, onError }).map(
      ([name, given]) => typeof given !== "function" && `invalid ${name}. Use a function.`,
    ),
    typeof reasoning !== "boolean" && "invalid reasoning. Use true or false.",
    !(typeof basePath === "string" && basePath.startsWith("/")) && 'invalid basePath. Use a path like "/api/chat".',
    !(Number.isSafeInteger(maxBodyBytes) && maxBodyBytes > 0) && "invalid maxBodyBytes. Use a whole number above 0.",
  ];
  refuseOptions([...unknownFields("option", options, NAMES), ...problems.filter((problem) => problem !== false)]);
  const journal = runs.journal as Settings["journal"];
  const path = basePath.replace(/\/$/, "");
  return { runs, graph, messages, authorize, canAnswer, reasoning, onError, maxBodyBytes, journal, basePath: path };
}
