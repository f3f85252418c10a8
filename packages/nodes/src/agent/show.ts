// What a chat's page is shown of a tool's result.
import { parseJson } from "pactgraph/authoring";
import { isTooDeep } from "../from-model.ts";
import { messageOf, type ToolResult } from "./results.ts";
import type { Slot } from "./slots.ts";
import { jsonForm } from "./text.ts";

/** Far below `valueDepth`, past which the result could not be stored. */
const MOST_DEPTH = 64;

/** Adds `shown` to the `worded` form of a result. Never throws, as the tool has already acted. */
export async function withShown(
  worded: ToolResult,
  result: unknown,
  { show }: Slot,
  maxBytes: number,
): Promise<ToolResult> {
  if (!show) return worded;
  const message = messageOf(worded);
  if (message.isError) return worded;
  const shown = show === true ? asRead(message.content) : await chosenBy(show, result, maxBytes);
  return shown === undefined ? worded : { ...message, shown };
}

/** From the model's text, so that what a `toText` hides stays hidden. */
function asRead(text: string): unknown {
  const json = /^[[{]/.test(text) ? parseJson(text) : undefined;
  return json && !isTooDeep(json.value, MOST_DEPTH) ? json.value : text;
}

async function chosenBy(show: (result: unknown) => unknown, result: unknown, maxBytes: number): Promise<unknown> {
  try {
    const text = JSON.stringify(await show(result), (_, part) => jsonForm(part));
    if (text === undefined || Buffer.byteLength(text) > maxBytes) return undefined;
    const value = JSON.parse(text);
    return isTooDeep(value, MOST_DEPTH) ? undefined : value;
  } catch {
    return undefined;
  }
}
