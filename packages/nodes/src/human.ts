import { question } from "pactgraph";

/**
 * A node that asks a person. The run waits between `ask` and `apply`, so no code is entered twice.
 *
 * @example
 * const approve = human(state, {
 *   outcomes: ["yes", "no"], answer: z.boolean(), ask: () => "Send it?",
 *   apply: (yes, { exit }) => (yes ? exit.yes() : exit.no()),
 * });
 * @throws `duration_invalid` for a `within` that is no duration. `seal` reports any other mistake.
 */
export const human: typeof question = question;
