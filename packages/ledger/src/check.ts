import { entriesOf, isMapping } from "./format.ts";
import { RULES, type Rule } from "./rules.ts";

/** One error or advisory. */
export interface LedgerFinding {
  code: Rule["code"];
  /** Such as `[0].commitment_extracted[1].fulfillment_status`, `(root)` for all of the data, or `line 3` in Markdown. */
  path: string;
  /** The cause and the remedy. */
  message: string;
}

/** Errors make a ledger invalid. Advisories never do. */
export interface LedgerCheck {
  errors: LedgerFinding[];
  advisories: LedgerFinding[];
}

const ROOT = "(root)";

/**
 * Checks a list of concerns, or a calibration mapping with `cases`. It never changes its input.
 *
 * @example
 * const { errors, advisories } = checkLedger(JSON.parse(text));
 */
export function checkLedger(data: unknown): LedgerCheck {
  const { result, apply } = collector();
  const misshapen = (path: string, value: unknown, expected: string): LedgerCheck => {
    apply(path, (rule) => rule.misshapen?.(value, expected));
    return result;
  };

  try {
    const found = entriesOf(data);
    if (!found) return misshapen(ROOT, data, "a list of concerns, or a mapping whose `cases` is a list");
    const { entries, dialect } = found;
    for (const [index, entry] of entries.entries()) {
      const path = `${dialect.root}[${index}]`;
      if (!isMapping(entry)) {
        misshapen(path, entry, `a ${dialect.noun}: a mapping with ${dialect.id} and ${dialect.commitments}`);
        continue;
      }
      const given = entry[dialect.commitments] ?? [];
      const commitments: readonly unknown[] = Array.isArray(given) ? given : [];
      if (given !== commitments) misshapen(`${path}.${dialect.commitments}`, given, "a list of commitments");
      for (const [position, commitment] of commitments.entries()) {
        const at = `${path}.${dialect.commitments}[${position}]`;
        if (isMapping(commitment)) apply(at, (rule) => rule.commitment?.(commitment));
        else misshapen(at, commitment, "a mapping with commitment_text, commitment_type and required_evidence_type");
      }
      apply(path, (rule) => rule.entry?.(entry, dialect, commitments.filter(isMapping)));
    }
  } catch {
    // Only a getter or a proxy can throw here.
    result.errors.push({
      code: "commitment_malformed",
      path: ROOT,
      message: "Reading the data threw. Pass plain data.",
    });
  }
  return result;
}

/**
 * Finds the retired lists, used with a subscript, in a Markdown prompt or protocol.
 *
 * @example
 * const { errors } = checkIndexNotation(await readFile("prompt.md", "utf8"));
 */
export function checkIndexNotation(markdown: string): LedgerCheck {
  const { result, apply } = collector();
  for (const [index, line] of markdown.split(/\r\n?|\n/).entries())
    apply(`line ${index + 1}`, (rule) => rule.line?.(line));
  return result;
}

type Look = (rule: Rule) => ReturnType<NonNullable<Rule["line"]>> | undefined;

function collector(): { result: LedgerCheck; apply: (path: string, look: Look) => void } {
  const result: LedgerCheck = { errors: [], advisories: [] };
  function apply(path: string, look: Look): void {
    for (const rule of RULES) {
      for (const fault of look(rule) ?? []) {
        if (!fault) continue;
        const finding = { code: rule.code, path: fault.key ? `${path}.${fault.key}` : path, message: fault.message };
        result[rule.advisory ? "advisories" : "errors"].push(finding);
      }
    }
  }
  return { result, apply };
}
