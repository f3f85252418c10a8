import { expect, test } from "vitest";
import { project } from "./project.ts";

const { cli, json, read, save } = project();

test("check prints each effect with what reaches it and who clears it, and each waiver", () => {
  expect(cli("check", "reply.ts").stdout).toContain(`
Untrusted sources  input:email

EFFECT   REACHED BY              GUARD
count    nothing untrusted       -
archive  email from input:email  waived
reply    email from input:email  cleared by approve

WAIVER   KEYS   ROUTE
archive  email  no
`);
  expect(json("check", "reply.ts")).toMatchObject({
    waivers: [{ node: "archive", keys: ["email"], route: false }],
    untrusted: { effects: [{ node: "count" }, { node: "archive" }, { node: "reply", clearedBy: ["approve"] }] },
  });
});

test("check refuses an effect that nobody clears, and says so of a waiver in a graph that is not checked", () => {
  const refused = cli("check", save("open.ts", read("reply.ts").replace(/clears:.*/, "")));
  expect(refused.status).toBe(2);
  expect(refused.stdout + refused.stderr).toContain('input:email → reply reads "email"');
  const unchecked = cli("check", save("unchecked.ts", read("reply.ts").replace(/untrusted:.*/, "")));
  expect(unchecked.stdout).toContain("These waive nothing");
});
