import { useState } from "preact/hooks";
import type { RunView, StateView, StepDetail } from "../../src/api.ts";
import { time, tokens } from "../format.ts";
import { Alert, Button } from "../parts.tsx";
import { useResource } from "../requests.ts";
import { Change } from "./change.tsx";
import { NodePanel } from "./node.tsx";

const TABS = ["Writes", "State", "Contract"] as const;

export function StepPanel({ run, step, onFork }: { run: RunView; step: number; onFork: (step: number) => void }) {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Writes");
  // Only the last step can still gain a remark.
  const version = step >= run.steps && run.length;
  const { data, problem } = useResource<StepDetail>("step", { run: run.runId, step }, { version });
  return (
    <section class="panel detail" aria-label="Step">
      {data && (
        <>
          <header>
            <h2>
              Step {data.step} <code>{data.type === "input" ? "input" : data.node}</code>
            </h2>
            <Button onClick={() => onFork(data.step)}>Fork from here</Button>
          </header>
          <div class="tabs">
            {TABS.map((name) => (
              <button key={name} type="button" aria-pressed={name === tab} onClick={() => setTab(name)}>
                {name}
              </button>
            ))}
            <span class="muted">{data.usage ? `Tokens: ${tokens(data.usage)}` : time(data.at)}</span>
          </div>
          {tab === "Writes" && <Writes detail={data} />}
          {tab === "State" && <State runId={run.runId} step={data.step} />}
          {tab === "Contract" &&
            (data.type === "input" ? (
              <p class="empty">The input has no node.</p>
            ) : (
              <NodePanel run={run} path={data.node} />
            ))}
        </>
      )}
      <Alert problem={problem} />
    </section>
  );
}

function Writes({ detail: { changes, remarks } }: { detail: StepDetail }) {
  return (
    <div class="body">
      {changes.length === 0 && <p class="muted">This step wrote nothing.</p>}
      {changes.map((change) => (
        <Change key={change.after.key} {...change} />
      ))}
      {remarks.map(
        ({ tone, title, detail }, index) =>
          detail && (
            <div key={index} class={`remark ${tone}`}>
              <strong>Then: {title}</strong>
              <p class="prose">{detail}</p>
            </div>
          ),
      )}
    </div>
  );
}

function State({ runId, step }: { runId: string; step: number }) {
  const { data, problem } = useResource<StateView>("state", { run: runId, step });
  return (
    <div class="body">
      <Alert problem={problem} />
      {data?.entries.length === 0 && <p class="muted">No key has a value yet.</p>}
      {data?.entries.map((entry) => (
        <Change key={entry.key} after={entry} plain />
      ))}
    </div>
  );
}
