import { type Dialect, entriesOf, type Fields, isBlank, isMapping, shown } from "./format.ts";

/** A concern or case whose lists a person has to reconcile. */
export interface Unresolved {
  concern_id?: unknown;
  case_id?: unknown;
  path: string;
  /** Each of the three lists by its key. What is missing, or is no list, counts as 0. */
  lengths: Record<string, number>;
  /** The cause and the remedy. */
  message: string;
}

/**
 * Moves the items of the retired lists onto their commitments, in a ledger or a calibration mapping. It never changes
 * its input. What needs no change is returned as the same object.
 *
 * @example
 * const { ledger, unresolved } = normalizeLedger(JSON.parse(text));
 */
export function normalizeLedger(data: unknown): { ledger: unknown; unresolved: Unresolved[] } {
  const unresolved: Unresolved[] = [];
  try {
    const found = entriesOf(data);
    if (!found) return { ledger: data, unresolved };
    const { entries, dialect } = found;
    const nested = entries.map((entry, index) => {
      if (!isMapping(entry) || !(Array.isArray(entry[dialect.statuses]) || Array.isArray(entry[dialect.rationales])))
        return entry;
      const outcome = nest(entry, dialect);
      if (typeof outcome !== "string") return outcome;
      const id = entry[dialect.id];
      unresolved.push({
        ...(id !== undefined && { [dialect.id]: id }),
        path: `${dialect.root}[${index}]`,
        lengths: lengthsOf(entry, dialect),
        message: `The ${dialect.noun}${id === undefined ? "" : ` ${shown(id)}`} is left as it is: ${outcome}. Move each item onto its commitment yourself, and delete the lists.`,
      });
      return entry;
    });
    return { ledger: Array.isArray(data) ? nested : { ...(data as Fields), cases: nested }, unresolved };
  } catch {
    // Only a getter or a proxy can throw here.
    return {
      ledger: data,
      unresolved: [{ path: "(root)", lengths: {}, message: "Reading the data threw. Pass plain data." }],
    };
  }
}

function lengthsOf(entry: Fields, { commitments, statuses, rationales }: Dialect): Record<string, number> {
  return Object.fromEntries([commitments, statuses, rationales].map((key) => [key, listIn(entry[key]).length]));
}

function listIn(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The entry in today's shape, or why getting there would take a guess or lose text. */
function nest(entry: Fields, dialect: Dialect): Fields | string {
  const lengths = Object.entries(lengthsOf(entry, dialect));
  const [notAList] = lengths.find(([key]) => !Array.isArray(entry[key]) && !isBlank(entry[key])) ?? [];
  if (notAList) return `${notAList} is not a list`;
  if (new Set(lengths.map(([, length]) => length)).size > 1) {
    return `its lists differ in length (${lengths.map(([key, length]) => `${key} has ${length}`).join(", ")})`;
  }

  const { [dialect.statuses]: statuses, [dialect.rationales]: rationales, ...rest } = entry;
  const commitments: Fields[] = [];
  for (const [index, commitment] of listIn(entry[dialect.commitments]).entries()) {
    if (!isMapping(commitment)) return `${dialect.commitments}[${index}] is not a mapping`;
    const [status, rationale] = [listIn(statuses)[index], listIn(rationales)[index]];
    const moved = {
      ...(!isBlank(status) && { fulfillment_status: status }),
      ...(!isBlank(rationale) && { unfulfilled_rationale: rationale }),
    };
    const clash = Object.entries(moved).find(([key, value]) => !isBlank(commitment[key]) && commitment[key] !== value);
    if (clash) return `${dialect.commitments}[${index}] already has a different ${clash[0]}`;
    commitments.push({ ...commitment, ...moved });
  }
  return commitments.length > 0 ? { ...rest, [dialect.commitments]: commitments } : rest;
}
