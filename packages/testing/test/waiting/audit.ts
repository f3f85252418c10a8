// Holds the records of a run that has ended to the rules of time, messages, races and undo. Each gives its problems.
import type { JournalRecord, StoredRun } from "pactgraph";
import { nodeAt } from "pactgraph/explain";
// biome-ignore lint/style/noRestrictedImports: only the scheduler knows at which record a race was won
import { replay } from "../../../core/src/journal/replay.ts";
// biome-ignore lint/style/noRestrictedImports: as above
import { isWithdrawn } from "../../../core/src/scheduler/status.ts";

const pathOf = (record: JournalRecord) => ("node" in record && record.node) || "";
const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const isWithin = (path: string, around: string) => around === "" || `${path}/`.startsWith(`${around}/`);

/** `history` includes the records that a power cut took. */
export function auditTimers(history: readonly JournalRecord[], { plan }: StoredRun): string[] {
  const problems: string[] = [];
  const waits = new Map<string, { dueAt?: number; endedBy?: string }>();
  for (const record of history) {
    const path = pathOf(record);
    const node = nodeAt(plan, path);
    if (node?.type !== "visit") continue;
    if (record.type === "waited" || record.type === "asked") {
      waits.set(path, { ...record });
      if (record.dueAt !== (node.waitMs === undefined ? undefined : record.at + node.waitMs))
        problems.push(`${path} has the wrong due time`);
    }
    const fires = record.type === "finished" && (node.kind === "sleep" || record.outcome === "expired");
    if (!fires && record.type !== "answered" && record.type !== "received") continue;
    const wait = waits.get(path) ?? {};
    if (wait.endedBy) problems.push(`the wait of ${path} ended twice: ${wait.endedBy}, then ${record.type}`);
    wait.endedBy = record.type;
    const { dueAt = Infinity } = wait;
    if (fires && record.at < dueAt) problems.push(`the timer of ${path} fired early`);
    if (record.type === "answered" && record.at >= dueAt) problems.push(`${path} took a late answer`);
    if (record.type === "received" && record.sentAt > dueAt) problems.push(`${path} took a late message`);
  }
  return problems;
}

/** A message is used up once its node has finished or failed, unless that node had lost its race by then. */
export function auditMessages(records: readonly JournalRecord[], sent: ReadonlySet<string>): string[] {
  const holding = new Map<object, unknown>();
  const uses = new Map<unknown, number>([...sent].map((payload) => [payload, 0]));
  replay(records, {
    observe(record, frame) {
      if (record.type === "received") holding.set(frame, record.payload);
      const isUsed = record.type === "failed" || (record.type === "finished" && !isWithdrawn(frame));
      if (isUsed && holding.has(frame)) uses.set(holding.get(frame), (uses.get(holding.get(frame)) ?? 0) + 1);
    },
  });
  return [...uses].filter(([, count]) => count !== 1).map(([payload, count]) => `${payload} was taken ${count} times`);
}

/** A crash may keep a listener from hearing of a winner. But each that it heard of must be on record, in that order. */
export function auditWinners(announced: ReadonlyMap<string, readonly string[]>, { steps }: StoredRun): string[] {
  return [...announced].flatMap(([path, winners]) => {
    const stored = steps.filter(({ node }) => node === path).map(({ outcome }) => outcome);
    let next = 0;
    for (const winner of stored) if (winner === winners[next]) next++;
    return next < winners.length ? `${path} was won by ${winners}, but is on record for ${stored}` : [];
  });
}

/** Keeps its own list of what can be undone. Each entry is held by the innermost open fork or graph around it. */
export function auditUndos(records: readonly JournalRecord[], { plan, steps, status, undone }: StoredRun): string[] {
  const problems: string[] = [];
  const reversed: string[] = [];
  /** The graphs and races that are undoing, each with what it has undone. */
  const undoing = new Map<string, string[]>();
  let open: { path: string; holder: string }[] = [];
  const mustBeUndone = (around: string, spared = "none") => {
    for (const { path, holder } of open)
      if (isWithin(holder, around) && !isWithin(holder, spared)) problems.push(`${path} was not undone`);
  };
  const close = (closed: string) => {
    open = open.map((entry) => (isWithin(entry.holder, closed) ? { ...entry, holder: parentOf(closed) } : entry));
    for (const path of undoing.keys()) if (isWithin(path, closed)) undoing.delete(path);
  };

  let step = 0;
  for (const record of records) {
    const path = pathOf(record);
    const { type } = nodeAt(plan, path) ?? {};
    if (record.type === "undoing") undoing.set(path, []);
    if (record.type === "caught") {
      if (type === "graph") mustBeUndone(path);
      close(path);
    }
    if (record.type !== "finished" && record.type !== "merged") continue;
    const { outcome } = steps[step++] ?? {};
    if (path.endsWith("/undo")) {
      const latest = open.findLast((entry) => entry.path === parentOf(path));
      const cause = [...undoing.keys()].findLast((around) => latest && isWithin(latest.holder, around));
      if (cause === undefined) problems.push(`${path} ran for no reason`);
      else undoing.get(cause)?.push(path);
      open = open.filter((entry) => entry !== latest);
      reversed.push(parentOf(path));
      continue;
    }
    if ([...undoing.keys()].some((around) => around !== path && isWithin(path, around)))
      problems.push(`${path} went on after the undoing had begun`);
    if (type === "race") {
      mustBeUndone(path, `${path}/${outcome}`);
      if (undoing.get(path)?.some((visit) => isWithin(visit, `${path}/${outcome}`)))
        problems.push(`the winner of ${path} was undone`);
    }
    close(path);
    if (nodeAt(plan, `${path}/undo`)?.name === "undo" && outcome !== "expired")
      open.push({ path, holder: parentOf(path) });
  }
  if (status === "failed") mustBeUndone("");
  if (String(reversed) !== String(undone)) problems.push(`the run lists ${undone} as undone, but ${reversed} were`);
  return problems;
}
