import type { RunEvent } from "pactgraph";
import { note, status } from "./output.ts";
import { count } from "./text.ts";

const REDRAW_MS = 100;
const CONTAINERS = ["graph", "parallel", "map", "race"];

/** A line for each node that ends and, at a terminal, one that shows what is running. */
export function showProgress(): (event: RunEvent) => void {
  const running = new Map<string, { since: number; characters: number }>();
  let drawnAt = 0;

  function redraw(): void {
    const [node, visit] = running.entries().next().value ?? [];
    const others = running.size > 1 ? ` +${running.size - 1}` : "";
    status(visit ? `… ${node}${others} ${visit.characters ? count(visit.characters, "char") : ""}` : "");
    drawnAt = performance.now();
  }

  return (event) => {
    if (event.type === "run-start" && !event.resumed) {
      note(`Started run ${event.runId} of ${event.graph}`);
    } else if (event.type === "node-start" && !CONTAINERS.includes(event.kind)) {
      running.set(event.node, { since: performance.now(), characters: 0 });
      redraw();
    } else if (event.type === "chunk" && event.chunk.type === "text") {
      const visit = running.get(event.node);
      if (visit) visit.characters += event.chunk.text.length;
      if (performance.now() - drawnAt > REDRAW_MS) redraw();
    } else if (event.type === "retry") {
      note(
        `↻ ${event.node}: try ${event.attempt} failed (${event.error.code}), again in ${Math.round(event.delayMs)} ms`,
      );
      redraw();
    } else if (event.type === "node-end" && running.has(event.node)) {
      const took = `${Math.round(performance.now() - (running.get(event.node)?.since ?? 0))} ms`;
      running.delete(event.node);
      if (event.status === "completed") note(`✓ ${event.node} → ${event.outcome} (${took})`);
      else if (event.status !== "waiting") note(`✗ ${event.node} ${event.status} (${took})`);
      redraw();
    }
  };
}
