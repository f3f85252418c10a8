// Its word comes from another file, which a test edits.
import { key, node } from "pactgraph";
import { z } from "zod";
import { chain } from "./parts.ts";
import { word } from "./word.ts";

const state = { greeting: key(z.string()) };
const greet = node(state, { writes: ["greeting"], run: (_, { exit }) => exit.done({ greeting: word }) });

export default { graph: chain("greet", state, { greet }) };
