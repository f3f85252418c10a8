export type { CallOptions, Capability, Descriptor, Tool } from "./capability/capability.ts";
export { defineModel, defineTool } from "./capability/capability.ts";
export type {
  Attachment,
  Message,
  Model,
  ModelChunk,
  ModelRequest,
  ToolCall,
  ToolOffer,
  Usage,
} from "./capability/model.ts";
export { createRegistry, type Registry } from "./capability/registry.ts";
export { compareRisk, type EffectClass, type RiskClass, type TrustClass } from "./capability/risk.ts";
export { model, type Selector, selectTool } from "./capability/selector.ts";
export type { ContextPolicy, ContractSpec, NodeContract, NodeKind } from "./contract/contract.ts";
export { defaultContract, IDEMPOTENT, PURE, SINGLE_SHOT } from "./contract/contract.ts";
export type { Migration, ResumeOptions, Run, RunOptions } from "./driver/options.ts";
export { DefiniteError, type Issue, PactError } from "./errors.ts";
export type { Apply, CheckpointRequest, Context } from "./graph/context.ts";
export type { Retry } from "./graph/definition.ts";
export type { Exit, Exits } from "./graph/exit.ts";
export { map, parallel, race } from "./graph/fork.ts";
export { type Graph, type Guard, graph } from "./graph/graph.ts";
export { toMermaid } from "./graph/mermaid.ts";
export { type Boundary, type Node, node } from "./graph/node.ts";
export type { Placement } from "./graph/placement.ts";
export type { GraphPlan, NodePlan } from "./graph/plan.ts";
export type { PreflightReport, Waiver } from "./graph/preflight.ts";
export { resolveNodeContract, type Sealed, seal } from "./graph/seal.ts";
export { type UntrustedReport, untrustedReport } from "./graph/untrusted/report.ts";
export type { EventLog } from "./journal/events.ts";
export type { Incident, Position, Step } from "./journal/history.ts";
export { type Journal, journalErrors } from "./journal/journal.ts";
export type { AppendOptions, Lease } from "./journal/lease.ts";
export type { Mailbox } from "./journal/mailbox.ts";
export { memoryJournal } from "./journal/memory.ts";
export type { Note, NoteStore } from "./journal/notes.ts";
export type { RunQueue } from "./journal/queue.ts";
export type { JournalRecord } from "./journal/record.ts";
export { decodeRecord, encodeRecord, JOURNAL_FORMAT } from "./journal/record-codec.ts";
export type { NewRun, Page, RunQuery, RunStatus, RunSummary } from "./journal/summary.ts";
export type { Threads } from "./journal/threads.ts";
export type { RunCommand } from "./lifecycle/commands.ts";
export type { Phase } from "./lifecycle/phase.ts";
export type { GraphLimits, RunLimits } from "./limits.ts";
export type { Answer, Resolution } from "./scheduler/decisions.ts";
export type { Checkpoint } from "./scheduler/scheduler.ts";
export type { InDoubt, Pending, Question, Waiting } from "./scheduler/status.ts";
export { deleteRun, pruneRuns } from "./service/delete.ts";
export { execute, preflight } from "./service/doors/execute.ts";
export { type Followed, type Following, follow, followResume } from "./service/doors/follow.ts";
export { resume } from "./service/doors/resume.ts";
export { type SendOptions, send } from "./service/doors/send.ts";
export { type Edit, edit } from "./state/edit.ts";
export type { Entry, Envelope } from "./state/envelope.ts";
export { toJsonSchema } from "./state/json-schema.ts";
export type { Key, KeyOptions, KeyRef, MemoryClass, Origin, State, Values } from "./state/key.ts";
export { key } from "./state/key.ts";
export { checkSchema, type JsonSchema } from "./state/schema.ts";
export { type ForkOptions, forkRun } from "./stored/fork-run.ts";
export { listRuns, listWaiting } from "./stored/manage-runs.ts";
export type { KeyChange } from "./stored/moment.ts";
export { readChanges, readRun, readState, type StoredRun } from "./stored/read-run.ts";
export { deleteThread, readThread, type StoredThread } from "./stored/thread/manage-threads.ts";
export type { Clock, Duration } from "./time.ts";
export type { RunEvent } from "./visit/events.ts";
