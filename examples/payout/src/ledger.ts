import { appendFileSync, readFileSync, writeFileSync } from "node:fs";

export interface Transfer {
  id: string;
  /** Chosen by the payer, who can later find the transfer by it. */
  reference: string;
  to: string;
  euros: number;
}

/** A toy bank in one file. It does not remove duplicates: asked twice, it pays twice. */
export class Ledger {
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
    writeFileSync(path, "", { flag: "a" });
  }

  transfer(order: Omit<Transfer, "id">): Transfer {
    const transfer = { id: `T-${this.transfers().length + 1}`, ...order };
    appendFileSync(this.#path, `${JSON.stringify(transfer)}\n`, { flush: true });
    return transfer;
  }

  transfers(): Transfer[] {
    const lines = readFileSync(this.#path, "utf8").split("\n").filter(Boolean);
    return lines.map((line) => JSON.parse(line));
  }
}
