export const sampleGraph = () => ({
  title: "Workshop",
  nodes: [
    { id: "a", status: "open", value: null, label: "Guests" },
    { id: "b", status: "resolved", value: 1 },
  ],
  edges: [{ id: "e", from: "a", to: "b" }],
});

export const RESOLVE_A = { nodeId: "a", previousStatus: "open", newStatus: "resolved", newValue: 40 };
