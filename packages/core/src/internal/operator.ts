// Internal: for the command and the inspector, and outside the compatibility promise.
export { flowMarks } from "../graph/mermaid.ts";
export { allNodes } from "../graph/plan.ts";
export { hasModel } from "../graph/untrusted/facts.ts";
export { noteworthySources } from "../graph/untrusted/noteworthy.ts";
export { howToTrust } from "../graph/untrusted/trusting.ts";
export { alternativesOf, answerSchemaAt, choicesIn, payloadSchemaOf, type ValueSchema } from "../operator/choices.ts";
export { type SentDecision, sentDecisions } from "../operator/decided.ts";
export { type Wording, wordIncident } from "../operator/incidents.ts";
export { type Moment, momentOf } from "../operator/moment.ts";
export { nodeAt } from "../operator/nodes.ts";
export { rebuildRequest } from "../operator/rebuild.ts";
export { type Schemas, schemasOf } from "../operator/schemas.ts";
export { hasFailed, isHeldBack, type Standing, type Trace, type Traced, traceRun } from "../operator/trace.ts";
