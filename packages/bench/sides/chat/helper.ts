// A process that a sample starts beside itself, and that ends with it. Its first message says what it is to be.
import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { delayProxy } from "./delay-proxy.ts";
import { modelServer } from "./model-server.ts";
import { loadScript } from "./script.ts";
import type { Role } from "./side.ts";
import { usage } from "./usage.ts";

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

async function become(role: Role): Promise<number> {
  if (role.is === "proxy") return listen(delayProxy(new URL(role.database)));
  if (role.is === "model") return listen(modelServer(loadScript(role.conversations), console.error));
  const { open } = await import("./pactgraph.ts");
  await open(loadScript(role.conversations), role.places, { hasWorker: true });
  return 0;
}

process.on("disconnect", () => process.exit());
const [role] = await once(process, "message");
const port = await become(role);
process.on("message", () => process.send?.(usage()));
process.send?.(port);
