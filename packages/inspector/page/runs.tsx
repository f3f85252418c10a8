import type { Page, RunStatus, RunSummary } from "pactgraph";
import { time } from "./format.ts";
import { Alert, Pager, Status, useCursors } from "./parts.tsx";
import { link } from "./place.ts";
import { useResource } from "./requests.ts";

const STATUSES: RunStatus[] = ["running", "suspended", "interrupted", "completed", "failed", "cancelled"];

export function Runs({ status }: { status: string | undefined }) {
  const paging = useCursors(status);
  const { data, problem } = useResource<Page<RunSummary>>(
    "runs",
    { status, cursor: paging[0].at(-1) },
    { everyMs: 1000 },
  );
  return (
    <div class="listing">
      <h1>Runs</h1>
      <div class="tools">
        <nav class="filters" aria-label="Status">
          {[undefined, ...STATUSES].map((name) => (
            <a key={name} href={link({ status: name })} aria-current={name === status}>
              {name ?? "all"}
            </a>
          ))}
        </nav>
        <Pager paging={paging} next={data?.next} />
      </div>
      <Alert problem={problem} />
      {data?.items.length === 0 && (
        <p class="panel empty">{status ? `No run is ${status}.` : "No runs yet. Start one with pactgraph run."}</p>
      )}
      {data && data.items.length > 0 && (
        <table class="panel runs">
          <thead>
            <tr>
              <th>Run</th>
              <th>Status</th>
              <th>Graph</th>
              <th class="wide">Labels</th>
              <th class="wide">Updated</th>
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

function Row({ run }: { run: RunSummary }) {
  const labels = Object.entries(run.labels).map(([name, value]) => `${name}: ${value}`);
  return (
    <tr>
      <td>
        <a href={link({ run: run.runId })}>{run.runId}</a>
      </td>
      <td>
        <Status status={run.status} />
      </td>
      <td>{run.graph}</td>
      <td class="wide muted">{labels.join(", ")}</td>
      <td class="wide muted">{time(run.updatedAt)}</td>
    </tr>
  );
}
