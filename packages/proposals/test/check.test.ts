import { toJsonSchema } from "pactgraph";
import { checkProposal, hasMeaningfulChange, PROPOSAL_PROMPT, Proposal } from "pactgraph/proposals";
import { describe, expect, test } from "vitest";

const update = (fields: object) => ({ updatedNodes: [{ nodeId: "a", ...fields }] });

describe("hasMeaningfulChange", () => {
  test.each<[string, Proposal, boolean]>([
    ["an added node", { addedNodes: [{ id: "a" }] }, true],
    ["an added edge", { addedEdges: [{ id: "e", from: "a", to: "b" }] }, true],
    ["a removed edge", { removedEdgeIds: ["e"] }, true],
    ["a new status", update({ previousStatus: "open", newStatus: "resolved" }), true],
    ["a status that is dropped", update({ previousStatus: "open" }), true],
    ["a status that was empty text", update({ previousStatus: "", newStatus: "open" }), true],
    ["a new value", update({ previousValue: 1, newValue: 2 }), true],
    ["a value of another type", update({ previousValue: 1, newValue: "1" }), true],
    ["a first value of 0", update({ newValue: 0 }), true],
    ["a first value of false", update({ previousValue: null, newValue: false }), true],
    ["a value that is dropped", update({ previousValue: "" }), true],
    ["nothing", {}, false],
    ["empty lists", { addedNodes: [], updatedNodes: [], addedEdges: [], removedEdgeIds: [] }, false],
    ["a new status after a null one", update({ previousStatus: null, newStatus: "resolved" }), false],
    ["a new status after an absent one", update({ newStatus: "resolved" }), false],
    [
      "the same status and value",
      update({ previousStatus: "a", newStatus: "a", previousValue: 1, newValue: 1 }),
      false,
    ],
    ["null for an absent value", update({ newValue: null }), false],
    [
      "id lists and a question",
      { resolvedUnknownNodeIds: ["a"], affectedNodeIds: ["a"], selectedQuestion: "a" },
      false,
    ],
  ])("%s", (_, proposal, changes) => {
    expect(hasMeaningfulChange(proposal)).toBe(changes);
    expect(checkProposal({ ...proposal, structuralActionRequired: true }).accepted).toBe(changes);
  });
});

describe("the declaration", () => {
  const filled = ["Forty guests", "四十"].map((userSupportedMeaning) => ({ userSupportedMeaning }));
  const blank = [
    undefined,
    null,
    { possibleInference: "A hall", resolutionGuidance: "Ask" },
    ...[null, "", " \t\r\n\u3000"].map((userSupportedMeaning) => ({ userSupportedMeaning })),
  ];
  const meanings = { filled, blank, any: [...filled, ...blank] };

  test.each([
    [true, "any", true, undefined, undefined],
    [true, "any", false, "action_without_change", undefined],
    [false, "any", false, undefined, undefined],
    [false, "any", true, undefined, "change_without_action"],
    [null, "filled", true, "declaration_missing", undefined],
    [null, "filled", false, "declaration_missing", undefined],
    [null, "blank", true, undefined, undefined],
    [null, "blank", false, "no_meaningful_change", undefined],
  ] as const)(
    "flag %s, meaning %s, change %s: rejected as %s, with the remark %s",
    (flag, meaning, changes, code, remark) => {
      for (const declared of [{ structuralActionRequired: flag }, ...(flag === null ? [{}] : [])]) {
        for (const answerMeaning of meanings[meaning]) {
          expect(
            checkProposal({ ...declared, answerMeaning, ...(changes && { removedEdgeIds: ["e"] }) }),
          ).toStrictEqual({
            accepted: !code,
            ...(code && { code }),
            diagnostics: (code ?? remark) ? [expect.objectContaining({ code: code ?? remark })] : [],
          });
        }
      }
    },
  );
});

describe("a malformed proposal", () => {
  test.each([
    ...["true", "false", 1, 0, "", []].map((flag) => [{ structuralActionRequired: flag }, "must be a real boolean"]),
    [{ answerMeaning: { structuralActionRequired: true } }, "belongs at the top level"],
    [
      { structuralActionRequired: false, answerMeaning: { structuralActionRequired: null } },
      "belongs at the top level",
    ],
    [{ addedNodes: [{}] }, "addedNodes[0].id must be an id"],
    [{ addedNodes: null }, "addedNodes must be a list"],
    [{ updatedNodes: [{ newValue: 1 }] }, "updatedNodes[0].nodeId must be an id"],
    [update({ newValue: { n: 1 } }), "updatedNodes[0].newValue must be text, a number"],
    [update({ previousValue: Number.NaN }), "updatedNodes[0].previousValue must be text, a number"],
    [{ addedEdges: [{ id: "e", from: "a" }] }, "addedEdges[0].to must be an id"],
    [{ removedEdgeIds: "e" }, "removedEdgeIds must be a list"],
    [{ resolvedUnknownNodeIds: [1] }, "resolvedUnknownNodeIds[0] must be an id"],
    [{ affectedNodeIds: [""] }, "affectedNodeIds[0] must not be empty"],
    [{ selectedQuestion: 7 }, "selectedQuestion must be an id"],
    [{ answerMeaning: "Forty" }, "answerMeaning must be an object or null"],
    ...[undefined, null, "{}", []].map((data) => [data, "The proposal must be an object"]),
  ] as [unknown, string][])("%j: %s", (data, message) => {
    expect(checkProposal(data)).toMatchObject({
      accepted: false,
      code: "proposal_malformed",
      diagnostics: [{ message: expect.stringContaining(message) }],
    });
  });

  test("that throws as it is read is rejected too", () => {
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    expect(checkProposal(proxy).code).toBe("proposal_malformed");
  });
});

test("the schema makes absent lists empty, and keeps the other fields of nodes and edges", () => {
  const given = { addedNodes: [{ id: "a", label: "A" }], addedEdges: [{ id: "e", from: "a", to: "a", weight: 2 }] };
  const empty = { updatedNodes: [], removedEdgeIds: [], resolvedUnknownNodeIds: [], affectedNodeIds: [] };
  expect(Proposal.parse(given)).toEqual({ ...given, ...empty });
});

test("the prompt describes every field of the schema, requires the flag, and gives two rules", () => {
  const fields = Object.keys(toJsonSchema(Proposal)?.properties as object);
  expect(PROPOSAL_PROMPT.match(/(?<=^- )\w+/gm)?.toSorted()).toEqual(fields.toSorted());
  expect(PROPOSAL_PROMPT).toContain("Required field:\n- structuralActionRequired");
  expect(PROPOSAL_PROMPT.match(/^\d\. Set it to \w+/gm)).toEqual(["1. Set it to true", "2. Set it to false"]);
});
