// `pactgraph/rules`: for a node library, a journal or an adapter that checks its options as Pactgraph does.
export { checkOptions, checkSpec, type Rule, type Rules, rule, type SpecRules } from "./options.ts";
