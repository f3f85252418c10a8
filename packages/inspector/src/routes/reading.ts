// The routes that load none of a run's code.
import type { RunStatus } from "pactgraph";
import { z } from "zod";
import { problemOf } from "../show/values.ts";
import { diagramOf } from "../views/diagram.ts";
import { callOf } from "../views/model.ts";
import { momentAt, nodeOf, stateOf, stepOf } from "../views/run.ts";
import { searchRuns, unservedRuns } from "../views/search.ts";
import { listThreads, threadOf } from "../views/thread.ts";
import { type Parts, type Routes, route, runName, text, whole } from "./route.ts";

const cursor = text.optional();
const search = text.default("");
/** A step's number, or the id of a row between steps. */
const atRow = { ...runName, step: text };

export function readingRoutes({ journal, reader, driver }: Parts): Routes {
  return {
    "GET api/runs": route({ status: text.optional(), search, cursor }, ({ status, search, cursor }) =>
      status === "unserved"
        ? unservedRuns(journal, cursor)
        : searchRuns(journal, search, { cursor, status: status === undefined ? undefined : [status as RunStatus] }),
    ),
    "GET api/threads": route({ search, cursor }, ({ search, cursor }) => listThreads(journal, search, cursor)),
    "GET api/thread": route({ thread: text, cursor }, ({ thread, cursor }) =>
      threadOf(journal, reader, thread, cursor),
    ),
    "GET api/inbox": route({ cursor }, ({ cursor }) => reader.inbox(cursor)),
    "GET api/fate": route({ ...runName, id: text }, ({ id, ...name }) => reader.fate(name, id)),

    "GET api/run": route(runName, async (name) => {
      const view = await reader.overview(await reader.snapshot(name));
      const refusal = view.accepts.includes("wake") && !view.hasWorker && driver.refusals.get(name.run);
      return refusal ? { ...view, unserved: problemOf(refusal) } : view;
    }),
    "GET api/diagram": route(runName, async (name) => diagramOf((await reader.snapshot(name)).run.plan)),
    "GET api/node": route({ ...runName, node: text }, async ({ node, ...name }) =>
      nodeOf(await reader.snapshot(name), node),
    ),
    "GET api/rows": route(
      { ...runName, filter: search, at: text.optional(), index: whole.optional() },
      async ({ filter, at, index, ...name }) => (await reader.snapshot(name)).timeline.window(filter, index ?? at),
    ),

    "GET api/step": route(atRow, async ({ step, ...name }) => {
      const snapshot = await reader.snapshot(name);
      return stepOf(snapshot, snapshot.timeline.row(step));
    }),
    "GET api/state": route(
      { ...atRow, of: z.enum(["root", "graph"]).default("root") },
      async ({ step, of, ...name }) => {
        const snapshot = await reader.snapshot(name);
        return stateOf(snapshot.run, momentAt(snapshot, snapshot.timeline.row(step))[of]);
      },
    ),
    "GET api/calls": route(atRow, async ({ step, ...name }) => {
      const { timeline, trace, models } = await reader.snapshot(name);
      const { visit } = timeline.row(step);
      const namesakes = trace.visits.filter(({ node }) => node === visit?.node);
      const calls = visit ? (await models.catchUp()).callsOf(visit, namesakes) : [];
      return Promise.all(calls.map((call) => callOf(journal, name.run, call)));
    }),
  };
}
