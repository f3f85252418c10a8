import type { Usage } from "pactgraph";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function time(moment: number | string): string {
  return DATE.format(new Date(moment));
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.max(0, ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  if (ms < 3_600_000) return `${Math.round(ms / 60_000)} min`;
  return ms < 172_800_000 ? `${(ms / 3_600_000).toFixed(1)} h` : `${Math.round(ms / 86_400_000)} days`;
}

export function tokens({ inputTokens, outputTokens, estimated }: Usage): string {
  if (inputTokens + outputTokens === 0) return "none reported";
  return `${inputTokens.toLocaleString()} in, ${outputTokens.toLocaleString()} out${estimated ? " (estimated)" : ""}`;
}
