// Finds runs by what a person types.
import { type Journal, listRuns, type Page, type RunQuery, type RunSummary } from "pactgraph";
import { ignoring } from "pactgraph/authoring";
import { listUnservable } from "pactgraph/runs";
import { withOpenJournal } from "pactgraph/store";
import type { ListedRun } from "../api.ts";
import { showError } from "../show/values.ts";

const WANTED = 50;
const BATCH = 200;
/** One request looks through this many batches for words that no index knows. */
const MOST_BATCHES = 50;

/** `graph:NAME`, `thread:ID` and `NAME=VALUE` match exactly. Any other word may be part of an id, a graph, a thread or a label. */
export async function searchRuns(journal: Journal, text: string, given: Partial<RunQuery>): Promise<Page<RunSummary>> {
  const exact: { graph?: string; thread?: string } = {};
  const labels: [string, string][] = [];
  const words: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const [, field, name] = /^(graph|thread):(.+)$/.exec(word) ?? [];
    const [, label, value] = /^([^=]+)=(.+)$/.exec(word) ?? [];
    if (field && name) exact[field as keyof typeof exact] = name;
    else if (label && value) labels.push([label, value]);
    else words.push(word.toLowerCase());
  }
  const query = { ...given, ...exact, ...(labels.length > 0 && { labels: Object.fromEntries(labels) }) };
  const page =
    words.length === 0 ? await listRuns(journal, query) : await scan(journal, query, (run) => holds(run, words));
  // However old a run is, its whole id finds it at once.
  const named = text.trim() === "" ? undefined : await summaryOf(journal, text.trim()).catch(() => undefined);
  const others = page.items.filter(({ runId }) => runId !== named?.runId);
  const isWanted = named && given.cursor === undefined && (given.status?.includes(named.status) ?? true);
  return { ...page, items: isWanted ? [named, ...others] : others };
}

export async function unservedRuns(journal: Journal, cursor: string | undefined): Promise<Page<ListedRun>> {
  const page = await listUnservable(journal, { cursor });
  const found = page.items.map(async ({ runId, reason }): Promise<ListedRun[]> => {
    const summary = await summaryOf(journal, runId).catch(ignoring("run_not_found"));
    return summary ? [{ ...summary, unserved: showError(reason) }] : [];
  });
  return { ...page, items: (await Promise.all(found)).flat() };
}

function summaryOf(journal: Journal, runId: string): Promise<RunSummary> {
  return withOpenJournal(journal, () => journal.summary(runId));
}

function holds({ runId, graph, thread = "", labels }: RunSummary, words: readonly string[]): boolean {
  const text = [runId, graph, thread, ...Object.entries(labels).flat()].join("\n").toLowerCase();
  return words.every((word) => text.includes(word));
}

/** The runs that `wanted` says yes to, as far as one request may look. */
export async function scan(
  journal: Journal,
  query: Partial<RunQuery>,
  wanted: (run: RunSummary) => boolean,
): Promise<Page<RunSummary>> {
  const items: RunSummary[] = [];
  let { cursor } = query;
  for (let batch = 0; batch < MOST_BATCHES && items.length < WANTED; batch++) {
    const page = await listRuns(journal, { ...query, cursor, limit: BATCH });
    items.push(...page.items.filter(wanted));
    cursor = page.next;
    if (cursor === undefined) break;
  }
  return { items, ...(cursor !== undefined && { next: cursor }) };
}
