import { z } from "zod";

/** One fault in a draft and its fix. Lines and columns count from 1. */
export const Finding = z.object({
  line: z.int().positive(),
  // Optional, because language models count characters poorly.
  column: z.int().positive().optional(),
  quote: z.string().min(1),
  replacement: z.string(),
  reason: z.string(),
});
export type Finding = z.infer<typeof Finding>;

/** The critic's reply. */
export const Review = z.object({
  verdict: z.enum(["issues", "clean"]),
  findings: z.array(Finding).default([]),
});
export type Review = z.infer<typeof Review>;

const MOST_LISTED = 20;

/** Findings as a person reads them: a count, then about a screenful. */
export function listFindings(findings: readonly Finding[], label: (index: number) => string = () => ""): string {
  if (findings.length === 0) return "The critic objects to the draft, but lists no findings.";
  const rows = findings.slice(0, MOST_LISTED).map((finding, index) => `  ${label(index)}${describe(finding)}`);
  if (findings.length > MOST_LISTED) rows.push(`  and ${findings.length - MOST_LISTED} more`);
  return [`The critic has ${count(findings.length, "finding")}:`, ...rows].join("\n");
}

/** A finding on one line. */
export function describe({ line, quote, replacement, reason }: Finding): string {
  return `line ${line}: ${oneLine(`"${quote}" → "${replacement}" (${reason})`)}`;
}

/** "1 finding", "2 findings". */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
