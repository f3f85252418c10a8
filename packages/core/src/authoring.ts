// `pactgraph/authoring`: for whoever writes a library of nodes or an adapter. An application needs none of it.
export { hasEffects, reachesOutside } from "./capability/capability.ts";
export { estimateTokens } from "./capability/estimate.ts";
export { synchronous } from "./contract/stated.ts";
export { withoutCredentials } from "./credentials.ts";
export { hasCode, ownMessage } from "./errors.ts";
export { declarationOf } from "./graph/declaration.ts";
export { waitingNode } from "./graph/node.ts";
export { vouch } from "./graph/untrusted/vouch.ts";
export { checkOptions, checkSpec, type Rule, type Rules, rule, type SpecRules } from "./options.ts";
export { isFetched } from "./state/files.ts";
export { type JsonCheck, jsonCheckOf } from "./state/json-check.ts";
export { outputJsonSchema, promiseJsonSchema, whenDescribed } from "./state/json-schema.ts";
export { resolveReferences } from "./state/reference.ts";
export { describeIssues, validate } from "./state/schema.ts";
export { escapeInvisible } from "./state/visible.ts";
export { forLog } from "./thrown.ts";
export { toMilliseconds } from "./time.ts";
export { visitOf } from "./visit/context.ts";
