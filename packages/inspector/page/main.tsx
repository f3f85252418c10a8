import { render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { InboxView } from "../src/api.ts";
import { Inbox } from "./inbox.tsx";
import { link, usePlace } from "./place.ts";
import { useResource } from "./requests.ts";
import { RunPage } from "./run/run.tsx";
import { Runs } from "./runs.tsx";
import "./style/base.css";
import "./style/controls.css";
import "./style/lists.css";
import "./style/run.css";
import "./style/graph.css";

function App() {
  const place = usePlace();
  const { run, view } = place;
  const inInbox = view === "inbox";
  const { data: inbox } = useResource<InboxView>("inbox", {}, { everyMs: 2000 });
  const waiting = inbox ? inbox.items.length + inbox.omitted : 0;

  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = `${run ?? (inInbox ? "Inbox" : "Runs")} · Pactgraph`;
    // The link that led here is gone, so the keyboard starts from the new page.
    if (document.activeElement === document.body && run !== undefined) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [run, inInbox]);

  return (
    <>
      <header class="bar">
        <span class="brand">
          <img src="icon.svg" alt="" width="22" height="22" />
          Pactgraph
        </span>
        <nav aria-label="Views">
          <a href={link({})} aria-current={!inInbox && "page"}>
            Runs
          </a>
          <a href={link({ view: "inbox" })} aria-current={inInbox && "page"}>
            Inbox {waiting > 0 && <span class="count">{`${waiting}${inbox?.next ? "+" : ""}`}</span>}
          </a>
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        {run !== undefined ? (
          <RunPage key={run} runId={run} place={place} />
        ) : inInbox ? (
          <Inbox />
        ) : (
          <Runs status={place.status} />
        )}
      </main>
    </>
  );
}

render(<App />, document.body);
