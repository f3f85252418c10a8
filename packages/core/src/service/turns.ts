// What comes before the first node where a run is a turn of a thread.

import type { LocalDriver } from "../driver/local-driver.ts";
import type { RunLog } from "../driver/run-log.ts";
import { hasCode } from "../errors.ts";
import type { Program } from "../graph/seal.ts";
import type { Lease } from "../journal/journal.ts";
import { withJournal } from "../journal/recorder.ts";
import type { CancelRequest } from "../lifecycle/phase.ts";
import type { Turn } from "../stored/thread/turn.ts";

/** The codes with which a turn cannot take its thread's values. */
export const CANNOT_BEGIN = ["input_invalid", "limit_exceeded", "value_not_storable"] as const;

/** For `execute`, whose caller is there to be told. A turn that is refused is removed again. */
export async function beginNewTurn(driver: LocalDriver, program: Program, lease: Lease): Promise<void> {
  try {
    await turnOf(driver).open(driver.scheduler);
    await takeValues(driver, program);
  } catch (refused) {
    await withJournal(() => lease.delete()).catch(() => {});
    await driver.log?.release();
    throw refused;
  }
}

/**
 * Makes a stored run its thread's open turn, and says whether it has yet to take the thread's values.
 * One that is cancelled while it waits in line never gets them, and only ends. Throws `thread_busy` or `run_ended`.
 */
export async function reopenTurn(driver: LocalDriver, cancel: CancelRequest | undefined): Promise<boolean> {
  const { carried, root } = driver.scheduler;
  try {
    await turnOf(driver).open(driver.scheduler, cancel?.final);
    return !carried;
  } catch (error) {
    const waitsInLine = !carried && hasCode(error, "thread_busy");
    if (waitsInLine && ((cancel && !cancel.inTurn) || root.cancelled)) return false;
    throw error;
  }
}

/** A stored turn that cannot take the thread's values fails, and so does not hold up those behind it. */
export async function beginQueuedTurn(driver: LocalDriver, program: Program): Promise<void> {
  try {
    await takeValues(driver, program);
  } catch (error) {
    if (!hasCode(error, ...CANNOT_BEGIN)) throw error;
    driver.dispatcher.abandon(error);
  }
}

async function takeValues(driver: LocalDriver, program: Program): Promise<void> {
  const { record, apply } = await turnOf(driver).carry(program, driver.scheduler, driver.limits, driver.now());
  await (driver.log as RunLog).write([record], false, apply);
}

function turnOf({ log }: LocalDriver): Turn {
  return log?.turn as Turn;
}
