import { connect, createServer, type Server } from "node:net";

/** Stands before a database, and holds all that is sent to it for a millisecond. That is what a round trip gains. */
export function delayProxy(database: URL): Server {
  return createServer({ noDelay: true }, (client) => {
    const server = connect({ host: database.hostname, port: Number(database.port), noDelay: true });
    client.on("data", (data) => setTimeout(() => server.write(data), 1));
    client.on("close", () => setTimeout(() => server.end(), 1));
    server.pipe(client);
    client.on("error", () => server.destroy());
    server.on("error", () => client.destroy());
  });
}
