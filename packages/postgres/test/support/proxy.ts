import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";
import { SERVER } from "./database.ts";

/** What happens to a connection once a statement has matched. */
type Fate = "goes silent" | "loses the reply" | "is cut" | `is refused with ${string}`;

/** PostgreSQL's ErrorResponse. */
function fatal(code: string) {
  const fields = Buffer.from(`SFATAL\0C${code}\0Mnot now\0\0`);
  const head = Buffer.from("E....");
  head.writeInt32BE(fields.length + 4, 1);
  return Buffer.concat([head, fields]);
}

/** Stands between a pool and the test's server, on loopback. */
export async function proxy() {
  const target = new URL(SERVER);
  const sockets = new Set<Socket>();
  const traps: { text: string; fate: Fate; sprung: () => void }[] = [];
  const links: { carried: string; silence(): void }[] = [];
  let refusal = { how: "", times: 0 };

  const server = createServer((client) => {
    sockets.add(client.on("error", () => {}));
    if (refusal.times-- > 0) {
      client.once("data", () => (refusal.how === "hang up" ? client.destroy() : client.end(fatal(refusal.how))));
      return;
    }
    const upstream = connect(Number(target.port), target.hostname).on("error", () => {});
    let fate: Fate | undefined;
    const link = { carried: "", silence: () => (fate = "goes silent") };
    links.push(link);
    client.on("close", () => upstream.destroy());
    client.on("data", (data: Buffer) => {
      link.carried += data;
      const trap = !fate && traps[0] && data.includes(traps[0].text) ? traps.shift() : undefined;
      fate ??= trap?.fate;
      trap?.sprung();
      if (fate === "is cut") client.destroy();
      else if (fate?.startsWith("is refused")) client.end(fatal(fate.slice(-5)));
      else if (fate !== "goes silent") upstream.write(data);
    });
    upstream.on("data", (data) => {
      // ReadyForQuery ends the reply, and follows the commit.
      if (fate === "loses the reply" && data.includes("Z\0\0\0\x05")) client.destroy();
      else if (!fate) client.write(data);
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });

  return {
    url: Object.assign(new URL(SERVER), { port: String((server.address() as AddressInfo).port) }).href,
    /** Resolves when the next statement that holds the text has met its fate. */
    at: (text: string, fate: Fate) => new Promise<void>((sprung) => traps.push({ text, fate, sprung })),
    /** Passes on nothing more over the connections that have carried the text, as a router that has forgotten them. */
    forget(text: string) {
      for (const link of links) if (link.carried.includes(text)) link.silence();
    },
    /** Turns the next connections away, with a SQLSTATE or by hanging up. */
    refuse(how: string, times: number) {
      refusal = { how, times };
    },
  };
}
