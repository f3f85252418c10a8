import { originOf, resolveContract, toolEffectOf } from "../../contract/resolve.ts";
import { isAsync, isStated, KEEP_SYNCHRONOUS, STATE_A_CONTRACT } from "../../contract/stated.ts";
import { contractProblems } from "../../contract/validate.ts";
import { optionProblems, rule, type SpecRules } from "../../options.ts";
import { toJsonSchema } from "../../state/json-schema.ts";
import { isSchema } from "../../state/schema.ts";
import { LONGEST_TIMER_MS } from "../../time.ts";
import { didYouMean, notACount, outsideSet, quote } from "../../wording.ts";
import type { Retry, VisitDefinition } from "../definition.ts";
import { exitsFor } from "../exit.ts";
import type { Subject } from "../findings.ts";
import type { node } from "../node.ts";
import { derived, EXPIRED, type VisitPlan } from "../plan.ts";
import { warningsOf } from "../warnings.ts";
import { type Compiler, NONE, type Surroundings } from "./compiler.ts";

const KINDS = ["system", "observation", "conditional", "tool", "stream"];
const BOUNDARY = rule.known("reads", "writes", "outcomes", "contract");
const NODE: SpecRules<typeof node> = { ...BOUNDARY, ...rule.known("retry", "timeoutMs", "kind", "warnings", "run") };
// A `retry` passes here, to be refused with its reason.
const HUMAN = { ...BOUNDARY, ...rule.known("retry", "ask", "data", "answer", "clears", "within", "apply") };
const RECEIVE = { ...BOUNDARY, ...rule.known("topic", "payload", "trustedPayload", "within", "apply") };
const SLEEP = rule.known("reads", "for", "until");

/** For each sort of node: its fields, and those of them that must be functions. */
const SORTS = {
  node: { fields: NODE, functions: ["run"] },
  human: { fields: HUMAN, functions: ["ask", "apply"] },
  receive: { fields: RECEIVE, functions: ["apply"] },
  sleep: { fields: SLEEP, functions: [] },
} as const;

const TOPIC = /^[^\p{Cc}\p{Cs}]{1,200}$/u;

// Most nodes share the one default list of outcomes, and so share their exits.
const exitsOf = derived(exitsFor);

export function compileVisit(
  compiler: Compiler,
  definition: VisitDefinition,
  subject: Subject,
  around: Surroundings,
): VisitPlan {
  const { findings } = compiler;
  const { state, spec, waits, waitMs } = definition;
  const reads = compiler.uses(state, spec.reads, "reads", subject);
  const writes = compiler.uses(state, spec.writes, "writes", subject);
  const { kind, contract, problems } = readContract(definition);
  findings.has(subject, problems);
  findings.has(subject, specProblems(definition));
  if (kind === "tool" && contract.requiredCapabilities.length === 0 && problems.length === 0) {
    findings.invalid(subject, "is a tool node but declares no required capabilities. Name its tool.");
  }
  if (spec.retry !== undefined && (contract.idempotency !== "replay-safe" || kind === "human")) {
    const reason = `its idempotency is ${quote(contract.idempotency)}, so a second try could repeat its effect`;
    findings.add(
      "retry_unsafe",
      subject,
      `has a retry, but ${reason}. Remove the retry, or make the node replay-safe.`,
    );
  }

  if (contract.acceptsUntrusted) findings.has(subject, idleWaivers(definition, contract, reads, writes));
  compiler.hasClears ||= spec.clears !== undefined;

  const outcomes = compiler.outcomes(spec.outcomes, subject);
  const expires = waitMs !== undefined && waits !== "sleep";
  if (expires && outcomes.includes(EXPIRED)) {
    findings.invalid(subject, `lists the outcome "${EXPIRED}", which its \`within\` adds. Leave it out.`);
  }
  if (waits === "receive" && contract.idempotency !== "replay-safe") {
    findings.invalid(subject, "is a receive node with an effect. Do that in the node after it.");
  }

  const accepted = spec.answer ?? spec.payload;
  const toolEffect = problems.length === 0 && spec.contract && toolEffectOf(kind, spec.contract, contract);
  const plan: VisitPlan = {
    type: "visit",
    index: subject.index,
    name: subject.name,
    path: subject.path,
    reads,
    writes,
    outcomes: expires ? [...new Set([...outcomes, EXPIRED])] : outcomes,
    kind,
    origin: originOf(kind, contract),
    contract: compiler.shared(spec.contract, { kind, reads, writes, contract }),
    timeoutMs: spec.timeoutMs,
    attempts: spec.retry?.attempts ?? 1,
    answerSchema: isSchema(accepted) ? toJsonSchema(accepted) : undefined,
    ...(toolEffect && { toolEffect }),
    ...(waits === "receive" && { topic: String(spec.topic) }),
    ...(waitMs !== undefined && { waitMs }),
  };
  if (spec.warnings) warningsOf.set(plan, spec.warnings);
  const rechecks = around.rechecks.size === 0 ? NONE : plan.reads.flatMap(({ key }) => around.rechecks.get(key) ?? []);
  compiler.code.put(plan.index, {
    plan,
    spec: spec.retry ? { ...spec, retry: { ...spec.retry } } : spec,
    isStated: isStated(spec),
    exits: exitsOf(outcomes),
    keys: around.keys,
    rechecks,
  });
  return plan;
}

/** Where there are problems the contract is the kind's default, so that the other checks can go on. */
export function readContract({
  waits,
  spec,
}: VisitDefinition): Pick<VisitPlan, "kind" | "contract"> & { problems: string[] } {
  const stated = spec.kind ?? "system";
  const kind = waits ?? (KINDS.includes(stated) ? stated : "system");
  const problems = contractProblems(spec.contract);
  if (!waits) problems.push(...outsideSet("kind", stated, KINDS));
  if (problems.length === 0 && !isStated(spec) && isAsync(spec.run)) {
    problems.push(`an async \`run\`, but does not say whether it is safe to repeat. ${STATE_A_CONTRACT}`);
  }
  const keys = { readKeys: copyOf(spec.reads), writeKeys: copyOf(spec.writes) };
  return { kind, contract: resolveContract(kind, problems.length > 0 ? undefined : spec.contract, keys), problems };
}

/** A key that the node writes can be waived too, since an edit reads it. */
function idleWaivers(
  { waits }: VisitDefinition,
  { acceptsUntrusted: { keys = [], results } = {}, requiredCapabilities }: VisitPlan["contract"],
  ...uses: VisitPlan["reads"][]
): string[] {
  const used = new Set(uses.flat().map(({ key }) => key));
  const unused = keys.filter((key) => !used.has(key));
  const takesNothing = results && requiredCapabilities.length === 0 && waits !== "receive";
  return [
    ...unused.map((key) => `a waiver for ${quote(key)}, which it does not read.${didYouMean(key, used)}`),
    ...(takesNothing ? ["a waiver for `results`, but no tool, model or topic that could give any."] : []),
  ];
}

function copyOf(names: readonly string[] | undefined): string[] {
  return Array.isArray(names) ? [...names] : [];
}

function specProblems({ waits, spec }: VisitDefinition): string[] {
  const { fields, functions } = SORTS[waits ?? "node"];
  const problems = optionProblems<object>(spec, fields, "field");
  for (const field of functions) if (typeof spec[field] !== "function") problems.push(`no ${field} function.`);
  for (const field of waits ? (["data", "until"] as const) : []) {
    if (spec[field] !== undefined && typeof spec[field] !== "function")
      problems.push(`a \`${field}\` that is not a function.`);
  }
  for (const field of waits ? (["ask", "data", "until", "apply"] as const) : []) {
    if (isAsync(spec[field])) problems.push(`an async \`${field}\`. ${KEEP_SYNCHRONOUS}`);
  }
  if (waits === "human" && !isSchema(spec.answer)) problems.push("no schema for its answer.");
  if (waits === "receive" && !isSchema(spec.payload)) problems.push("no schema for its payload.");
  if (waits === "receive" && !(typeof spec.topic === "string" && TOPIC.test(spec.topic))) {
    problems.push(
      `the invalid topic ${quote(spec.topic)}. Use a name of 1 to 200 characters, with no control characters.`,
    );
  }
  if (spec.trustedPayload !== undefined && typeof spec.trustedPayload !== "boolean")
    problems.push("a trustedPayload that is not true or false.");
  if (spec.warnings !== undefined && typeof spec.warnings !== "function")
    problems.push("warnings that are not a function.");
  if (spec.kind === "conditional" && spec.writes?.length)
    problems.push("writes, which a conditional node cannot make.");
  if (spec.timeoutMs !== undefined && !(isWait(spec.timeoutMs) && spec.timeoutMs > 0)) {
    problems.push(`invalid timeoutMs ${quote(spec.timeoutMs)}. Use a number above 0, up to ${LONGEST_TIMER_MS}.`);
  }
  if (spec.retry !== undefined) problems.push(...retryProblems(spec.retry));
  return problems;
}

function retryProblems(retry: Retry): string[] {
  if (typeof retry !== "object" || retry === null) return ["a retry that is not like { attempts: 3 }."];
  const { attempts = 0, backoffMs = 0, when = Boolean } = retry;
  return [
    ...optionProblems(retry, rule.known("attempts", "backoffMs", "when"), "retry field"),
    ...notACount("retry.attempts", attempts),
    ...(isWait(backoffMs) ? [] : [`invalid retry.backoffMs ${quote(backoffMs)}. Use a number from 0 up.`]),
    ...(typeof when === "function" ? [] : ["a retry.when that is not a function."]),
  ];
}

function isWait(milliseconds: unknown): boolean {
  return typeof milliseconds === "number" && milliseconds >= 0 && milliseconds <= LONGEST_TIMER_MS;
}
