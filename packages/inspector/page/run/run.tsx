import { useState } from "preact/hooks";
import type { RunView } from "../../src/api.ts";
import { time, tokens } from "../format.ts";
import { Alert, Button, Fact, Status } from "../parts.tsx";
import { link, type Place } from "../place.ts";
import { useAction, useResource } from "../requests.ts";
import { Cards } from "../waiting/cards.tsx";
import { ForkDialog } from "./fork.tsx";
import { Graph } from "./graph.tsx";
import { NodePanel } from "./node.tsx";
import { StepPanel } from "./step.tsx";
import { Timeline } from "./timeline.tsx";

export function RunPage({ runId, place }: { runId: string; place: Place }) {
  const { data: run, problem } = useResource<RunView>("run", { run: runId }, { everyMs: 400 });
  const [forkAt, setForkAt] = useState<number | undefined>(undefined);
  if (run === undefined) return <Alert problem={problem} />;

  const { node } = place;
  const chosen = place.step === undefined ? undefined : Number(place.step) || 0;
  const step = chosen ?? run.steps;
  return (
    <>
      <Heading run={run} />
      <Alert problem={problem ?? run.error} />
      <div class="run">
        <Cards list={run.waiting} />
        <Graph run={run} selected={node} />
        <Timeline run={run} chosen={chosen} selected={node === undefined ? step : undefined} />
        {node === undefined ? (
          <StepPanel run={run} step={step} onFork={setForkAt} />
        ) : (
          <section class="panel detail" aria-label="Node">
            <NodePanel run={run} path={node} titled />
          </section>
        )}
      </div>
      {forkAt !== undefined && <ForkDialog runId={runId} step={forkAt} onClose={() => setForkAt(undefined)} />}
    </>
  );
}

function Heading({ run }: { run: RunView }) {
  const action = useAction(() => document.querySelector("main")?.focus());
  const stalled = run.status !== "running" && run.status !== "completed" && run.waiting.items.length === 0;
  return (
    <header class="heading">
      <div class="title">
        <h1>{run.runId}</h1>
        <span role="status">
          <Status status={run.status} />
        </span>
        {stalled && (
          <Button off={action.busy} onClick={() => action.send("resume", () => ({ run: run.runId }))}>
            Resume
          </Button>
        )}
      </div>
      <dl class="facts">
        <Fact name="Graph">{run.graph}</Fact>
        <Fact name="Outcome">{run.outcome}</Fact>
        <Fact name="At">{run.at.join(", ")}</Fact>
        <Fact name="Steps">{run.steps.toLocaleString()}</Fact>
        <Fact name="Tokens">{tokens(run.usage)}</Fact>
        <Fact name="Started">{time(run.createdAt)}</Fact>
        <Fact name="Fork of">{run.parent !== undefined && <a href={link({ run: run.parent })}>{run.parent}</a>}</Fact>
        {Object.entries(run.labels).map(([name, value]) => (
          <Fact key={name} name={name}>
            {value}
          </Fact>
        ))}
      </dl>
      <Alert problem={action.problem} />
    </header>
  );
}
