// What the page can ask for. A GET takes its arguments from the query, and a POST from its JSON body.
import { listRuns, PactError, type Resolution, type RunStatus, readChanges, readState } from "pactgraph";
import { z } from "zod";
import { diagramOf } from "./diagram.ts";
import type { Driver, DriverOptions } from "./driver.ts";
import { Reader } from "./reader.ts";
import { showChange } from "./shown.ts";
import { timelineOf } from "./timeline.ts";
import { nodeOf, stateOf } from "./views.ts";

type Route = (input: unknown) => Promise<unknown>;

const run = z.string();
const id = z.string();
const cursor = z.string().optional();
const step = z.coerce.number().int().min(0);
const values = z.record(z.string(), z.unknown());

function route<Shape extends z.ZodRawShape>(
  shape: Shape,
  handle: (input: z.output<z.ZodObject<Shape>>) => Promise<unknown>,
): Route {
  const schema = z.strictObject(shape);
  return (input) => {
    const { data, error } = schema.safeParse(input);
    if (error) throw new PactError("request_invalid", z.prettifyError(error));
    return handle(data);
  };
}

export function createRoutes({ journal, by }: DriverOptions, driver: Driver): Record<string, Route> {
  const reader = new Reader(journal);
  const stored = async (runId: string) => (await reader.snapshot(runId)).run;
  return {
    "GET api/runs": route({ status: z.string().optional(), cursor }, ({ status, cursor }) =>
      listRuns(journal, { cursor, status: status === undefined ? undefined : [status as RunStatus] }),
    ),
    "GET api/inbox": route({ cursor }, ({ cursor }) => reader.inbox(cursor)),
    "GET api/run": route({ run }, async ({ run }) => (await reader.snapshot(run)).overview),
    "GET api/diagram": route({ run }, async ({ run }) => diagramOf((await stored(run)).plan)),
    "GET api/node": route({ run, node: z.string() }, async ({ run, node }) => nodeOf(await stored(run), node)),
    "GET api/steps": route({ run, from: step, count: step.max(1000) }, async ({ run, from, count }) =>
      timelineOf(await stored(run), from, count),
    ),
    "GET api/step": route({ run, step }, async ({ run, step }) => {
      const snapshot = await reader.snapshot(run);
      const changes = await readChanges(snapshot.journal, run, { step });
      return { ...timelineOf(snapshot.run, step, 1)[0], changes: changes.map(showChange) };
    }),
    "GET api/state": route({ run, step }, async ({ run, step }) => {
      const snapshot = await reader.snapshot(run);
      return stateOf(snapshot.run, await readState(snapshot.journal, run, { step }));
    }),

    "POST api/answer": route({ run, id, value: z.unknown() }, ({ run, id, value }) =>
      driver.resume(run, { answers: { [id]: { value, by } } }),
    ),
    "POST api/resolve": route(
      {
        run,
        id,
        action: z.enum(["retry", "complete", "fail"]),
        outcome: z.string().optional(),
        writes: values.optional(),
      },
      ({ run, id, ...resolution }) =>
        driver.resume(run, { resolutions: { [id]: { ...resolution, by } as Resolution } }),
    ),
    "POST api/resume": route({ run }, ({ run }) => driver.resume(run, {})),
    "POST api/fork": route({ run, step, edits: values.default({}) }, ({ run, step, edits }) =>
      driver.fork(run, step, edits),
    ),
  };
}
