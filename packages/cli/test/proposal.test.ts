import { checkProposal } from "pactgraph/proposals";
import { expect, test } from "vitest";
import { project, UNSAFE } from "./project.ts";

const { cli, save } = project();
const check = (name: string, content: string, ...flags: string[]) =>
  cli("proposal", "check", save(name, content), ...flags);

const EMPTY_PROMISE = { answerMeaning: { userSupportedMeaning: "Forty" }, structuralActionRequired: true };
const AS_YAML = "answerMeaning:\n  userSupportedMeaning: Forty\nstructuralActionRequired: true\n";

test("a rejection shows file, line and remedy, and exits with 1", () => {
  expect(check("p.yaml", AS_YAML)).toMatchObject({
    status: 1,
    stdout: `p.yaml:3: error action_without_change: structuralActionRequired is true, but the proposal changes nothing.
  Add the node, edge, status or value that changes, or set structuralActionRequired to false.
Rejected: action_without_change.
`,
  });
});

test("a diagnostic on an accepted proposal is a warning, and exits with 0", () => {
  const { status, stdout } = check("w.yaml", "removedEdgeIds: [e]\nstructuralActionRequired: false\n");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^w\.yaml:2: warning change_without_action: .*\n {2}Set .*\nAccepted\.\n$/);
});

test("every malformed field is shown, in the order of the file", () => {
  const text =
    'structuralActionRequired: "true"\nanswerMeaning:\n  structuralActionRequired: true\naddedNodes:\n  - id: a\n  - {}\n';
  expect(check("m.yaml", text).stdout.match(/^m\.yaml:\d+: error proposal_malformed: \S+/gm)).toEqual([
    "m.yaml:1: error proposal_malformed: structuralActionRequired",
    "m.yaml:3: error proposal_malformed: answerMeaning.structuralActionRequired",
    "m.yaml:6: error proposal_malformed: addedNodes[1].id",
  ]);
});

test("--json prints the result of checkProposal and nothing else", () => {
  const { status, stdout } = check("p.json", JSON.stringify(EMPTY_PROMISE), "--json");
  expect(JSON.parse(stdout)).toEqual(checkProposal(EMPTY_PROMISE));
  expect(status).toBe(1);
});

test.each([
  ["CRLF and a BOM", `\uFEFF${AS_YAML.replaceAll("\n", "\r\n")}`],
  ["flow style", "{ answerMeaning:\n  { userSupportedMeaning: Forty },\n  structuralActionRequired: true }"],
  ["comments", "# structuralActionRequired: false\n\nstructuralActionRequired: true # sure\n"],
  ["other scripts", AS_YAML.replace("Forty", "四十人、أربعون 🎉")],
])("a file with %s gives the findings of a clean one", (_, text) => {
  expect(check("same.yaml", text).stdout).toBe(check("same.yaml", AS_YAML).stdout);
});

test("a file that cannot be read or parsed exits with 2", () => {
  for (const result of [cli("proposal", "check", "absent.yaml"), check("broken.json", '{ "addedNodes": [')]) {
    expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("file_invalid") });
  }
});

test("an empty file is a malformed proposal, and its name cannot drive the terminal", () => {
  const { status, stdout } = check("\u001b[2J.yaml", "");
  expect(status).toBe(1);
  expect(stdout).toContain(":1: error proposal_malformed: The proposal must be an object.");
  expect(stdout).not.toMatch(UNSAFE);
});
