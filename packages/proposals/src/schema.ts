// Each `error` ends a sentence that starts with the field's name.
import { z } from "zod";

export const FLAG = "structuralActionRequired";

const Id = z.string("must be an id: text, in quotes if it looks like a number").min(1, "must not be empty");
const Text = z.string("must be text or null").nullish();
const Scalar = z.union([z.string(), z.number(), z.boolean()], "must be text, a number, a boolean or null").nullish();

function listOf<Item extends z.ZodType>(item: Item) {
  return z.array(item, "must be a list, or be left out").default(() => []);
}

const Edge = z.looseObject({ id: Id, from: Id, to: Id }, "must be an object with id, from and to");

const NodeUpdate = z.object(
  { nodeId: Id, previousStatus: Text, newStatus: Text, previousValue: Scalar, newValue: Scalar },
  "must be an object with a nodeId",
);

const AnswerMeaning = z
  .looseObject(
    {
      userSupportedMeaning: Text,
      possibleInference: Text,
      // It may never decide a result, not even by being of the wrong type.
      supportCategory: Text.catch(null),
      resolutionGuidance: Text,
    },
    "must be an object or null",
  )
  .refine((meaning) => meaning[FLAG] === undefined, {
    path: [FLAG],
    error: "is misplaced: the flag belongs at the top level, not inside answerMeaning",
  });

/** A model's proposed update to a reasoning graph. Parsing makes absent lists empty. */
export const Proposal = z.object(
  {
    addedNodes: listOf(z.looseObject({ id: Id }, "must be an object with an id")),
    updatedNodes: listOf(NodeUpdate),
    addedEdges: listOf(Edge),
    removedEdgeIds: listOf(Id),
    resolvedUnknownNodeIds: listOf(Id),
    affectedNodeIds: listOf(Id),
    selectedQuestion: Id.nullish(),
    answerMeaning: AnswerMeaning.nullish(),
    [FLAG]: z.boolean("must be a real boolean: true or false, without quotes").nullish(),
  },
  "must be an object",
);
/** A proposal as it is written: any list, and any field that may be null, may be absent. */
export type Proposal = z.input<typeof Proposal>;
export type ParsedProposal = z.output<typeof Proposal>;

export const GraphNode = z.looseObject({ id: Id, status: Text, value: Scalar });

/** What an agent knows and has yet to find out. Nodes and edges may have fields of your own. */
export const ReasoningGraph = z.looseObject({ nodes: z.array(GraphNode), edges: z.array(Edge) });
export type ReasoningGraph = z.output<typeof ReasoningGraph>;

/** The least that a graph must have. It has no index signatures, so that a user's own interfaces fit. */
export interface GraphShape {
  readonly nodes: readonly Pick<z.output<typeof GraphNode>, "id" | "status" | "value">[];
  readonly edges: readonly { id: string; from: string; to: string }[];
}
