/** Tells a model how to write a proposal. Send the graph and the person's answer along with it. */
export const PROPOSAL_PROMPT = `You keep a reasoning graph of nodes and edges. Given the graph and a person's answer, propose an update.
Reply with one JSON object.

Required field:
- structuralActionRequired: a JSON boolean, at the top level.

Rules for structuralActionRequired:
1. Set it to true if the answer calls for progress of any kind in the graph.
2. Set it to false only if the graph holds the answer's meaning already, or the answer justifies no progress.

Other fields, each of which may be left out:
- addedNodes: a list of { id, status, value }, with any other fields that the graph's nodes have.
- updatedNodes: a list of { nodeId, previousStatus, newStatus, previousValue, newValue }. The previous status and value are the graph's own. A value is a string, number, boolean or null.
- addedEdges: a list of { id, from, to }, where from and to are node ids.
- removedEdgeIds: the ids of the edges to remove.
- resolvedUnknownNodeIds: the ids of the unknowns that updatedNodes resolves.
- affectedNodeIds: the ids of the nodes that the answer bears on.
- selectedQuestion: the id of the node to ask about next, or null.
- answerMeaning: { userSupportedMeaning, possibleInference, supportCategory, resolutionGuidance }, each a string or null. In that order: what the person said, what might follow from it, how firmly it is supported, and what would settle the matter.`;
