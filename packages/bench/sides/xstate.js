// Actors are defined once, in setup. A node is an invoked promise actor, and a decision is a guard.
import { assign, createActor, enqueueActions, fromPromise, setup, toPromise } from "xstate";
import { CONCURRENCY, criticWorkloads, double, increment, needsRevision, range, stages } from "./work.ts";

const actor = (body) => fromPromise(({ input }) => body(input));
const finish = (machine, input) => toPromise(createActor(machine, { input }).start());
const invoking = (src, key, onDone) => ({ invoke: { src, input: ({ context }) => context[key], onDone } });
const keep = (key) => assign({ [key]: ({ event }) => event.output });
const done = { type: "final" };

const counting = setup({ actors: { increment: actor(increment) } });
const keepCount = keep("n");
const counter = (initial, states) =>
  counting.createMachine({
    context: { n: 0 },
    initial,
    states: { ...states, done },
    output: ({ context }) => context.n,
  });

export const loop = (size) => {
  const machine = counter("a", {
    a: invoking("increment", "n", { target: "b", actions: keepCount }),
    b: invoking("increment", "n", [
      { guard: ({ event }) => event.output < size, target: "a", actions: keepCount },
      { target: "done", actions: keepCount },
    ]),
  });
  return () => ({ run: () => finish(machine) });
};

export const chain = (size) => () => ({
  run() {
    const link = (index) =>
      invoking("increment", "n", { target: index + 1 < size ? `n${index + 1}` : "done", actions: keepCount });
    return finish(counter("n0", Object.fromEntries(range(size).map((index) => [`n${index}`, link(index)]))));
  },
});

// Each spawn copies the table of children, so a bounded pool is far quicker than spawning every item at once.
export const fan = (size) => {
  const spawn = (enqueue, items, index) => enqueue.spawnChild("double", { id: String(index), input: items[index] });
  const machine = setup({ actors: { double: actor(double) } }).createMachine({
    context: ({ input }) => ({ items: input, out: [], finished: 0 }),
    initial: "mapping",
    states: {
      mapping: {
        entry: enqueueActions(({ context, enqueue }) => {
          for (const index of range(CONCURRENCY)) spawn(enqueue, context.items, index);
        }),
        on: {
          "xstate.done.actor.*": {
            actions: enqueueActions(({ context: { items, out, finished }, event, enqueue }) => {
              out[event.actorId] = event.output;
              enqueue.stopChild(event.actorId);
              enqueue.assign({ finished: finished + 1 });
              if (finished + CONCURRENCY < items.length) spawn(enqueue, items, finished + CONCURRENCY);
            }),
          },
        },
        always: { guard: ({ context }) => context.finished === context.items.length, target: "done" },
      },
      done,
    },
    output: ({ context }) => context.out,
  });
  return () => {
    const items = range(size);
    return { run: () => finish(machine, items) };
  };
};

export const { critic, crowd } = criticWorkloads(() => {
  const actors = Object.fromEntries(Object.entries(stages).map(([name, body]) => [name, actor(body)]));
  const machine = setup({ actors }).createMachine({
    context: ({ input }) => ({ task: input, revisions: 0 }),
    initial: "draft",
    states: {
      draft: invoking("draft", "task", { target: "criticise", actions: keep("draft") }),
      criticise: invoking("criticise", "draft", [
        {
          guard: ({ context, event }) => needsRevision(event.output, context.revisions),
          target: "approve",
          actions: keep("verdict"),
        },
        { target: "done", actions: keep("verdict") },
      ]),
      approve: invoking("approve", "draft", [
        { guard: ({ event }) => event.output, target: "revise" },
        { target: "done" },
      ]),
      revise: invoking("revise", "draft", {
        target: "criticise",
        actions: assign(({ context, event }) => ({ draft: event.output, revisions: context.revisions + 1 })),
      }),
      done,
    },
    output: ({ context }) => `${context.verdict}: ${context.draft}`,
  });
  return (task) => finish(machine, task);
});
