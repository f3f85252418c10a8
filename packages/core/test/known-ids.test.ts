import type { Message } from "pactgraph";
import { mayHaveId } from "pactgraph/authoring";
import { expect, test } from "vitest";

const user = (id: string): Message => Object.freeze({ id, role: "user", content: "" });
const earlier = Array.from({ length: 200 }, (_, place) => user(`earlier-${place}`));
const list = (...messages: Message[]) => Object.freeze([...earlier, ...messages]);

test("knows the ids of messages and calls, in each version of a conversation", () => {
  const first = user("m1");
  const calls: Message = {
    role: "assistant",
    content: "",
    toolCalls: [{ id: "c", providerId: "p", name: "t", args: {} }],
  };
  expect(mayHaveId(list(first), "m2")).toBe(false);
  expect(["m1", "c", "p", "m2"].map((id) => mayHaveId(list(first, calls), id))).toEqual([true, true, true, false]);
  expect(mayHaveId(list(first, user("m2")), "m2")).toBe(true);
});

test("does not trust a list that may have changed in place", () => {
  const message = { id: "before", role: "user" as const, content: "" };
  mayHaveId([...earlier, message], "after");
  message.id = "after";
  expect(mayHaveId([...earlier, message], "after")).toBe(true);
});

test("reads each message of a growing conversation once", () => {
  let reads = 0;
  const counted = (id: string): Message => ({
    role: "user",
    content: "",
    get id() {
      reads++;
      return id;
    },
  });
  let conversation = list();
  for (let turn = 0; turn < 100; turn++) {
    expect(mayHaveId(conversation, `turn-${turn}`)).toBe(false);
    conversation = Object.freeze([...conversation, counted(`turn-${turn}`)]);
  }
  expect(reads).toBe(99);
});
