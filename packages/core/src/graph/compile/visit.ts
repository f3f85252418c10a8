import { originOf, resolveContract } from "../../contract/resolve.ts";
import { contractProblems } from "../../contract/validate.ts";
import { isSchema, toJsonSchema } from "../../state/schema.ts";
import { notACount, outsideSet, quote, unknownFields } from "../../wording.ts";
import type { Retry, VisitDefinition } from "../definition.ts";
import { exitsFor } from "../exit.ts";
import type { Subject } from "../findings.ts";
import { derived, type VisitPlan } from "../plan.ts";
import { type Compiler, type ContractReading, NONE, type Surroundings } from "./compiler.ts";

const KINDS = ["system", "observation", "conditional", "tool", "stream"];
const BOUNDARY = ["reads", "writes", "outcomes", "contract", "retry"];
const NODE_FIELDS = [...BOUNDARY, "timeoutMs", "kind", "run"];
const QUESTION_FIELDS = [...BOUNDARY, "ask", "answer", "apply"];
/** Node's timers fire at once when given more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

// Most nodes share the one default list of outcomes, and so share their exits.
const exitsOf = derived(exitsFor);

export function compileVisit(
  compiler: Compiler,
  definition: VisitDefinition,
  subject: Subject,
  around: Surroundings,
): VisitPlan {
  const { findings } = compiler;
  const { state, spec } = definition;
  const reads = compiler.uses(state, spec.reads, "reads", subject);
  const writes = compiler.uses(state, spec.writes, "writes", subject);
  const statesNothing = !definition.asks && spec.kind === undefined && spec.contract === undefined;
  const { kind, contract, problems } = statesNothing
    ? compiler.shared(reads, writes, () => readContract(definition))
    : readContract(definition);
  findings.has("contract_invalid", subject, problems);
  findings.has("contract_invalid", subject, specProblems(definition));
  if (kind === "tool" && contract.requiredCapabilities.length === 0 && problems.length === 0) {
    findings.add("contract_invalid", subject, "is a tool node but declares no required capabilities. Name its tool.");
  }
  if (spec.retry !== undefined && (contract.idempotency !== "replay-safe" || kind === "human")) {
    const reason = `its idempotency is ${quote(contract.idempotency)}, so a second try could repeat its effect`;
    findings.add(
      "retry_unsafe",
      subject,
      `has a retry, but ${reason}. Remove the retry, or make the node replay-safe.`,
    );
  }

  const plan: VisitPlan = {
    type: "visit",
    index: subject.index,
    name: subject.name,
    path: subject.path,
    reads,
    writes,
    outcomes: compiler.outcomes(spec.outcomes, subject),
    kind,
    origin: originOf(kind, contract),
    contract,
    timeoutMs: spec.timeoutMs,
    attempts: spec.retry?.attempts ?? 1,
    answerSchema: isSchema(spec.answer) ? toJsonSchema(spec.answer) : undefined,
  };
  const rechecks = around.rechecks.size === 0 ? NONE : plan.reads.flatMap(({ key }) => around.rechecks.get(key) ?? []);
  compiler.code.put(plan.index, {
    plan,
    spec: spec.retry ? { ...spec, retry: { ...spec.retry } } : spec,
    exits: exitsOf(plan.outcomes),
    keys: around.keys,
    rechecks,
  });
  return plan;
}

/** Where there are problems the contract is the kind's default, so that the other checks can go on. */
export function readContract({ asks, spec }: VisitDefinition): ContractReading {
  const stated = spec.kind ?? "system";
  const kind = asks ? "human" : KINDS.includes(stated) ? stated : "system";
  const problems = contractProblems(spec.contract);
  if (!asks) problems.push(...outsideSet("kind", stated, KINDS));
  const keys = { readKeys: copyOf(spec.reads), writeKeys: copyOf(spec.writes) };
  return { kind, contract: resolveContract(kind, problems.length > 0 ? undefined : spec.contract, keys), problems };
}

function copyOf(names: readonly string[] | undefined): string[] {
  return Array.isArray(names) ? [...names] : [];
}

function specProblems({ asks, spec }: VisitDefinition): string[] {
  const problems = unknownFields("field", spec, asks ? QUESTION_FIELDS : NODE_FIELDS);
  for (const field of asks ? (["ask", "apply"] as const) : (["run"] as const)) {
    if (typeof spec[field] !== "function") problems.push(`no ${field} function.`);
  }
  if (asks && !isSchema(spec.answer)) problems.push("no schema for its answer.");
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
    ...unknownFields("retry field", retry, ["attempts", "backoffMs", "when"]),
    ...notACount("retry.attempts", attempts),
    ...(isWait(backoffMs) ? [] : [`invalid retry.backoffMs ${quote(backoffMs)}. Use a number from 0 up.`]),
    ...(typeof when === "function" ? [] : ["a retry.when that is not a function."]),
  ];
}

function isWait(milliseconds: unknown): boolean {
  return typeof milliseconds === "number" && milliseconds >= 0 && milliseconds <= LONGEST_TIMER_MS;
}
