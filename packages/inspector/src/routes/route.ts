// What the page can ask for. A GET takes its arguments from the query, and a POST from its JSON body.
import { type Journal, PactError } from "pactgraph";
import { z } from "zod";
import type { Driver } from "../driver.ts";
import type { Reader } from "../reader.ts";

export type Routes = Record<string, (input: unknown) => Promise<unknown>>;

export interface Parts {
  journal: Journal;
  by: string;
  reader: Reader;
  driver: Driver;
}

export const whole = z.coerce.number().int().min(0);
export const text = z.string();
/** With `created`, a run that has since taken over the id is not meant. */
export const runName = { run: text, created: whole.optional() };

export function route<Shape extends z.ZodRawShape>(
  shape: Shape,
  handle: (input: z.output<z.ZodObject<Shape>>) => Promise<unknown>,
): Routes[string] {
  const schema = z.strictObject(shape);
  return (input) => {
    const { data, error } = schema.safeParse(input);
    if (error) throw new PactError("request_invalid", z.prettifyError(error));
    return handle(data);
  };
}
