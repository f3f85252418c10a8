import type { Conversation, LiveReply, MessageView } from "../../src/api.ts";
import { count } from "../format.ts";
import { Block, Text } from "./text.tsx";

export function Messages({ of: { earlier, messages }, quiet = false }: { of: Conversation; quiet?: boolean }) {
  return (
    <div class="messages">
      {earlier > 0 && !quiet && <p class="muted">After {count(earlier, "earlier message")}</p>}
      {messages.map((message, index) => (
        <Bubble key={earlier + index} message={message} />
      ))}
    </div>
  );
}

export function Bubble({ message, note }: { message: MessageView; note?: string }) {
  const { role, text, reasoning, calls, answers, isError, files } = message;
  return (
    <div class={`message ${role} ${isError ? "failed" : ""}`}>
      <strong>
        <Text>{[role, answers, isError && "error", note].filter(Boolean).join(" · ")}</Text>
      </strong>
      {reasoning && (
        <details>
          <summary>Reasoning</summary>
          <Block text={reasoning} />
        </details>
      )}
      {text && <Block text={text} mono={role === "tool"} />}
      {files.map((file, index) => (
        <p key={index} class="muted">
          File: <Text>{file}</Text>
        </p>
      ))}
      {calls.map(({ name, args }, index) => (
        <div key={index} class="call">
          Calls{" "}
          <code>
            <Text>{name}</Text>
          </code>
          {args !== "{}" && <Block text={args} mono />}
        </div>
      ))}
    </div>
  );
}

export function Live({ replies }: { replies: readonly LiveReply[] }) {
  if (replies.length === 0) return null;
  return (
    <section class="messages live" aria-label="Live replies">
      {replies.map(({ node, reply }, index) => (
        <Bubble key={index} message={reply} note={`${node} is writing`} />
      ))}
    </section>
  );
}
