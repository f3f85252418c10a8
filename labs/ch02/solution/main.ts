import { demo } from "../demo.ts";
import { pipeline, source } from "./pipeline.ts";

console.log(await demo(pipeline, source));
