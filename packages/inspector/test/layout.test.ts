import fc from "fast-check";
import { expect, test } from "vitest";
import { arrange, curve } from "../page/run/layout.ts";

const NAMES = ["a", "constructor", "__proto__", "a very long name that will be cut short", "e", "f"];
const edge = fc.record({
  from: fc.constantFrom(...NAMES),
  to: fc.constantFrom(...NAMES, "done"),
  label: fc.constantFrom("", "again"),
});

test("any graph, with loops and repeated edges, gets a place for everything and no nodes overlap", () => {
  const property = fc.property(fc.array(edge, { maxLength: 16, size: "max" }), (drawn) => {
    const children = NAMES.map((name) => ({ path: name, name, kind: "system", children: [], edges: [] }));
    const edges = [{ from: undefined, to: "a", label: "" }, ...drawn].map((one, n) => ({
      ...one,
      id: `${n}`,
      onError: false,
    }));
    const box = arrange({ path: "", name: "", kind: "graph", children, edges });

    for (const { points } of box.arrows) expect(curve(points)).toMatch(/^M[-\d. eQL]+$/);
    for (const one of box.children) {
      const touching = box.children.filter(
        ({ x, y, width, height }) =>
          x < one.x + one.width && one.x < x + width && y < one.y + one.height && one.y < y + height,
      );
      expect(touching).toEqual([one]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
