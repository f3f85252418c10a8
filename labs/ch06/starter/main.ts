import { demo } from "../demo.ts";
import { pipeline } from "./pipeline.ts";

console.log(await demo(pipeline, process.argv.slice(2)));
