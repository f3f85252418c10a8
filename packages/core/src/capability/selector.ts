import { PactError } from "../errors.ts";
import { optionProblems, type Rules, rule } from "../options.ts";
import type { types } from "../phantom.ts";
import { list, outsideSet, quote } from "../wording.ts";
import { type Capability, isCapability, type Selector, type Tool } from "./capability.ts";
import type { Model } from "./model.ts";

export type { Selector };

/**
 * Selects a registered tool by id, name or tags.
 *
 * @example
 * const search = selectTool<{ query: string }, string[]>({ name: "search" });
 * @throws `contract_invalid` unless it is given an object. `seal` reports any other mistake.
 */
export function selectTool<Args, Result>(
  selector: Omit<Selector, "kind" | typeof types>,
): Selector<Tool<Args, Result>> {
  if (typeof selector !== "object") {
    throw new PactError(
      "contract_invalid",
      `selectTool takes an object, as in selectTool({ name: ${quote(selector)} }).`,
    );
  }
  return Object.freeze({ ...selector, kind: "tool" });
}

/**
 * Selects the registered model of this name.
 * Preflight reports a name that no model has.
 *
 * @example
 * const write = stream(state, { model: model("writer"), prompt, apply });
 */
export function model(name: string): Selector<Model> {
  return Object.freeze({ kind: "model", name });
}

/** A selector as plain data, in one form. A capability becomes its id alone. */
export function plainSelector(selector: Selector): Selector {
  const { kind, id, name, tags, excludeTags, optional, mustExist } = selector;
  const pinned = isCapability(selector);
  return {
    kind,
    ...(id !== undefined && { id }),
    ...(!pinned && name !== undefined && { name }),
    ...(!pinned && tags?.length && { tags: [...tags] }),
    ...(!pinned && excludeTags?.length && { excludeTags: [...excludeTags] }),
    ...(optional && { optional }),
    ...(mustExist && { mustExist }),
  };
}

/** Equal for two selectors that ask for the same thing. */
export function selectorKey(selector: Selector): string {
  const { kind, id, name, tags, excludeTags } = plainSelector(selector);
  return JSON.stringify([kind, id, name, tags?.toSorted(), excludeTags?.toSorted()]);
}

export function describeSelector(selector: Selector): string {
  const { kind, id, name, tags, excludeTags } = plainSelector(selector);
  return [
    `a ${kind}`,
    id !== undefined && `with the id ${quote(id)}`,
    name !== undefined && `named ${quote(name)}`,
    tags && `tagged ${list(tags)}`,
    excludeTags && `not tagged ${list(excludeTags)}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function matches(selector: Selector, capability: Capability): boolean {
  const { kind, id, name, tags = [], excludeTags = [] } = selector;
  return (
    kind === capability.kind &&
    (id === undefined || id === capability.id) &&
    (name === undefined || name === capability.name) &&
    tags.every((tag) => capability.tags.includes(tag)) &&
    !excludeTags.some((tag) => capability.tags.includes(tag))
  );
}

const SELECTOR: Rules<Selector> = {
  ...rule.known("kind", "id", "name", "tags", "excludeTags"),
  optional: rule.flag,
  mustExist: rule.flag,
};

export function selectorProblems(selector: Selector): string[] {
  if (typeof selector !== "object" || selector === null) {
    return [`${quote(selector)} in place of a selector. Use a capability, model(name) or selectTool().`];
  }
  if (isCapability(selector)) return [];
  const { kind, id, name, tags = [], excludeTags = [] } = selector;
  const problems = [
    ...outsideSet("selector kind", kind, ["tool", "model"]),
    ...optionProblems(selector, SELECTOR, "selector field"),
  ];
  if (!Array.isArray(tags) || !Array.isArray(excludeTags)) problems.push("a selector whose tags are not a list.");
  else if (!id && !name && tags.length === 0) problems.push("a selector that names nothing. Give an id, name or tags.");
  return problems;
}
