// Between them, these graphs give the page every button that decides something.
import { graphs as deciding } from "./decisions.ts";
import { graphs as waiting } from "./waits.ts";

export { registry } from "./decisions.ts";
export const graphs = { ...deciding, order: waiting.order };
