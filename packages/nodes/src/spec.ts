import { type ContractSpec, PactError, type Selector, type State } from "pactgraph";
import { rule } from "pactgraph/authoring";

/** The fields that a builder hands on to `node`, whose values `seal` checks. */
export const BOUNDARY = rule.known("reads", "writes", "outcomes", "contract", "retry", "timeoutMs");

/** The contract with one more required capability. Anything malformed is passed on for `seal` to report. */
export function requiring(contract: ContractSpec | undefined, selector: Selector | undefined): ContractSpec {
  const stated = contract?.requiredCapabilities ?? [];
  if (!Array.isArray(stated) || stated.includes(selector)) return contract as ContractSpec;
  return { ...contract, requiredCapabilities: [selector as Selector, ...stated] };
}

/** Throws the first problem, for what a builder consumes itself and `seal` therefore never sees. */
export function refuseSpec(subject: string, problems: readonly (string | false)[]): void {
  const problem = problems.find(Boolean);
  if (problem) throw new PactError("contract_invalid", `${subject} ${problem}`);
}

export function notAKey(state: State, option: string, given: string): string | false {
  return (
    !Object.hasOwn(state, given) && `has ${JSON.stringify(given)} as its ${option}, but the state has no such key.`
  );
}
