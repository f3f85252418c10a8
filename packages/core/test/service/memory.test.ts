import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { graph, key, node, seal } from "pactgraph";
import { sleep } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { journalService } from "./service.ts";
import { freshSqlite } from "./sqlite.ts";
import { soon } from "./suite.ts";

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

test("a worker keeps nothing of a run that sleeps", async () => {
  const state = { order: key(z.object({ n: z.number() })) };
  const seen: WeakRef<object>[] = [];
  const look = node(state, {
    reads: ["order"],
    run({ order }, { exit }) {
      seen.push(new WeakRef(order));
      return exit.done();
    },
  });
  const nodes = { look, nap: sleep(state, { for: "3d" }) };
  const sealed = seal(
    graph(state, { name: "nap", input: ["order"], nodes, start: "look", edges: { look: "nap", nap: "done" } }),
  );
  const { runs, serve } = journalService(freshSqlite());
  await serve([sealed]);
  for (let n = 0; n < 20; n++) expect((await runs.execute(sealed, { order: { n } })).status).toBe("suspended");

  await soon(() => {
    collectGarbage();
    expect(seen.map((order) => order.deref())).toEqual(Array(20).fill(undefined));
  });
});
