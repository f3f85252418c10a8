import { createRegistry } from "pactgraph";
import { fakes } from "../fakes.ts";
import { watch } from "./pipeline.ts";

const run = await watch("Explain monads", createRegistry(fakes()), (node, text) => {
  console.log(`${node}: ${JSON.stringify(text)}`);
});

const draft = run.envelope.get("draft");
console.log(`status: ${run.status}`);
console.log(`draft (${draft?.origin}, by ${draft?.writer}): ${draft?.value}`);
console.log(`tokens: ${run.usage.inputTokens} in, ${run.usage.outputTokens} out`);
