// Stops, cancels and fails random turns at random writes, with crashes on top, and then runs the next turn.
import type { Message } from "pactgraph";
import { Machine } from "../../src/crash/machine.ts";
import { StoppedTurn, WAYS } from "../../src/crash/stopped-turn.ts";
import { untold } from "../../src/crash/told.ts";
import { RUN_ID, runTrial } from "../../src/crash/trial.ts";
import { describeCrash, repeatedEffects } from "../../src/crash/verdict.ts";
import { type Conditions, faultsOf } from "../simulation.ts";
import { dice, World } from "../world.ts";
import { auditAccounts, auditIds, auditRepeats } from "./audit.ts";
import { Bank } from "./bank.ts";
import { drawScenario } from "./scenario.ts";

const MOST_RECORDS = 200;
const ROUNDS = 6;

/** Throws at the first turn that goes wrong. Otherwise counts what was tried. */
export async function simulateTurns({ turns, ...conditions }: Omit<Conditions, "crashes"> & { turns: number }) {
  const tally = new Map<string, number>();

  for (let seed = conditions.seed; (tally.get("stopped") ?? 0) < turns; seed++) {
    const random = dice(Math.imul(seed, 2_654_435_761));
    const { below } = random;
    let bank = new Bank(random);
    const { scenario, parts } = drawScenario(random, () => bank);
    const { length } = (await runTrial(scenario(), new Machine({ crashAt: () => undefined }))).history;
    if (length > MOST_RECORDS) continue;

    for (let round = 0; round < ROUNDS; round++) {
      bank = new Bank(random);
      const faults = faultsOf(conditions, length, new World(), random);
      const turn = new StoppedTurn(
        { ...scenario(), ...(below(8) === 0 && { maxSteps: 1 + below(length) }) },
        { way: WAYS[below(WAYS.length)] ?? "stop", point: 1 + below(length), powerCut: conditions.powerCuts },
        below(2) ? faults : { ...faults, crashAt: () => undefined },
      );
      const { machine } = turn;
      const problems: string[] = [];
      try {
        const after = await turn.runWithNext();
        const chat = (after.values.chat ?? []) as Message[];
        const ofFirstTurn = bank.payments.filter(({ order }) => order.endsWith(RUN_ID));
        problems.push(
          ...untold(after),
          ...auditIds(chat),
          ...repeatedEffects(machine.history),
          ...auditRepeats(bank.payments),
          ...(await auditAccounts(ofFirstTurn, machine, scenario())),
        );
        const seen = [...parts, ...bank.seen, after.run.status];
        if (turn.cause) seen.push("stopped", turn.cause.replace(/ (at|in the call|just) .*/, ""));
        if (chat.some(({ content }) => content.includes("unknown"))) seen.push("told as unknown");
        if (machine.records.some((record) => "kept" in record)) seen.push("kept by a route or a race");
        for (const what of new Set(seen)) tally.set(what, (tally.get(what) ?? 0) + 1);
      } catch (error) {
        problems.push(String((error as Error).stack));
      }
      if (problems.length > 0) {
        const lines = [`Seed ${seed}, round ${round}`, turn.cause, ...machine.crashes.map(describeCrash), ...problems];
        throw Object.assign(new Error(lines.join("\n")), { records: machine.records });
      }
    }
  }
  return tally;
}
