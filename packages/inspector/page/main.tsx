import { render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { InboxView } from "../src/api.ts";
import { Inbox } from "./inbox.tsx";
import { Alert, Refusal } from "./parts.tsx";
import { link, type Place, usePlace } from "./place.ts";
import { outage, useResource } from "./requests.ts";
import { RunPage } from "./run/run.tsx";
import { Runs } from "./runs.tsx";
import { visible } from "./show/text.tsx";
import { useStore } from "./store.ts";
import { Thread, Threads } from "./threads.tsx";
import "./style/base.css";
import "./style/controls.css";
import "./style/lists.css";
import "./style/cards.css";
import "./style/run.css";
import "./style/values.css";
import "./style/graph.css";

const VIEWS = ["Runs", "Threads", "Inbox"] as const;

function viewOf({ view, run, thread }: Place): (typeof VIEWS)[number] {
  if (run !== undefined) return "Runs";
  return thread === undefined ? (VIEWS.find((name) => name.toLowerCase() === view) ?? "Runs") : "Threads";
}

function App() {
  const place = usePlace();
  const { run, thread } = place;
  const view = viewOf(place);
  const problem = useStore(outage);
  const { data: inbox } = useResource<InboxView>("inbox", {}, { everyMs: 2000 });
  const waiting = inbox ? inbox.items.length + inbox.omitted : 0;

  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = `${visible(run ?? thread ?? view)} · Pactgraph`;
    // The link that led here is gone, so the keyboard starts from the new page.
    const isLost = document.activeElement === document.body;
    if (isLost && (run ?? thread) !== undefined) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [run, thread, view]);

  const List = { Runs, Threads, Inbox }[view];
  return (
    <>
      <header class="bar">
        <span class="brand">
          <img src="icon.svg" alt="" width="22" height="22" />
          Pactgraph
        </span>
        <nav aria-label="Views">
          {VIEWS.map((name) => (
            <a key={name} href={link({ view: name.toLowerCase() })} aria-current={name === view && "page"}>
              {name}
              {name === "Inbox" && waiting > 0 && <span class="count">{`${waiting}${inbox?.next ? "+" : ""}`}</span>}
            </a>
          ))}
        </nav>
      </header>
      <div class="outage">
        <Alert problem={problem} />
      </div>
      <main ref={main} tabIndex={-1} class={problem && "stale"}>
        {run !== undefined ? (
          <RunPage runId={run} />
        ) : thread !== undefined ? (
          <Thread key={thread} thread={thread} />
        ) : (
          <List />
        )}
      </main>
      <Refusal />
    </>
  );
}

render(<App />, document.body);
