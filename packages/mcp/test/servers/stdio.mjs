import { createInterface } from "node:readline";
import { script } from "./script.mjs";

const replyTo = script({ mode: process.argv[2], die: () => process.exit(1) });
process.stderr.write(String(process.pid));
for await (const line of createInterface({ input: process.stdin })) {
  const reply = replyTo(JSON.parse(line));
  if (reply) console.log(reply);
}
