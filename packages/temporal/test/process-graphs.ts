import { mapping, SINGLE_SHOT, single } from "./graphs.ts";

export const processGraphs = (work: Parameters<typeof single>[1]) => ({
  spread: mapping("spread", work, 8),
  safe: single("safe", work),
  effect: single("effect", work, SINGLE_SHOT),
});
