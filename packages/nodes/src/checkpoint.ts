import { type CheckpointRequest, type Node, node } from "pactgraph";
import { checkSpec, rule } from "pactgraph/authoring";

/**
 * A node that only asks for a checkpoint.
 *
 * @example
 * const drafted = checkpoint({ reason: "drafted" });
 * @throws `contract_invalid` for an unknown option.
 */
export function checkpoint(request: CheckpointRequest): Node<{}, {}, "done"> {
  checkSpec("A checkpoint node", request, { ...rule.known("reason", "priority"), evictMemory: rule.flag });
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
