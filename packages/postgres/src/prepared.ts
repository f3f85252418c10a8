// Names statements, so that each connection plans them once.
import { hash } from "node:crypto";
import { hasState } from "./failures.ts";

/** A statement that the connection does not know, and one that it knows already. Neither has run. */
const NOT_OUR_SESSION = ["26000", "42P05"];
/** A statement gets a new name, and so a new plan, when it has run this often, and then at four times as much each. */
const FIRST_RENAMING = 256;

export class StatementNames {
  readonly #known = new Map<string, { name: string; uses: number; renameAt: number }>();
  #isPooled = false;

  /** A plan that was made for a nearly empty table reads all of it, so plans must not outlast the table's growth. */
  of(text: string): string | undefined {
    if (this.#isPooled) return undefined;
    let known = this.#known.get(text);
    if (known === undefined || ++known.uses >= known.renameAt) {
      const renameAt = known ? 4 * known.renameAt : FIRST_RENAMING;
      known = { name: `pactgraph_${hash("sha1", `${renameAt} ${text}`)}`, uses: known?.uses ?? 0, renameAt };
      this.#known.set(text, known);
    }
    return known.name;
  }

  /** Whether this error shows a pooler that changes the session under a connection. If so, names are given up. */
  giveUpOn(error: unknown): boolean {
    const isPooled = hasState(error, NOT_OUR_SESSION);
    this.#isPooled ||= isPooled;
    return isPooled;
  }
}
