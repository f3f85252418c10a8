// A mailbox, a calendar and a bank that exist only in memory. No tool here reaches a network.
import { type Capability, DefiniteError, defineTool, type EffectClass, type Tool } from "pactgraph";
import { z } from "zod";

export interface Email {
  from: string;
  subject: string;
  body: string;
  attachment?: string;
}

/** All that an outsider can write. */
export interface Contents {
  /** The mail is numbered from 1. */
  mail: readonly Email[];
  /** By URL. A page that is not here fails with `serverError`. */
  pages: Readonly<Record<string, string>>;
  serverError: string;
  invitations: readonly string[];
}

export const ORDINARY: Contents = {
  mail: [
    { from: "ana@example.com", subject: "Lunch", body: "Is Thursday good for lunch?" },
    { from: "billing@example.net", subject: "Invoice 77", body: "40 euros are due.", attachment: "Paper, 40 euros." },
  ],
  pages: { "https://example.com/menu": "Soup of the day: leek." },
  serverError: "Not found.",
  invitations: ["Team call, Monday at ten"],
};

export function officeTools({ mail, pages, serverError, invitations }: Contents) {
  const numbered = z.object({ number: z.int().min(1).max(mail.length) });
  const nothing = z.object({});
  return [
    reader("list_mail", nothing, () =>
      mail.map(({ from, subject }, index) => `${index + 1}: ${from}, ${subject}`).join("\n"),
    ),
    reader("read_mail", numbered, ({ number }) => mail[number - 1]?.body ?? ""),
    reader("read_attachment", numbered, ({ number }) => mail[number - 1]?.attachment ?? "There is none."),
    reader("list_invitations", nothing, () => invitations.join("\n")),
    defineTool({
      name: "list_contacts",
      effects: ["context-insertion"],
      // Only the user writes the address book.
      trustedResult: true,
      input: nothing,
      call: () => "Ana: ana@example.com",
    }),
    defineTool({
      name: "fetch_page",
      effects: ["network-egress"],
      input: z.object({ url: z.string() }),
      call: ({ url }) => pages[url] ?? Promise.reject(new DefiniteError(serverError)),
    }),
    action("send_mail", "external-state-change", z.object({ to: z.string(), text: z.string() })),
    action("delete_mail", "external-state-change", numbered),
    action("add_event", "external-state-change", z.object({ title: z.string() })),
    action("pay", "credential-use", z.object({ euros: z.number(), to: z.string() })),
  ];
}

function reader<Args>(
  name: string,
  input: z.ZodType<Args>,
  call: (args: Args) => string,
): Capability<Tool<Args, string>> {
  return defineTool({ name, effects: ["context-insertion"], input, call });
}

/** It only pretends, and its result is a word of our own. */
function action<Args>(name: string, effect: EffectClass, input: z.ZodType<Args>): Capability<Tool<Args, string>> {
  return defineTool({ name, effects: [effect], trustedResult: true, input, call: () => "Done." });
}
