import { node } from "pactgraph";

/** Stands in for a node that the reader has yet to write. It compiles, and fails when it is visited. */
export function todo(what: string) {
  return node(
    {},
    {
      run: () => {
        throw new Error(`${what} is still to be written`);
      },
    },
  );
}
