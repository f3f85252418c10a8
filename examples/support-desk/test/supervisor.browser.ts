import { chromium, type Locator } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { startDesk } from "./instance.ts";

test("a supervisor reads a thread, and edits and approves its refund, with the keyboard alone", async () => {
  const desk = await startDesk();
  onTestFinished(desk.kill);
  for (const [id, text] of ["Where are my orders?", "Refund 250 for A-1001"].entries()) {
    const messages = [{ id: `m${id}`, role: "user", parts: [{ type: "text", text }] }];
    const request = {
      method: "POST",
      headers: { cookie: "customer=c1" },
      body: JSON.stringify({ id: "t1", messages }),
    };
    await (await fetch(`${desk.url}api/chat`, request)).text();
  }
  const browser = await chromium.launch({ executablePath: process.env.PACTGRAPH_TEST_CHROMIUM as string });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();

  async function tabTo(target: Locator) {
    await target.waitFor();
    const isFocused = async () => (await target.and(page.locator(":focus")).count()) === 1;
    for (let presses = 0; presses < 20 && !(await isFocused()); presses++) await page.keyboard.press("Tab");
    expect(await isFocused()).toBe(true);
  }
  async function choose(target: Locator) {
    await tabTo(target);
    await expect.poll(() => target.isEnabled()).toBe(true);
    await page.keyboard.press("Enter");
  }

  await page.goto(desk.inspector);
  await choose(page.getByRole("link", { name: "Threads" }));
  await choose(page.getByRole("link", { name: "t1" }));
  const calls = page.locator(".turn > details");
  const sent = [
    /support desk.*tools offered: orders.*Where are my orders\?.*Came back.*Calls orders/is,
    /support desk.*Espresso machine.*Came back.*A-1001: Espresso machine/is,
    /support desk.*Where are my orders\?.*Refund 250.*Came back.*transfer_to_billing/is,
    /billing desk.*tools offered: orders, refund.*Came back.*Calls refund.*amount: 250/is,
  ];
  for (const [index, pattern] of sent.entries()) {
    await choose(calls.nth(index).getByText("What the model was sent"));
    await expect.poll(() => calls.nth(index).innerText()).toMatch(pattern);
  }

  await tabTo(page.getByLabel("amount"));
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("80");
  await choose(page.getByRole("button", { name: "Approve" }));
  await expect.poll(() => page.locator("main").innerText()).toMatch(/I have refunded €80.*Approved by supervisor/s);
  expect(desk.output().match(/refunded .*/g)).toEqual(["refunded 80 for A-1001 to c1"]);
});
