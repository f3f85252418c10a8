import { type CheckpointRequest, type Node, node } from "pactgraph";

/**
 * A node that only asks for a checkpoint.
 *
 * @example
 * const drafted = checkpoint({ reason: "drafted" });
 * @throws Nothing. `seal` reports any mistake.
 */
export function checkpoint(request: CheckpointRequest): Node<{}, {}, "done"> {
  return node(
    {},
    {
      run: (_, { exit, requestCheckpoint }) => {
        requestCheckpoint(request);
        return exit.done();
      },
    },
  );
}
