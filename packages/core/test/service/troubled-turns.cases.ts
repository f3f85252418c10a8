// A simulation of one thread, whose turns start in processes that each have a client and a worker.
// Any write of a claim may fail, lose its reply, find its lease taken, or be the last that its process makes.
import { setTimeout as pause, setImmediate } from "node:timers/promises";
import { type Journal, type Lease, readThread } from "pactgraph";
import { journalRuns, journalWorker, type WatchedEvent } from "pactgraph/runs";
import { type Claim, journalErrors } from "pactgraph/store";
import { expect, onTestFinished, test } from "vitest";
import { all, beganAtOnce, dice, gate, idle, reader, speaking, talk, textsIn } from "./talking.ts";

const TURNS = 25;
/** Of leases, in one turn. More would make it a suspect, or fail it. */
const MOST_LOSSES = 2;
const FATES = ["fails", "loses the reply", "is taken", "dies before", "dies after"] as const;

/** What is said in the end: the text of the calls that are not void. */
function shown(events: readonly WatchedEvent["event"][]): string {
  const voided = events.flatMap((event) => (event.type === "void" ? event.callIds : []));
  return textsIn(events.filter((event) => event.type === "chunk" && !voided.includes(event.callId))).join("");
}

async function simulate(store: Journal, seed: number) {
  const below = dice(seed);
  const calls: string[] = [];
  const stops: (() => Promise<void>)[] = [];
  let losses = 0;
  onTestFinished(async () => {
    for (const stop of stops) await stop();
  });

  async function startProcess() {
    const death = gate();
    const leases: Lease[] = [];
    let isDead = false;
    const ifAlive = async () => (isDead ? gate()() : undefined);

    async function write(runId: string, send: () => unknown): Promise<void> {
      await ifAlive();
      const drawn = FATES[below(4 * FATES.length)];
      const isLoss = drawn !== undefined && FATES.indexOf(drawn) > 1;
      const fate = isLoss && losses++ >= MOST_LOSSES ? undefined : drawn;
      if (fate === "is taken") await (await store.acquire(runId, { takeOver: true })).release();
      if (fate !== "fails" && fate !== "dies before") await send();
      if (fate === "fails" || fate === "loses the reply")
        throw journalErrors.unavailable(new Error("Connection reset"));
      if (!fate?.startsWith("dies")) return;
      isDead = true;
      for (const lease of leases) await lease.release();
      death.open();
      await ifAlive();
    }

    function troubled(claim: Claim): Claim {
      const { entry, lease } = claim;
      leases.push(lease);
      if (isDead) void lease.release();
      return {
        ...claim,
        lease: { ...lease, append: (...given) => write(entry.runId, () => lease.append(...given)) },
        appendEvents: (batch) => write(entry.runId, () => claim.appendEvents(batch)),
        end: (how) => ifAlive().then(() => claim.end(how)),
      };
    }

    const queue: Journal["queue"] = {
      ...store.queue,
      claim: (query) => ifAlive().then(async () => (await store.queue.claim(query)).map(troubled)),
      async addClaimed(...given) {
        const claim = await store.queue.addClaimed(...given);
        return claim && troubled(claim);
      },
    };
    const journal = { ...store, queue };
    // Some pauses are long enough for words to be stored by themselves.
    const hesitate = () => (below(6) === 0 ? pause(30) : setImmediate());
    const { options } = speaking((word) =>
      isDead ? [gate()] : [`${calls.push(word)}:`, hesitate, word, hesitate, "."],
    );
    const worker = await journalWorker({ journal, graphs: [talk], pollMs: 5, ...options });
    stops.push(() => Promise.race([death(), worker.shutdown()]));
    await Promise.race([idle(journal), worker.run(), death()]);
    return { journal, death, isDead: () => isDead };
  }

  const alive: Awaited<ReturnType<typeof startProcess>>[] = [];
  async function keepOneUp(place: number) {
    const process = await startProcess();
    alive[place] = process;
    void process.death().then(() => keepOneUp(place));
  }
  await Promise.all([keepOneUp(0), keepOneUp(1)]);

  const runs = journalRuns(store, { pollMs: 5 });
  const replies: string[] = [];
  let atOnce = 0;
  for (let turn = 0; turn < TURNS; turn++) {
    losses = 0;
    const home = alive[below(2)] as (typeof alive)[number];
    const said = `w${turn}`;
    const runId = await journalRuns(home.isDead() ? store : home.journal).start(talk, { said }, { thread: "t" });
    const fed = below(2) === 0 ? reader(home.isDead() ? store : home.journal, runId) : undefined;
    const live = await all(runs.watch(runId));
    const run = await runs.result(talk, runId);
    const reply = shown(live.map(({ event }) => event));
    replies.push(reply);

    expect(reply).toMatch(new RegExp(`^\\d+:${said}\\.$`));
    expect(run).toMatchObject({ status: "completed", output: { log: replies } });
    expect(await all(runs.watch(runId))).toEqual(live);
    expect(calls.filter((word) => word === said).length).toBeLessThanOrEqual(1 + Math.min(losses, MOST_LOSSES));
    if (await beganAtOnce(store, runId)) atOnce++;
    if (fed === undefined) continue;
    await Promise.race([fed.done, home.death()]);
    if (!home.isDead()) expect([shown(fed.held.events), fed.held.records]).toEqual([reply, await store.read(runId)]);
  }
  expect((await readThread(store, "t")).values).toEqual({ log: replies });
  expect(atOnce).toBeGreaterThan(0);
}

export function troubledTurnCases(open: () => Journal) {
  test.for([1, 2])("a thread has each reply once, as its readers last saw it, with seed %i", (seed) =>
    simulate(open(), seed),
  );
}
