// What listeners and diagrams show of waits, races and undo.
import { graph, race, seal, toMermaid } from "pactgraph";
import { expect, test } from "vitest";
import { listener, unpaired } from "../gates.ts";
import type { Loose } from "../plain.ts";
import { askWithin, effect, failing, hear, hours, nap, runOf, say, state } from "./parts.ts";

const order = (topic = "paid") =>
  graph(state, {
    name: "order",
    nodes: {
      book: say("booked"),
      first: race({ paid: hear(topic), late: nap("3d") }),
      ask: askWithin("90m"),
      fail: failing(),
    },
    start: "book",
    edges: {
      book: "first",
      first: { paid: "done", late: "ask" },
      ask: { done: "done", expired: "fail" },
      fail: "done",
    },
    undo: { book: effect(() => {}) },
  });

const told = (events: Loose[]) =>
  events
    .filter(({ node }) => node)
    .map(({ type, node, kind, status, outcome, to }) =>
      [type, node, status ?? kind, outcome, to].filter(Boolean).join(" "),
    );

test("each wait, winner, expiry and undo is an event, and all that starts also ends", async () => {
  const run = runOf(order());
  const [first, second, third] = [listener(), listener(), listener()];
  await run.start({ onEvent: first.onEvent });
  expect(first.events.filter(({ type }) => type === "wait").map(({ pending }) => pending)).toEqual([
    { kind: "topic", node: "first/paid", topic: "paid" },
    { kind: "timer", node: "first/late", dueAt: hours(72) },
  ]);
  expect(told(first.events).at(-1)).toBe("node-end first waiting");

  await run.clock.advance("3d");
  await run.resume({ onEvent: second.onEvent });
  expect(told(second.events)).toEqual(
    expect.arrayContaining([
      "node-end first/late completed done",
      "node-end first completed late",
      "route first late ask",
      "question ask",
    ]),
  );

  await run.clock.advance("90m");
  await run.resume({ onEvent: third.onEvent });
  expect(told(third.events).slice(-6)).toEqual([
    "node-end ask completed expired",
    "route ask expired fail",
    "node-start fail system",
    "node-end fail failed",
    "node-start book/undo system",
    "node-end book/undo completed done",
  ]);
  for (const { events } of [first, second, third]) expect(unpaired(events)).toEqual([]);
});

test("toMermaid draws topics, durations, winners and undos, and a topic stays text", () => {
  expect(toMermaid(seal(order('a"]-->x')))).toMatchInlineSnapshot(`
    "flowchart TD
      n0_start(("start")) --> n1
      n1["book"]
      subgraph n2 ["first#58; race"]
        n3>"paid<br>topic a#34;#93;--#62;x"]
        n4{{"late<br>sleep 3d"}}
      end
      n5[/"ask<br>within 90m, human, single-shot"/]
      n6["fail"]
      n0_end0(["done"])
      n7["undo book<br>external, single-shot"]
      n1 --> n2
      n1 -.->|"undo"| n7
      n2 -->|"paid"| n0_end0
      n2 -->|"late"| n5
      n5 -->|"done"| n0_end0
      n5 -->|"expired"| n6
      n6 --> n0_end0
    "
  `);
});
