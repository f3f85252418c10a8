import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { crashAtEveryWrite } from "pactgraph/testing";
import { expect, test } from "vitest";
import { order } from "../src/order.ts";

function example(...args: string[]) {
  const jiti = resolve(import.meta.dirname, "../../../node_modules/jiti/lib/jiti-cli.mjs");
  const main = resolve(import.meta.dirname, "../src/main.ts");
  return spawnSync(process.execPath, [jiti, main, ...args], { encoding: "utf8" });
}

test("of the four orders, one is shipped and three are released", () => {
  const { status, stdout } = example();
  expect(status).toBe(0);
  expect(stdout.match(/(shipped|released) the \w+|"\w+" won.*/g)).toEqual([
    "shipped the kettle",
    '"paid" won. Outcome: shipped. Undone: nothing.',
    "released the lamp",
    '"cancelled" won. Outcome: released. Undone: sale/reserve.',
    "released the chair",
    '"late" won. Outcome: released. Undone: sale/reserve.',
    "released the piano",
    '"paid" won. Outcome: released. Undone: sale/reserve.',
  ]);
});

test("an unknown flag is refused with the usage", () => {
  expect(example("--late")).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Usage:") });
});

test.each([
  ["paid", "ship"],
  ["cancelled", "release"],
  ["nothing", "release"],
])("whichever write a power cut hits, an order that hears %s ends in one %s", async (heard, last) => {
  const report = await crashAtEveryWrite(
    () => {
      const calls: string[] = [];
      const act = (name: string) => () => (calls.push(name) ? name : "");
      const { sealed, registry } = order({ reserve: act("reserve"), release: act("release"), ship: act("ship") });
      const results = {
        "sale/reserve": ["reserve", { hold: "reserve" }],
        "sale/ship": ["ship", { parcel: "ship" }],
        "sale/reserve/undo": ["release", {}],
      } as const;
      return {
        graph: sealed,
        input: { item: "kettle" },
        registry,
        message: ({ topic }) => (topic === heard ? { payload: { euros: 40 } } : undefined),
        resolve({ node }) {
          const [call, writes] = results[node as keyof typeof results];
          return calls.includes(call) ? { action: "complete", writes } : { action: "retry" };
        },
        check: () => expect(calls).toEqual(["reserve", last]),
      };
    },
    { powerCut: true },
  );
  expect(report).toMatchObject({ unbroken: { status: "completed" }, inDoubt: 0 });
});
