import { useEffect, useRef, useState } from "preact/hooks";
import type { RunView } from "../../src/api.ts";
import { Alert } from "../parts.tsx";
import { usePlace } from "../place.ts";
import { useResource } from "../requests.ts";
import { Live } from "../show/conversation.tsx";
import { Cards } from "../waiting/cards.tsx";
import { ForkDialog } from "./fork.tsx";
import { Graph } from "./graph.tsx";
import { Heading } from "./heading.tsx";
import { NodePanel } from "./node.tsx";
import { StepPanel } from "./step.tsx";
import { Timeline } from "./timeline.tsx";
import { Waits } from "./waits.tsx";

/** A panel whose top is closer than this to the window's lower edge counts as out of sight. */
const IN_SIGHT = 200;

export function RunPage({ runId }: { runId: string }) {
  const { data: run, problem } = useResource<RunView>("run", { run: runId }, { everyMs: 400 });
  return (
    <>
      {run && <Run key={`${run.createdAt} ${runId}`} run={run} />}
      <div class={run && "outage"}>
        <Alert problem={problem} />
      </div>
    </>
  );
}

function Run({ run }: { run: RunView }) {
  const { node, step } = usePlace();
  const [forkAt, setForkAt] = useState<number | undefined>(undefined);

  const detail = useRef<HTMLElement>(null);
  useEffect(() => {
    const top = detail.current?.getBoundingClientRect().top ?? 0;
    if ((node ?? step) === undefined) return;
    if (top > innerHeight - IN_SIGHT) scrollBy(0, top - innerHeight / 3);
    else if (top < 0) scrollBy(0, top - 14);
  }, [node, step]);

  return (
    <>
      <Heading run={run} />
      <div class="run">
        <div class="overview">
          <Graph run={run} />
          <Timeline run={run} />
        </div>
        <div class="focus">
          <Cards list={run.waiting} />
          <Alert problem={run.error} />
          <Alert problem={run.unserved} />
          <Waits run={run} />
          <Live replies={run.live} />
          <section class="panel detail" aria-label={node === undefined ? "Step" : "Node"} ref={detail}>
            {node === undefined ? (
              <StepPanel run={run} id={step ?? run.lastRow} onFork={setForkAt} />
            ) : (
              <NodePanel run={run} path={node} titled />
            )}
          </section>
        </div>
      </div>
      {forkAt !== undefined && <ForkDialog run={run} step={forkAt} onClose={() => setForkAt(undefined)} />}
    </>
  );
}
