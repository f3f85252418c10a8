import { expect, test } from "vitest";
import { project } from "./project.ts";

const { cli, json, read, save } = project();

test("check prints each effect with what reaches it and who clears it, and each waiver", () => {
  expect(cli("check", "reply.ts").stdout).toContain(`
Setting: strict. Outside content is untrusted from where it comes in.

UNTRUSTED SOURCE  TO TRUST IT
input:email       If no outsider can shape "email", take it out of \`untrusted\`.

EFFECT   REACHED BY              GUARD
count    nothing untrusted       -
archive  email from input:email  waived
reply    email from input:email  cleared by approve

WAIVER   KEYS   ROUTE  RESULTS
archive  email  no     no
`);
  expect(json("check", "reply.ts")).toMatchObject({
    waivers: [{ node: "archive", keys: ["email"], route: false }],
    untrusted: { effects: [{ node: "count" }, { node: "archive" }, { node: "reply", clearedBy: ["approve"] }] },
  });
});

test("check refuses an effect that nobody clears", () => {
  const refused = cli("check", save("open.ts", read("reply.ts").replace(/clears:.*/, "")));
  expect(refused.status).toBe(2);
  expect(refused.stdout + refused.stderr).toContain('input:email → reply reads "email"');
});

const edited = (before: string, after: string) => save("edited.ts", read("invoice.ts").replace(before, after));

test("check says how to trust each source that a model reads, and shows a waiver of results", () => {
  expect(cli("check", "invoice.ts").stdout).toContain(`
Setting: default. Outside content is untrusted once a model has read it.

UNTRUSTED SOURCE  TO TRUST IT
tool:mail         If no outsider can shape the results of "tool:mail", define it with trustedResult: true.

EFFECT  REACHED BY                      GUARD
pay     nothing untrusted               -
file    its own results from tool:mail  waived

WAIVER  KEYS  ROUTE  RESULTS
file    -     no     yes
`);
});

test("check counts the description of a tool that an outsider wrote", () => {
  const { untrusted } = json("check", edited('name: "mail",', 'name: "mail", untrustedDescription: true,'));
  expect(untrusted).toMatchObject({
    setting: "default",
    sources: [{ source: "tool:mail" }, { source: "description:tool:mail", advice: expect.stringContaining("trusted") }],
  });
});

test("check and draw say nothing of sources that reach no effect", () => {
  const quiet = edited("requiredCapabilities: [mail, clerk]", "requiredCapabilities: [mail]");
  const printed = cli("check", quiet).stdout + cli("draw", quiet).stdout;
  expect(printed).toMatch(/ready to run.*flowchart/s);
  expect(printed).not.toMatch(/Setting|source|untrusted sum|REACHED BY/i);
});

test("an effect that a file has reached is held back with its values, and runs once it is let", () => {
  const { status, stdout } = cli("run", "invoice.ts", "--run-id", "held");
  expect(status).toBe(3);
  const [, id = ""] = /Held back (\S+): untrusted content has reached pay, so it has not started/.exec(stdout) ?? [];
  expect(stdout).toMatch(/^ +│ +"sum" \(untrusted, from "attachment"\): "<b>40<.b>/m);
  const shown = [[], ["--json"], ["--step", "1", "--json"]].map((flags) => cli("show", "held", ...flags).stdout);
  expect(stdout + shown.join()).not.toMatch(/in doubt|may not have happened|\(unread\)|\(read by\)|may pose as/);
  expect(json("resolve", "held", id, "retry").status).toBe("completed");
});
