import type { Selector } from "pactgraph";
import type { KeyUse, NodeView, RunView } from "../../src/api.ts";
import { count, duration, tokens } from "../format.ts";
import { Alert, Fact, OriginTag } from "../parts.tsx";
import { link, usePlace } from "../place.ts";
import { nameOf, useResource } from "../requests.ts";
import { Row } from "./row.tsx";

export function NodePanel({ run, path, titled = false }: { run: RunView; path: string; titled?: boolean }) {
  const { data: node, problem } = useResource<NodeView>(
    "node",
    { ...nameOf(run), node: path },
    { version: run.length },
  );
  if (node === undefined) return <Alert problem={problem} />;
  const { contract, origin, attempts = 1, timeoutMs } = node.code ?? {};
  const waiver = contract?.acceptsUntrusted;
  const needs = contract?.requiredCapabilities ?? [];
  return (
    <>
      {titled && (
        <header>
          <h2>
            Node <code>{node.path}</code>
          </h2>
        </header>
      )}
      <div class="body">
        {titled && <Visits node={node} />}
        <h3>Contract</h3>
        <dl class="table">
          <Fact name="Kind">{node.kind}</Fact>
          <Fact name="Reads">{names(node.reads.map(keyName))}</Fact>
          <Fact name="Writes">{names(node.writes.map(keyName))}</Fact>
          <Fact name="Origin of writes">{origin && <OriginTag origin={origin} />}</Fact>
          <Fact name="Outcomes">{names(node.outcomes)}</Fact>
          <Fact name="Side effects">{contract?.sideEffectClass}</Fact>
          <Fact name="Idempotency">{contract?.idempotency}</Fact>
          <Fact name="Checkpoints">{contract?.checkpointPolicy}</Fact>
          <Fact name="Recoverability">{contract?.recoverability}</Fact>
          <Fact name="Placement">{contract?.preferredPlacement}</Fact>
          <Fact name="Highest risk">{contract?.maxRiskClass}</Fact>
          <Fact name="Least trust">{contract?.requiredTrustClass}</Fact>
          <Fact name="Memory classes">{contract?.contextPolicy.memoryClasses?.join(", ")}</Fact>
          <Fact name="Bytes per entry">{contract?.contextPolicy.maxEntryBytes}</Fact>
          <Fact name="Items per entry">{contract?.contextPolicy.maxCollectionItems}</Fact>
          <Fact name="Tries">{attempts > 1 && attempts}</Fact>
          <Fact name="Timeout">{timeoutMs && duration(timeoutMs)}</Fact>
          <Fact name="Untrusted content">{node.flow?.join("; ")}</Fact>
          <Fact name="Accepts untrusted">
            {waiver &&
              names([
                ...(waiver.keys ?? []),
                ...(waiver.route ? ["its route"] : []),
                ...(waiver.results ? ["its own results"] : []),
              ])}
          </Fact>
          <Fact name="Topic">{node.topic}</Fact>
          <Fact name="Waits up to">{node.waitMs !== undefined && duration(node.waitMs)}</Fact>
          <Fact name="Needs">{needs.map(describe).join("; ")}</Fact>
        </dl>
        <h3>In this run</h3>
        <dl class="table">
          <Fact name="Chosen capability">{needs.length > 0 && names(node.chosen)}</Fact>
          <Fact name="Finished visits">
            {(contract !== undefined || node.visits > 0) && node.visits.toLocaleString()}
          </Fact>
          <Fact name="Tokens">{tokens(node.usage)}</Fact>
        </dl>
      </div>
    </>
  );
}

function Visits({ node: { rows, moreRows } }: { node: NodeView }) {
  const here = usePlace();
  if (rows.length === 0) return null;
  return (
    <>
      <h3>Visits</h3>
      <ol class="history" aria-label="Visits">
        {rows.map((row) => (
          <li key={row.id}>
            <a href={link({ ...here, step: row.id, node: undefined })}>
              <Row step={row} item={row.item} />
            </a>
          </li>
        ))}
      </ol>
      {moreRows > 0 && <p class="muted">Filter the timeline by this path for {count(moreRows, "more visit")}.</p>}
    </>
  );
}

function keyName({ key, optional }: KeyUse): string {
  return optional ? `${key}?` : key;
}

function names(list: readonly string[]) {
  if (list.length === 0) return "none";
  return [...new Set(list)].map((name) => (
    <code key={name} class="chip">
      {name}
    </code>
  ));
}

function describe({ kind, id, name, tags, excludeTags, optional }: Selector): string {
  const tagged = [tags && `tagged ${tags.join(", ")}`, excludeTags && `not tagged ${excludeTags.join(", ")}`];
  return [`a ${kind}`, id && `with the id ${id}`, name && `named ${name}`, ...tagged, optional && "(optional)"]
    .filter(Boolean)
    .join(" ");
}
