// `pactgraph/explain`: for tools that show graphs and runs to a person, as the command and the inspector do.
export { choicesIn, type ValueSchema } from "./explain/choices.ts";
export { type Wording, wordIncident } from "./explain/incidents.ts";
export { nodeAt } from "./explain/nodes.ts";
export { rebuildRequest } from "./explain/rebuild.ts";
export { type Schemas, schemasOf } from "./explain/schemas.ts";
export { untrustedSources } from "./explain/sources.ts";
export { hasFailed, isHeldBack, type Trace, type Traced, traceRun } from "./explain/trace.ts";
export { flowMarks } from "./graph/mermaid.ts";
export { allNodes } from "./graph/plan.ts";
export { followNews, type RunNews } from "./service/news.ts";
export { workersOf } from "./service/workers.ts";
export { listWaitingRuns, readWaits } from "./stored/manage-runs.ts";
export { type Moment, momentOf } from "./stored/moment.ts";
export { readHistory } from "./stored/read-run.ts";
export { listTurns, readThreadValue, type ThreadValue } from "./stored/thread/manage-threads.ts";
