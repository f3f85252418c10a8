import { loadPeer } from "pactgraph/authoring";
import peers from "./peers.cts";

const PEERS = ["activity", "client", "worker", "workflow"].map((name) => `@temporalio/${name}@1`).join(" ");
const how = {
  from: import.meta.url,
  advice: `pactgraph/temporal needs the Temporal SDK. Install it with: npm install ${PEERS}`,
};

export const sdk: typeof import("@temporalio/client") = loadPeer("@temporalio/client", {
  ...how,
  bundled: peers.client,
});

/** These hold native code and a bundler, so they load only in a process that makes a worker, and never from a bundle. */
export function loadWorkerSdk(): typeof import("@temporalio/worker") &
  Pick<typeof import("@temporalio/activity"), "Context"> {
  const { Context } = loadPeer<typeof import("@temporalio/activity")>("@temporalio/activity", how);
  return { ...loadPeer<typeof import("@temporalio/worker")>("@temporalio/worker", how), Context };
}
