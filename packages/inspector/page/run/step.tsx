import { useRef } from "preact/hooks";
import type { RunView, StateView, StepDetail } from "../../src/api.ts";
import { duration, time, tokens } from "../format.ts";
import { Alert, Button } from "../parts.tsx";
import { adjust, usePlace } from "../place.ts";
import { nameOf, useResource } from "../requests.ts";
import { Change, Entry } from "../show/entry.tsx";
import { Block, Text } from "../show/text.tsx";
import { ModelCalls } from "./model.tsx";
import { NodePanel } from "./node.tsx";
import { titleOf } from "./row.tsx";

const TABS = ["Writes", "Model", "Reads", "State", "Contract"] as const;

export function StepPanel({ run, id, onFork }: { run: RunView; id: string; onFork: (step: number) => void }) {
  const place = usePlace();
  // Only the last step can still gain a remark.
  const version = Number.parseInt(id, 10) >= run.steps && run.length;
  // The last step of a busy run changes faster than it loads. A step that loads is then shown under its own heading.
  const subject = place.step ?? "the last";
  const { data, problem } = useResource<StepDetail>("step", { ...nameOf(run), step: id }, { version, subject });
  // The tabs hold still while a step loads, so that they keep the focus.
  const usesModel = useRef(false);
  if (data) usesModel.current = data.usesModel;
  const tabs = TABS.filter((name) => name !== "Model" || usesModel.current);
  const tab = tabs.find((name) => name === place.tab) ?? "Writes";
  return (
    <>
      <header>
        <h2>
          Step {data?.id ?? id} <code>{data && titleOf(data)}</code>
        </h2>
        <Button off={!data} onClick={() => data && onFork(data.step)}>
          Fork from here
        </Button>
      </header>
      <div class="tabs">
        {tabs.map((name) => (
          <button key={name} type="button" aria-pressed={name === tab} onClick={() => adjust({ tab: name })}>
            {name}
          </button>
        ))}
        {data && (
          <span class="muted" title={time(data.at)}>
            {[data.node && duration(data.durationMs), data.usage && `Tokens: ${tokens(data.usage)}`]
              .filter(Boolean)
              .join(" · ")}
          </span>
        )}
      </div>
      <Alert problem={problem ?? data?.error} />
      {data && <Tab key={data.id} name={tab} run={run} step={data} />}
    </>
  );
}

function Tab({ name, run, step }: { name: (typeof TABS)[number]; run: RunView; step: StepDetail }) {
  const changes = step.changes.map((change) => <Change key={change.after.key} {...change} />);
  if (name === "State") return <State run={run} id={step.id} />;
  if (name === "Contract")
    return step.node ? <NodePanel run={run} path={step.node} /> : <p class="empty">It has no node.</p>;
  if (name === "Model") {
    return (
      <ModelCalls run={run} step={step.id}>
        {changes.length > 0 && <h3>What the node made of the reply</h3>}
        {changes}
      </ModelCalls>
    );
  }
  if (name === "Reads") {
    return (
      <div class="body">
        {step.reads.length === 0 && <p class="muted">This step read nothing.</p>}
        {step.reads.map((entry) => (
          <Entry key={entry.key} entry={entry} />
        ))}
      </div>
    );
  }
  return (
    <div class="body">
      {step.item && <Entry entry={step.item} />}
      {changes.length === 0 ? <p class="muted">This step wrote nothing.</p> : changes}
      {step.remarks.map(
        ({ tone, title, detail }, index) =>
          detail && (
            <div key={index} class={`remark ${tone}`}>
              <strong>
                Then: <Text>{title}</Text>
              </strong>
              <Block text={detail} />
            </div>
          ),
      )}
    </div>
  );
}

function State({ run, id }: { run: RunView; id: string }) {
  const { data, problem } = useResource<StateView>("state", { ...nameOf(run), step: id, of: "graph" });
  return (
    <div class="body">
      <Alert problem={problem} />
      {data && (
        <p class="muted">
          The state of {data.owner.path ? <code>{data.owner.path}</code> : "the root graph"} (
          <Text>{data.owner.name}</Text>) after this step.{data.entries.length === 0 && " No key has a value yet."}
        </p>
      )}
      {data?.entries.map((entry) => (
        <Entry key={entry.key} entry={entry} />
      ))}
    </div>
  );
}
