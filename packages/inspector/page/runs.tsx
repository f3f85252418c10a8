import type { Page } from "pactgraph";
import type { ListedRun } from "../src/api.ts";
import { time } from "./format.ts";
import { Alert, Pager, RunLink, Search, Status, useCursors } from "./parts.tsx";
import { link, usePlace } from "./place.ts";
import { useResource } from "./requests.ts";
import { Text } from "./show/text.tsx";

const STATUSES = ["running", "suspended", "interrupted", "completed", "failed", "cancelled", "unserved"];

export function Runs() {
  const { status, search } = usePlace();
  const query = { status, search, cursor: useCursors().at(-1) };
  const { data, problem } = useResource<Page<ListedRun>>("runs", query, { everyMs: search ? 5000 : 1000 });
  const isUnserved = status === "unserved";
  return (
    <div class="listing">
      <h1>Runs</h1>
      <div class="tools">
        <nav class="filters" aria-label="Status">
          {[undefined, ...STATUSES].map((name) => (
            <a key={name} href={link({ status: name, search })} aria-current={name === status}>
              {name === "unserved" ? "No worker" : (name ?? "all")}
            </a>
          ))}
        </nav>
        <Pager next={data?.next} />
      </div>
      {!isUnserved && <Search label="Search runs" hint="Search by id, graph, thread or label" />}
      <Alert problem={problem} />
      {data?.items.length === 0 && <p class="panel empty">{whyEmpty(status, search, data.next)}</p>}
      {data && data.items.length > 0 && (
        <table class="panel runs">
          <thead>
            <tr>
              <th>Run</th>
              <th>Status</th>
              <th>Graph</th>
              <th class="wide">{isUnserved ? "Why" : "Thread and labels"}</th>
              <th class="updated">Updated</th>
            </tr>
          </thead>
          <tbody>
            {data.items.map((run) => (
              <Row key={run.runId} run={run} />
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}

function whyEmpty(status: string | undefined, search: string | undefined, next: string | undefined): string {
  if (next !== undefined) return "None of these runs match. Older ones may.";
  if (status === "unserved") return "Every open run has a worker that can serve it.";
  if (search) return "No run matches.";
  return status ? `No run is ${status}.` : "No runs yet. Start one with pactgraph run.";
}

function Row({ run }: { run: ListedRun }) {
  const labels = Object.entries(run.labels).map(([name, value]) => `${name}=${value}`);
  if (run.thread !== undefined) labels.unshift(`thread:${run.thread}`);
  return (
    <tr>
      <td>
        <RunLink runId={run.runId} />
      </td>
      <td>
        <Status status={run.status} />
      </td>
      <td>
        <Text>{run.graph}</Text>
      </td>
      <td class="wide muted">
        <Text>{run.unserved?.message ?? labels.join(" ")}</Text>
      </td>
      <td class="updated muted">{time(run.updatedAt)}</td>
    </tr>
  );
}
