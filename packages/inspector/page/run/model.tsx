// What a model was sent at one step, and what came back.
import type { RunSummary } from "pactgraph";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ModelCall, RequestView } from "../../src/api.ts";
import { count, tokens } from "../format.ts";
import { Alert, Button } from "../parts.tsx";
import { nameOf, useResource } from "../requests.ts";
import { Bubble, Messages } from "../show/conversation.tsx";
import { Block, Text } from "../show/text.tsx";

interface Props {
  run: RunSummary;
  step: string;
}

/** `children` stand for the reply where it may not have been stored. */
export function ModelCalls({ run, step, children }: Props & { children?: ComponentChildren }) {
  // A visit's last events are stored a moment after its result.
  const { data: calls, problem } = useResource<ModelCall[]>("calls", { ...nameOf(run), step }, { everyMs: 2000 });
  return (
    <div class="body">
      <Alert problem={problem} />
      {calls?.length === 0 && <Unstored run={run} step={step} />}
      {calls?.map(({ model, sent, reply, usage, error }, index) => (
        <section key={index} class="messages" aria-label={`Call ${index + 1}`}>
          <h3>
            <Text>{`Sent to ${model}${calls.length > 1 ? `, call ${index + 1} of ${calls.length}` : ""}`}</Text>
          </h3>
          {sent ? <Request sent={sent} /> : index === 0 && <Unstored run={run} step={step} />}
          <h3>Came back</h3>
          <Bubble message={reply} note={`tokens: ${usage ? tokens(usage) : "none reported"}`} />
          <Alert problem={error} />
        </section>
      ))}
      {calls?.every(({ sent }) => !sent) && children}
    </div>
  );
}

function Unstored({ run, step }: Props) {
  const [isWanted, setWanted] = useState(false);
  const { data, problem } = useResource<RequestView>(
    "rebuilt-request",
    isWanted ? { ...nameOf(run), step } : undefined,
  );
  return (
    <div class="messages">
      <p class="muted">
        The request was not stored; a worker with <code>storeRequests</code> keeps it, and a structured reply too. It
        can be rebuilt from what the node read, by the code as it is now. No model is called.
      </p>
      <div>
        <Button off={isWanted} onClick={() => setWanted(true)}>
          Rebuild the request
        </Button>
      </div>
      <Alert problem={problem} />
      {data && <Request sent={data} />}
    </div>
  );
}

function Request({ sent: { system, offers, outputSchema, conversation } }: { sent: RequestView }) {
  return (
    <>
      {system && <Bubble message={{ role: "system", text: system, calls: [], files: [] }} />}
      {offers.length > 0 && (
        <details>
          <summary>
            <Text>{`${count(offers.length, "tool")} offered: ${offers.map(({ name }) => name).join(", ")}`}</Text>
          </summary>
          {offers.map(({ name, description = "", schema }) => (
            <div key={name} class="call">
              <Text>{`${name}: ${description}`}</Text>
              <Block text={schema} mono />
            </div>
          ))}
        </details>
      )}
      {outputSchema && (
        <details>
          <summary>The schema of the reply</summary>
          <Block text={outputSchema} mono />
        </details>
      )}
      <Messages of={conversation} />
    </>
  );
}
