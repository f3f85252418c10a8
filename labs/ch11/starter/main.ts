import { demo } from "../demo.ts";
import * as work from "./pipeline.ts";

console.log(await demo(work, process.argv.slice(2)));
