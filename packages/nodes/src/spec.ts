import { type ContractSpec, PactError, type Selector } from "pactgraph";

/** These functions are wrapped before `seal` can see them, so plain JavaScript is told of a missing one here. */
export function requireFunctions(kind: string, functions: Readonly<Record<string, unknown>>): void {
  for (const [name, given] of Object.entries(functions)) {
    if (typeof given !== "function")
      throw new PactError("contract_invalid", `A ${kind} node needs a ${name} function.`);
  }
}

/** The contract with one more required capability. Anything malformed is passed on for `seal` to report. */
export function requiring(contract: ContractSpec | undefined, selector: Selector | undefined): ContractSpec {
  const stated = contract?.requiredCapabilities ?? [];
  if (!Array.isArray(stated) || stated.includes(selector)) return contract as ContractSpec;
  return { ...contract, requiredCapabilities: [selector as Selector, ...stated] };
}
