// What the server tells the page. All of it is plain JSON.
import type { JsonSchema, NodeContract, NodePlan, Origin, RunSummary, StoredRun, Usage } from "pactgraph";
import type { Choice, Complaint, Field } from "./forms/field.ts";

export type KeyUse = NodePlan["writes"][number];

export interface Problem {
  code: string;
  message: string;
  details?: NamedValue[];
  complaints?: Complaint[];
}

/** A value as text for a person. */
export interface Shown {
  /** `text`, `number`, `list`, `Date`, `Map`, `bytes` and so on. */
  type: string;
  text: string;
  /** How many characters were left out. */
  omitted: number;
}

export interface NamedValue extends Shown {
  key: string;
}

export interface ShownEntry extends NamedValue {
  origin: Origin;
  writer: string | undefined;
  /** The untrusted sources that it may come from. */
  sources: readonly string[] | undefined;
  /** For a list of messages. */
  conversation?: Conversation | undefined;
}

export interface DiffRow {
  kind: "same" | "added" | "removed" | "skipped";
  parts: { text: string; marked?: boolean; skipped?: boolean }[];
}

export interface ChangeView {
  before: ShownEntry | undefined;
  after: ShownEntry;
  /** `after` is a branch's update, which the join has yet to fold. */
  isUpdate: boolean;
  isSame: boolean;
  rows: DiffRow[];
  /** Where all that changed is that a conversation grew. */
  appended?: Conversation | undefined;
}

export interface StateView {
  /** The graph whose state this is. The root's path is empty. */
  owner: { path: string; name: string };
  /** `json` is there for a value that JSON can hold. */
  entries: (ShownEntry & { json: string | undefined })[];
  /** The keys of the root graph that accept an edit. */
  editable: string[];
}

export interface MessageView {
  role: string;
  text: string;
  reasoning?: string;
  calls: { id: string; name: string; args: string }[];
  /** On a tool's result: the tool's name. */
  answers?: string | undefined;
  isError?: boolean | undefined;
  files: string[];
}

export interface Conversation {
  /** How many messages before these were left out. */
  earlier: number;
  messages: MessageView[];
}

export interface RequestView {
  system: string | undefined;
  offers: { name: string; description: string | undefined; schema: string }[];
  outputSchema: string | undefined;
  conversation: Conversation;
}

export interface ModelCall {
  model: string;
  /** Nothing unless its worker stored requests. */
  sent: RequestView | undefined;
  reply: MessageView;
  usage: Usage | undefined;
  error: Problem | undefined;
}

/** What a model has said so far. */
export interface LiveReply {
  node: string;
  reply: MessageView;
}

interface Open {
  id: string;
  node: string;
  run: RunSummary;
  /** Which visit of its node it is. */
  round: number;
}

export interface QuestionView extends Open {
  kind: "question";
  prompt: string;
  askedAt: string;
  dueAt: string | undefined;
  schema: JsonSchema | undefined;
  /** What the question's `data` holds. */
  facts: NamedValue[];
  /** The effects that an answer may clear, with all the untrusted sources that reach each. */
  clears: { outcome: string; node: string; sources: string[] }[];
  /** The answers that get a button each, and the form of any others. */
  choices: Choice[];
  form: Field | undefined;
  /** For an agent's call of a tool. The form then holds the arguments that may be edited. */
  approval?: { tool: string; risk: string; args: NamedValue[]; note: string };
}

export interface DoubtView extends Open {
  kind: "in-doubt";
  idempotencyKey: string;
  /** The first, if it has been given up or tried again since. */
  cause: Problem;
  /** It is known to have failed, or was given up. */
  hasFailed: boolean;
  /** It has not started, and waits for leave to. */
  isHeldBack: boolean;
  calls: { capability: string; args: string; idempotencyKey: string }[];
  outcomes: readonly string[];
  writes: readonly KeyUse[];
}

export type WaitingView = QuestionView | DoubtView;

export interface WaitingList {
  items: WaitingView[];
  /** How many more the same runs wait for. */
  omitted: number;
}

/** What has become of a question or a doubt. Nothing is `settled` while it is open. */
export interface Fate {
  settled?: string;
}

export interface InboxView extends WaitingList {
  next: string | undefined;
  /** Runs that may wait for something, but cannot be read. */
  unreadable: (Problem & { runId: string })[];
}

export type NodeState = "running" | "waiting" | "in-doubt" | "failed" | "stopped";

/** How far a run has come, by the paths and edge ids of its diagram. */
export interface Progress {
  visits: [path: string, count: number][];
  failures: [path: string, count: number][];
  entered: string[];
  current: string[];
  waiting: string[];
  /** For the nodes that the run is at, and those around them. */
  states: [path: string, state: NodeState][];
  /** What became of the branches of a race, and of visits that were reversed. */
  verdicts: [path: string, verdict: "won" | "lost" | "undone"][];
  taken: string[];
}

export interface PendingView {
  kind: string;
  node?: string;
  topic?: string;
  dueAt?: string;
}

export interface RunView extends RunSummary, Pick<StoredRun, "phase" | "accepts"> {
  fingerprint: string;
  steps: number;
  /** The id of the timeline's last row. */
  lastRow: string;
  usage: Usage;
  outcome: string | undefined;
  error: Problem | undefined;
  parent: string | undefined;
  /** The innermost nodes that hold the run up. */
  at: string[];
  running: { node: string; since: number }[];
  waiting: WaitingList;
  pending: PendingView[];
  /** The topics that it can be sent messages on. */
  topics: readonly string[];
  progress: Progress;
  live: LiveReply[];
  /** A worker serves its graph now. */
  hasWorker: boolean;
  /** Why nothing takes it further. */
  unserved: Problem | undefined;
}

export interface ListedRun extends RunSummary {
  unserved?: Problem;
}

export interface TurnView extends Omit<RunView, "progress"> {
  /** What the turn has added. */
  conversation: Conversation;
  /** Its visits of nodes that ask a model. */
  calls: StepView[];
}

export interface ThreadView {
  /** Oldest first. */
  turns: TurnView[];
  /** The cursor of the turns before these. */
  next: string | undefined;
  /** What turns said that have been deleted. */
  earlier: Conversation | undefined;
  /** Its other values, once it has no turns left. */
  values: NamedValue[];
}

/** Something that happened at or after a row of the timeline. */
export interface Remark {
  tone: "plain" | "decision" | "trouble";
  title: string;
  detail?: string;
}

/** A row of the timeline. Step 0 is the input. */
export interface StepView {
  /** A step's number. A row between steps has that of the step before, a dot and a count, as in "4.1". */
  id: string;
  step: number;
  at: number;
  /** Of this visit alone. */
  durationMs: number;
  type: "input" | "visit" | "join" | "failed" | "doubted" | "held" | "forked";
  node: string;
  kind: string | undefined;
  outcome: string | undefined;
  to: string | undefined;
  /** The code of a failure, or the keys that a fork edited. */
  note: string | undefined;
  usage: Usage | undefined;
  isUndone: boolean;
  remarks: Remark[];
}

/** A stretch of the rows that match a filter. */
export interface RowWindow {
  total: number;
  /** The place of the first among all that match. */
  from: number;
  rows: StepView[];
}

export interface StepDetail extends StepView {
  usesModel: boolean;
  /** The item of the map that it ran in. */
  item: ShownEntry | undefined;
  changes: ChangeView[];
  reads: ShownEntry[];
  error: Problem | undefined;
}

export interface NodeView {
  path: string;
  kind: string;
  reads: readonly KeyUse[];
  writes: readonly KeyUse[];
  outcomes: readonly string[];
  visits: number;
  /** Its first rows of the timeline. An item of a map has its input. */
  rows: (StepView & { item: string | undefined })[];
  moreRows: number;
  usage: Usage;
  /** The ids of the capabilities that preflight chose. */
  chosen: string[];
  /** Only for a node that runs code. */
  code: { origin: Origin; contract: NodeContract; attempts: number; timeoutMs: number | undefined } | undefined;
  topic: string | undefined;
  waitMs: number | undefined;
  flow: Shape["flow"];
}

/** A node to be drawn. A graph has `edges` among its `children`, and a fork has only `children`. */
export interface Shape {
  path: string;
  name: string;
  kind: string;
  /** A few words more, such as a topic. */
  note?: string | undefined;
  /** What it has to do with untrusted content, as in "source web" or "cleared by approve". */
  flow?: readonly string[] | undefined;
  children: Shape[];
  edges: Edge[];
}

/** `from` and `to` are names of children. No `from` is the start, and a `to` that is no child is an outcome. */
export interface Edge {
  id: string;
  from: string | undefined;
  to: string;
  label: string;
  onError: boolean;
}

export interface Diagram {
  nodes: number;
  root: Shape;
}
