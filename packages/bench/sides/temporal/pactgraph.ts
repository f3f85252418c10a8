import { temporalRuns, temporalWorker } from "pactgraph/temporal";
import { countGraph } from "../count.ts";
import { outputOf } from "../pactgraph.ts";
import { countingWorkloads } from "../work.ts";
import { connect } from "./service.ts";

export const { long, many } = countingWorkloads(async (steps) => {
  const { client, connection, taskQueue } = await connect();
  const sealed = countGraph(steps);
  const worker = await temporalWorker({ graphs: [sealed], connection, taskQueue });
  void worker.run();
  const runs = temporalRuns(client, { taskQueue });
  return async () => outputOf(await runs.execute(sealed, {})).n;
});
