// What a customer does on the desk's page, in Chromium. Each scenario has a moment in mid-reply for a set-up to use.
import { type Journal, listRuns, listWaiting } from "pactgraph";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { buildDesk } from "../src/build.ts";
import type { ModelServer } from "./model-server.ts";

export interface Site {
  url: string;
  journal: Journal;
  model: ModelServer;
  /** All that its instances have printed. */
  output(): string;
  /** Called while the page shows the first word of a reply. */
  inMidReply?(page: Page): Promise<void>;
}

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const POLICY = expect.stringMatching(/^You may return (?!.*You may).* each month\.$/);
const ORDERS = "orders A-1001: Espresso machine, €250, delivered. A-1002: Milk jug, €20, on its way.";
const SORRY = "Sorry, I could not finish that.";
const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000 });

export function scenarios(site: () => Site): void {
  let browser: Browser;
  let page: Page;
  let troubles: string[];
  let release = () => {};

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: process.env.PACTGRAPH_TEST_CHROMIUM as string });
  });
  afterAll(() => browser.close());
  beforeEach(async () => {
    troubles = [];
    page = await browser.newPage();
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("dialog", (dialog) => troubles.push(`dialog ${dialog.message()}`));
    await page.goto(site().url);
  });
  afterEach(async () => {
    release();
    await page.close();
    expect(troubles).toEqual([]);
  });

  const log = async (on = page) =>
    (await on.locator("article, [role=alert]").allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

  /** What the shop has paid to this page's customer. */
  async function payments() {
    const [cookie] = await page.context().cookies();
    return (
      site()
        .output()
        .match(new RegExp(`refunded .*(?= to ${cookie?.value}$)`, "gm")) ?? []
    );
  }

  async function say(text: string, on = page) {
    await on.getByLabel("Message").fill(text);
    await on.getByRole("button", { name: "Send" }).click();
  }

  /** Does what makes the model speak, and returns in mid-reply, once the page shows `start`. */
  async function untilItSays(start: string, act: () => Promise<unknown>) {
    release = site().model.hold();
    await act();
    await eventually(async () => (await log()).at(-1)).toBe(`${start} Writing…`);
    await site().inMidReply?.(page);
  }

  async function endsAs(...messages: unknown[]) {
    release();
    await eventually(log).toEqual(messages);
    await page.reload();
    await eventually(log).toEqual(messages);
  }

  test("a reply streams", async () => {
    await untilItSays("orders A-1001:", () => say("Where are my orders?"));
    await endsAs("Where are my orders?", ORDERS);
  });

  test("a reload in mid-reply ends with one whole copy", async () => {
    await untilItSays("You", () => say("Your policy?"));
    await page.reload();
    await eventually(log).toEqual(["Your policy?", "You Writing…"]);
    await endsAs("Your policy?", POLICY);
  });

  test("a second message is queued", async () => {
    await untilItSays("You", () => say("Your policy?"));
    await say("And my orders?");
    await eventually(async () => (await log()).slice(2, 4)).toEqual(["And my orders?", "Queued"]);
    await endsAs("Your policy?", POLICY, "And my orders?", ORDERS);
  });

  test("stop ends the turn, and the chat goes on", async () => {
    await untilItSays("You", () => say("Your policy?"));
    await page.getByRole("button", { name: "Stop" }).click();
    const stopped = expect.stringMatching(/^(You )?Stopped$/);
    await eventually(log).toEqual(["Your policy?", stopped]);
    expect((await listRuns(site().journal)).items[0]?.status).toBe("cancelled");
    await say("My orders?");
    await endsAs("Your policy?", stopped, "My orders?", ORDERS);
  });

  test("a long chat shows its earlier messages when asked", async () => {
    const id = new URL(page.url()).searchParams.get("chat");
    const said = Array.from({ length: 22 }, (_, turn) => `Hello ${turn}`);
    for (const text of said) {
      const messages = [{ id: text, role: "user", parts: [{ type: "text", text }] }];
      await page.request.post(`${site().url}api/chat`, { data: { id, messages } });
    }
    await page.reload();
    const shown = () => page.locator("article.user").allInnerTexts();
    await eventually(shown).toEqual(said.slice(2));
    const earlier = page.getByRole("button", { name: "Show earlier messages" });
    await earlier.click();
    await eventually(shown).toEqual(said);
    expect(await earlier.count()).toBe(0);
  });

  test("an image reaches the model, and markup stays text", async () => {
    const [buffer, text] = [Buffer.from(PIXEL, "base64"), "<img src=x onerror=alert(1)>"];
    await page.getByLabel("Photo").setInputFiles({ name: "dent.png", mimeType: "image/png", buffer });
    await untilItSays("Thank", () => say(text));
    await endsAs(text, `Thank you. I have your image/png of ${buffer.length} bytes.`);
    expect(await page.locator("img").getAttribute("src")).toBe(`data:image/png;base64,${PIXEL}`);
  });

  test("a photo that the provider refuses fails only its own turn", async () => {
    await page.getByLabel("Photo").setInputFiles({ name: "dent.heic", mimeType: "image/heic", buffer: Buffer.of(1) });
    await say("Look");
    await eventually(log).toEqual(["Look", SORRY]);
    await untilItSays("orders A-1001:", () => say("My orders?"));
    await endsAs("Look", SORRY, "My orders?", ORDERS);
  });

  test("a refund of 250 waits, is edited to 80, and is paid once", async () => {
    const { journal } = site();
    await say("Refund 250 for A-1001");
    await eventually(log).toEqual(["Refund 250 for A-1001", "transfer to billing refund Waiting for a supervisor"]);
    const [question] = (await listWaiting(journal)).items;
    expect([question, await payments()]).toMatchObject([{ data: { args: { amount: 250 } } }, []]);

    const { runs, desk } = buildDesk(journal);
    const answers = { [question?.id as string]: { value: { approved: true, args: { amount: 80 } }, by: "supervisor" } };
    await untilItSays("transfer to billing refund I", () =>
      runs.answer(desk, { runId: question?.run.runId as string, answers }),
    );
    await endsAs(
      "Refund 250 for A-1001",
      "transfer to billing refund I have refunded €80, the amount that a supervisor approved.",
    );
    expect(await payments()).toEqual(["refunded 80 for A-1001"]);
  });

  test("a refund that was paid before Stop is known to the next turn, and is not paid again", async () => {
    const [asked, stopped] = [
      "Refund 40 for A-1001",
      expect.stringMatching(/^transfer to billing refund (I )?Stopped$/),
    ];
    await untilItSays("transfer to billing refund I", () => say(asked));
    await page.getByRole("button", { name: "Stop" }).click();
    await eventually(log).toEqual([asked, stopped]);
    await say("Did it go through?");
    await endsAs(asked, stopped, "Did it go through?", "Yes, your refund of €40 went through.");
    expect(await payments()).toEqual(["refunded 40 for A-1001"]);
  });

  test("a preference is recalled in a new thread, and by no other customer", async () => {
    await untilItSays("remember I", () => say("I prefer email"));
    await endsAs("I prefer email", "remember I will remember that.");
    await page.getByRole("link", { name: "New chat" }).click();
    await say("What do you remember?");
    await endsAs("What do you remember?", "recall You told me: “I prefer email”");

    const stranger = await browser.newPage();
    await stranger.goto(page.url());
    await say("What do you remember?", stranger);
    await eventually(() => log(stranger)).toEqual(["What do you remember?", "recall I know nothing about you yet."]);
    await stranger.close();
  });
}
