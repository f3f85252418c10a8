// What the server tells the page. All of it is plain JSON, and bounded however large the run is.
import type { InDoubt, JsonSchema, NodeContract, NodePlan, Origin, Question, RunSummary, Usage } from "pactgraph";

export type KeyUse = NodePlan["writes"][number];

export interface Problem {
  code: string;
  message: string;
}

/** A value as text for a person. */
export interface Shown {
  /** `text`, `number`, `list`, `Date`, `Map`, `bytes` and so on. */
  type: string;
  text: string;
  /** How many characters were left out. */
  omitted: number;
}

export interface ShownEntry extends Shown {
  key: string;
  origin: Origin;
  writer: string | undefined;
}

export interface ChangeView {
  before: ShownEntry | undefined;
  after: ShownEntry;
  /** `after` is a branch's update, which the join has yet to fold. */
  isUpdate: boolean;
}

export interface StateView {
  /** `json` is there for a value that a form can give back unchanged. */
  entries: (ShownEntry & { json: string | undefined })[];
  /** The keys of the root graph that accept an edit. */
  editable: string[];
}

export type QuestionView = Question & { run: RunSummary; schema: JsonSchema | undefined };
export type DoubtView = InDoubt & { run: RunSummary; outcomes: readonly string[]; writes: readonly KeyUse[] };
export type WaitingView = QuestionView | DoubtView;

export interface WaitingList {
  items: WaitingView[];
  /** How many more the same runs wait for. */
  omitted: number;
}

export interface InboxView extends WaitingList {
  next: string | undefined;
  /** Runs that may wait for something, but cannot be read. */
  unreadable: (Problem & { runId: string })[];
}

/** How far a run has come, by the paths and edge ids of its diagram. */
export interface Progress {
  visits: [path: string, count: number][];
  entered: string[];
  current: string[];
  waiting: string[];
  taken: string[];
}

export interface RunView extends RunSummary {
  fingerprint: string;
  steps: number;
  usage: Usage;
  outcome: string | undefined;
  error: Problem | undefined;
  parent: string | undefined;
  /** The innermost nodes that the run is at. */
  at: string[];
  waiting: WaitingList;
  progress: Progress;
}

/** Something that happened at or after a step. */
export interface Remark {
  tone: "plain" | "decision" | "trouble";
  title: string;
  detail?: string;
}

/** Step 0 is the input. */
export interface StepView {
  step: number;
  at: number;
  /** Since the step before. */
  elapsedMs: number;
  type: "input" | "visit" | "join";
  node: string;
  outcome: string | undefined;
  to: string | undefined;
  usage: Usage | undefined;
  remarks: Remark[];
}

export interface StepDetail extends StepView {
  changes: ChangeView[];
}

export interface NodeView {
  path: string;
  kind: string;
  reads: readonly KeyUse[];
  writes: readonly KeyUse[];
  outcomes: readonly string[];
  visits: number;
  usage: Usage;
  /** The ids of the capabilities that preflight chose. */
  chosen: string[];
  /** Only for a node that runs code. */
  code: { origin: Origin; contract: NodeContract; attempts: number; timeoutMs: number | undefined } | undefined;
}

/** A node to be drawn. A graph has `edges` among its `children`, and a fork has only `children`. */
export interface Shape {
  path: string;
  name: string;
  kind: string;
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
  /** Absent for a graph that is too large to draw. */
  root: Shape | undefined;
}
