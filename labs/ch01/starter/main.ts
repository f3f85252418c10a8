import { demo } from "../demo.ts";
import { pipeline, write } from "./pipeline.ts";

console.log(await demo(pipeline, "Explain monads"));
console.log(await write("Explain monads"));
