import { Chat, type UIMessage, useChat } from "@ai-sdk/react";
import { followChat } from "pactgraph/chat/client";
import type { ReactNode, SyntheticEvent } from "react";
import { createRoot } from "react-dom/client";

type Message = UIMessage<{ status: string }>;

const IDEAS = ["Where are my orders?", "Refund 250 for A-1001", "Please replace A-1001", "I prefer email to calls"];
const NOTES: Record<string, string> = {
  queued: "Queued",
  running: "Writing…",
  waiting: "Waiting for a supervisor",
  cancelled: "Stopped",
  failed: "This reply failed",
};

// The address names the thread, so a reload comes back to it.
const id = new URLSearchParams(location.search).get("chat") ?? crypto.randomUUID();
history.replaceState(null, "", `?chat=${encodeURIComponent(id)}`);
const chat = new Chat<Message>({ id });
const following = followChat(chat, { limit: 20 });

function Desk(): ReactNode {
  const { messages, sendMessage, error } = useChat({ chat });
  const isOpen = messages.some(({ metadata }) => /queued|running|waiting/.test(metadata?.status ?? ""));
  const stop = (): unknown => fetch(`/api/chat/${encodeURIComponent(id)}/stop`, { method: "POST" });

  function send(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    const { text, files } = event.currentTarget;
    if (text.value.trim() || files.value) void sendMessage({ text: text.value, files: files.files });
    event.currentTarget.reset();
  }

  return (
    <>
      <header>
        <h1>Support desk</h1>
        <a href="/">New chat</a>
      </header>
      <main>
        <div role="log">
          {following.hasEarlier && (
            <button type="button" onClick={following.loadEarlier}>
              Show earlier messages
            </button>
          )}
          {messages.map(({ id, role, parts, metadata }) => (
            <article key={id} className={role}>
              {parts.map(show)}
              {metadata && NOTES[metadata.status] && <small>{NOTES[metadata.status]}</small>}
            </article>
          ))}
          {error && <p role="alert">{error.message}</p>}
        </div>
      </main>
      <nav>
        {messages.length === 0 &&
          IDEAS.map((text) => (
            <button type="button" key={text} onClick={() => sendMessage({ text })}>
              {text}
            </button>
          ))}
      </nav>
      <form onSubmit={send}>
        <input name="text" aria-label="Message" placeholder="How can we help?" autoComplete="off" />
        <input name="files" aria-label="Photo" type="file" accept="image/*" />
        {isOpen && (
          <button type="button" onClick={stop}>
            Stop
          </button>
        )}
        <button type="submit">Send</button>
      </form>
    </>
  );
}

function show(part: Message["parts"][number], place: number): ReactNode {
  // A reply that was cut short and begun again marks its first words as withdrawn.
  if (part.type === "text") return part.providerMetadata?.pactgraph?.withdrawn ? null : <p key={place}>{part.text}</p>;
  if (part.type === "file") return <img key={place} src={part.url} alt={part.filename ?? "Attachment"} />;
  if (!("toolCallId" in part)) return null;
  return (
    <code key={place} className={part.state}>
      {part.type.replace("tool-", "").replaceAll("_", " ")}
    </code>
  );
}

createRoot(document.body).render(<Desk />);
