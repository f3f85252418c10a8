// The hand-written workflow. Each step is one activity, and the loop's condition costs none.
import { proxyActivities } from "@temporalio/workflow";

const { increment } = proxyActivities({ startToCloseTimeout: "1 minute" });

export async function count(steps) {
  let n = 0;
  while (n < steps) n = await increment(n);
  return n;
}
