// All that the desk serves: its page, the chat, and the carrier's webhook.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getCookie, setCookie } from "hono/cookie";
import { parse } from "hono/utils/cookie";
import { PactError } from "pactgraph";
import { chatHandler } from "pactgraph/chat";
import type { buildDesk } from "./build.ts";

const inPage = (file: string): string => fileURLToPath(new URL(`../page/${file}`, import.meta.url));

export async function routes({ runs, desk, replacement }: ReturnType<typeof buildDesk>): Promise<Hono> {
  const chat = chatHandler({
    runs,
    graph: desk,
    messages: "chat",
    // A fake sign-in: the cookie is believed. Check your own session here.
    authorize(request) {
      const { customer } = parse(request.headers.get("cookie") ?? "");
      return customer ? { user: customer, input: { customerId: customer } } : undefined;
    },
  });
  const { outputFiles } = await build({ entryPoints: [inPage("page.tsx")], bundle: true, minify: true, write: false });

  return (
    new Hono()
      .get("/", (c) => {
        if (!getCookie(c, "customer")) setCookie(c, "customer", randomUUID(), { httpOnly: true, sameSite: "Lax" });
        return c.html(readFileSync(inPage("index.html"), "utf8"));
      })
      .get("/page.js", (c) => c.body(outputFiles[0]?.text ?? "", 200, { "content-type": "text/javascript" }))
      .get("/page.css", (c) => c.body(readFileSync(inPage("page.css"), "utf8"), 200, { "content-type": "text/css" }))
      .all("/api/chat/*", (c) => chat(c.req.raw))
      // A real carrier signs its requests. Here the parcel's id, which cannot be guessed, stands in for that.
      .post("/carrier/:parcel", bodyLimit({ maxSize: 4096 }), async (c) => {
        const payload = await c.req.json().catch(() => null);
        await runs.send(replacement, { runId: c.req.param("parcel"), topic: "parcel", payload, id: "arrival" });
        return c.body(null, 204);
      })
      .onError((error, c) => {
        const code = error instanceof PactError ? error.code : "";
        if (code === "payload_invalid") return c.text('Send { "status": "delivered" } or "returned".', 400);
        if (/^(run_|graph_)/.test(code)) return c.text("No such parcel is on its way.", 404);
        throw error;
      })
  );
}
