// Joins the desk's graphs and tools to a journal.
import type { Journal } from "pactgraph";
import { journalMemory, memoryTools } from "pactgraph/memory";
import { journalRuns } from "pactgraph/runs";
import { deskWith } from "./desk.ts";
import { notice, replacements } from "./replacement.ts";
import { orders, refund } from "./shop.ts";

/** Short, so that you can watch it pass. A shop would wait for "3d". */
const FOLLOW_UP_AFTER = "3s";

export function buildDesk(journal: Journal) {
  const runs = journalRuns(journal);
  const { remember, recall } = memoryTools(journalMemory(journal));
  const { replacement, replace } = replacements(runs, FOLLOW_UP_AFTER);
  const desk = deskWith({ remember, recall, replace });
  const graphs = [desk, replacement, notice];
  return { runs, desk, replacement, graphs, tools: [orders, refund, replace, remember, recall] };
}
