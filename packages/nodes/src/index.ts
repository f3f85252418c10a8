export { checkpoint } from "./checkpoint.ts";
export { conditional } from "./conditional.ts";
export { human } from "./human.ts";
export { stream } from "./stream.ts";
export { tool } from "./tool.ts";
