import { type CheckpointRequest, type Node, node } from "pactgraph";
import { CHECKPOINT, checkSpec } from "pactgraph/internal/visit";

/**
 * A node that only asks for a checkpoint.
 *
 * @example
 * const drafted = checkpoint({ reason: "drafted" });
 * @throws `contract_invalid` for an unknown option.
 */
export function checkpoint(request: CheckpointRequest): Node<{}, {}, "done"> {
  checkSpec("A checkpoint node", request, CHECKPOINT);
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
