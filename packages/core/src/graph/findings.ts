import type { Issue } from "../errors.ts";
import { quote } from "../wording.ts";
import type { NodePlan } from "./plan.ts";

export type Subject = Pick<NodePlan, "index" | "name" | "path">;

/** Collects what is wrong with a graph, so that `seal` can report it all at once. */
export class Findings {
  readonly issues: Issue[] = [];

  /** `predicate` continues a sentence that starts with the node's name. */
  add(code: string, subject: Subject, predicate: string): void {
    this.issues.push(
      subject.index === 0
        ? { code, message: `graph ${quote(subject.name)} ${predicate}`, blocking: true }
        : { code, message: `node ${quote(subject.path)} ${predicate}`, node: subject.path, blocking: true },
    );
  }

  invalid(subject: Subject, predicate: string): void {
    this.add("contract_invalid", subject, predicate);
  }

  /** Each problem continues `node "x" has`. */
  has(subject: Subject, problems: readonly string[]): void {
    for (const problem of problems) this.invalid(subject, `has ${problem}`);
  }
}
