import { type Node, node } from "pactgraph";

/** What to tell the reader about each node that `todo` made. */
export const unwritten = new WeakMap<Node, string>();

/** Stands in for a node that the reader has yet to write. It compiles, and fails when it is visited. */
export function todo(what: string): Node<{}, {}, "done"> {
  const message = `${what} is still to be written.`;
  const gap = node(
    {},
    {
      run() {
        throw new Error(message);
      },
    },
  );
  unwritten.set(gap, message);
  return gap;
}

/** Stands in for the body of a function. */
export function todoBody(name: string): never {
  throw new Error(`${name}() is still to be written.`);
}
