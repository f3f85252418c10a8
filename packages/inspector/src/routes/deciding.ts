// The routes that load a run's code. Each value can come as it is, or as the form that a person filled in.
import { PactError, type Resolution } from "pactgraph";
import { rebuildRequest, type Schemas, schemasOf } from "pactgraph/explain";
import { z } from "zod";
import { formOf, readAnswer, readKeys, readValue, writesForm } from "../forms/forms.ts";
import { form as filled } from "../forms/read.ts";
import type { RunName } from "../reader.ts";
import { requestOf } from "../views/model.ts";
import { presentEntry } from "../views/run.ts";
import { type Parts, type Routes, route, runName, text, whole } from "./route.ts";

const form = filled.optional();
const values = z.record(text, z.unknown());
const value = z.unknown().optional();
const flag = z.boolean().default(false);
const action = z.enum(["retry", "complete", "fail"]);

export function decidingRoutes({ by, reader, driver }: Parts): Routes {
  const schemasFor = async ({ run }: RunName): Promise<Schemas> => schemasOf((await driver.codeOf(run)).graph);

  /** No form is read for an item that is not open. Its id never opens again, so the service will refuse it. */
  async function openItem(name: RunName, id: string) {
    const { run } = await reader.snapshot(name);
    return { run, item: run.waiting.find((open) => open.id === id) };
  }

  /** Does something to a run that is still the one which was meant. */
  function act<Shape extends z.ZodRawShape>(
    shape: Shape,
    work: (name: RunName, input: z.output<z.ZodObject<Shape>>) => Promise<string | void>,
  ): Routes[string] {
    return route({ ...shape, ...runName }, async (input) => {
      const name = input as unknown as RunName;
      await reader.summary(name);
      return { runId: (await work(name, input as never)) ?? name.run };
    });
  }

  return {
    "POST api/answer": act({ id: text, value, form }, async (name, { id, value, form }) => {
      if (form) {
        const { run, item } = await openItem(name, id);
        if (item?.kind === "question") value = await readAnswer(run, item, form, await schemasFor(name));
      }
      await driver.resume(name.run, { answers: { [id]: { value, by } } });
    }),

    "GET api/writes-form": route({ ...runName, id: text }, async ({ id, ...name }) => {
      const { run, item } = await openItem(name, id);
      if (item) return writesForm(run, item.node, await schemasFor(name));
      throw new PactError("answer_stale", "This is no longer open. Nothing was recorded.");
    }),
    "POST api/resolve": act(
      { id: text, action, outcome: text.optional(), writes: values.optional(), form },
      async (name, { id, action, outcome, writes, form }) => {
        if (form) {
          const [{ item }, schemas] = await Promise.all([openItem(name, id), schemasFor(name)]);
          if (item) writes = await readKeys(form, (key) => schemas.key(key, item.node), "write_invalid");
        }
        await driver.resume(name.run, { resolutions: { [id]: { action, outcome, writes, by } as Resolution } });
      },
    ),

    "GET api/message-form": route({ ...runName, topic: text }, async ({ topic, ...name }) =>
      formOf((await schemasFor(name)).payload(topic)),
    ),
    "POST api/send": act({ topic: text, id: text.optional(), payload: value, form }, async (name, message) => {
      const { topic, id, form } = message;
      const payload = form
        ? await readValue(form, (await schemasFor(name)).payload(topic), "payload_invalid")
        : message.payload;
      await driver.send(name.run, { topic, payload, ...(id !== undefined && { id }) });
    }),

    "GET api/edit-form": route({ ...runName, step: text, key: text }, async ({ step, key, ...name }) => {
      const snapshot = await reader.snapshot(name);
      return formOf((await schemasFor(name)).key(key), presentEntry(snapshot, snapshot.timeline.row(step), key));
    }),
    "POST api/fork": act(
      { step: whole, edits: values.default({}), form, live: flag },
      async (name, { step, edits, form, live }) => {
        if (form) edits = await readKeys(form, (await schemasFor(name)).key, "input_invalid");
        return driver.fork(name.run, step, edits, live);
      },
    ),

    "POST api/resume": act({}, ({ run }) => driver.resume(run)),
    "POST api/cancel": act({ final: flag }, ({ run }, { final }) => driver.cancel(run, final)),

    "GET api/rebuilt-request": route({ ...runName, step: text }, async ({ step, ...name }) => {
      const { records, timeline } = await reader.snapshot(name);
      const upToIt = records.slice(0, (timeline.row(step).visit?.record ?? 0) + 1);
      const rebuilt = await rebuildRequest(await driver.codeOf(name.run), name.run, upToIt);
      if (rebuilt) return requestOf(rebuilt.request);
      throw new PactError("request_invalid", "This node has effects, or asks no model first, so it was not run again.");
    }),
  };
}
