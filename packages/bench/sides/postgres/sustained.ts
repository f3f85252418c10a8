// Keeps one side's queue fed. Run as: node postgres/sustained.ts MODULE SECONDS
import { postgresMb } from "../stored.ts";
import { urlOf } from "./database.ts";
import type { Sustain } from "./service.ts";

const [module, seconds] = process.argv.slice(2);
const sustain: Sustain = (await import(`./${module}`)).sustain;
const { runs, ms } = await sustain(Number(seconds));
// Both figures are for one run, since the faster side has stored more of them.
console.log(JSON.stringify({ value: ms / runs, databaseMb: (await postgresMb(urlOf("sample"))) / runs, runs }));
process.exit();
