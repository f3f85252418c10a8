import { type UIMessage, useChat } from "@ai-sdk/react";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";

// Each id is a conversation of its own. Try /?chat=other.
const id = new URLSearchParams(location.search).get("chat") ?? "first";

// A reply that was cut short and begun again marks its first words as withdrawn.
function textOf(part: UIMessage["parts"][number]): string {
  return part.type === "text" && !part.providerMetadata?.pactgraph?.withdrawn ? `${part.text} ` : "";
}

function Page({ stored }: { stored: UIMessage[] }): ReactNode {
  // With `resume`, a reload in the middle of a reply goes on reading it.
  const { messages, sendMessage, error } = useChat({ id, messages: stored, resume: true });
  return (
    <main>
      {messages.map(({ id, role, parts }) => (
        <p key={id}>
          <b>{role}:</b> {parts.map(textOf)}
        </p>
      ))}
      {error && <p role="alert">{error.message}</p>}
      <form action={(fields) => void sendMessage({ text: String(fields.get("text")) })}>
        <input name="text" aria-label="Message" required /> <button type="submit">Send</button>
      </form>
    </main>
  );
}

const response = await fetch(`/api/chat/${encodeURIComponent(id)}`);
createRoot(document.body).render(<Page stored={await response.json()} />);
