import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readRun } from "pactgraph";
import { expect, test } from "vitest";
import { button, hasStatus, inspected, isFocused, page, region, shows, tabTo, url } from "./browser.ts";

const { cwd, cli, run, inspect, journal } = inspected();

test("a suspended critic run is opened, approved, and seen to complete", async () => {
  run("critic.ts", "tides", { topic: "the tides" });
  await page.goto(url);
  await page.getByRole("link", { name: "tides" }).click();
  await hasStatus("suspended");
  await region("Graph").getByRole("link", { name: "approve, human, 0 visits, waiting" }).waitFor();
  expect(await page.locator(".edge.taken").count()).toBe(3);

  await button("Yes").click();
  await hasStatus("completed");
  await shows(region("Timeline"), "approve answered true by reviewer");
  expect(await page.locator(".edge.taken").count()).toBe(6);

  await region("Timeline")
    .getByRole("link", { name: /^4 revise/ })
    .click();
  await shows(page.locator("del"), "basically a very long story");
  expect(await page.locator("del mark").allInnerTexts()).toEqual(["basically ", "very "]);
  await shows(page.getByRole("figure", { name: "draft" }), "llm");
  await region("Graph")
    .getByRole("link", { name: /^revise/ })
    .click();
  await expect.poll(() => region("Node").innerText()).toMatch(/replay-safe.*Chosen capability\s+\S*fake-reviser/s);
});

test("a visit in doubt is completed from the inbox, and its effect is not repeated", async () => {
  run("pay.ts", "payment", { ledger: "payment.log", mode: "crash" });
  await page.goto(`${url}#view=inbox`);
  const card = page.getByRole("article", { name: "In doubt: pay in payment" });
  await card.getByLabel("It happened").check();
  await card.getByRole("radio", { name: "JSON" }).check();
  await card.getByRole("textbox", { name: "receipt" }).fill('{"id": 7');
  await button("Record as complete").click();
  await shows(card.getByRole("group", { name: "receipt" }), "This is not JSON");
  await card.getByRole("textbox", { name: "receipt" }).fill('{"id": 7}');
  await button("Record as complete").click();

  await shows(card, "Recorded as complete by reviewer");
  await card.getByRole("link", { name: "payment" }).click();
  await hasStatus("completed");
  await shows(region("Timeline"), "pay resolved as complete by reviewer");
  await shows(page.getByRole("figure", { name: "receipt" }), "{ id: 7 }");
  expect(readFileSync(join(cwd, "payment.log"), "utf8")).toBe("paid\n");
});

test("a doubt shows each call with the key that its tool got", async () => {
  run("refund.ts", "refund", { to: "ann" });
  await page.goto(`${url}#view=inbox`);
  const card = page.getByRole("article", { name: "In doubt: pay in refund" });
  await shows(card, `Idempotency key ${readFileSync(join(cwd, "effects.log"), "utf8")}`);
  await shows(card, "{ to: 'ann' }");
});

test("a draft that holds a script is shown as text", async () => {
  const markup = "<script>alert(1)</script><img src=x onerror=alert(2)>";
  const runId = "<b>a/b?c#d&e</b>";
  run("critic.ts", runId, { topic: markup });
  await page.goto(url);
  await page.getByRole("link", { name: runId }).click();
  await shows(page.getByRole("article"), markup);
  await region("Timeline")
    .getByRole("link", { name: /^1 write/ })
    .click();
  await shows(page.getByRole("figure", { name: "draft" }), markup);
  expect(await page.locator("main :is(script, img, b)").count()).toBe(0);
});

test("a run is found, answered, read and forked by keyboard alone", async () => {
  run("critic.ts", "keys", { topic: "keyboards" });
  await page.goto(url);
  await tabTo(page.getByRole("link", { name: "keys" }));
  await page.keyboard.press("Enter");
  await tabTo(button("No"));
  await page.keyboard.press("Enter");
  await hasStatus("completed");

  await tabTo(region("Timeline").getByRole("link", { name: /^3 approve/ }));
  await page.keyboard.press("Home");
  await shows(region("Step"), "Step 0");
  await page.keyboard.press("ArrowDown");
  await shows(region("Step"), "Step 1");
  expect(await isFocused(region("Timeline").getByRole("link", { name: /^1 write/ }))).toBe(true);
  await tabTo(button("Fork from here"));
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  await expect.poll(() => isFocused(button("Fork from here"))).toBe(true);
  await page.keyboard.press("Enter");
  await tabTo(button("Fork and run"));
  await page.keyboard.press("Enter");
  await shows(region("Timeline"), "forked from keys by reviewer");
});

test("a fork takes edits, shows a refusal in place, and leaves its parent alone", async () => {
  run("critic.ts", "parent", { topic: "forks" });
  const before = await journal.summary("parent");
  await page.goto(`${url}#run=parent&step=1`);
  await button("Fork from here").click();
  await page.getByRole("checkbox", { name: "draft" }).check();
  const draft = page.getByRole("textbox", { name: "draft" });
  expect(await draft.inputValue()).toContain("story behind forks");
  expect(await page.getByRole("checkbox", { name: "approved" }).count()).toBe(0);
  await draft.fill("");
  await button("Fork and run").click();
  await shows(page.getByRole("dialog"), "This is blank");

  await draft.fill("Forks are short.");
  await button("Fork and run").click();
  await hasStatus("completed");
  const copy = await readRun(journal, await page.locator("h1").innerText());
  expect(copy.output).toEqual({ draft: "Forks are short.", findings: [] });
  expect(await journal.summary("parent")).toEqual(before);
});

test("a form follows the answer's schema, and the graph follows the run", async () => {
  run("survey.ts", "survey", { words: ["ebb", "flow"], gate: "open" });
  await page.goto(`${url}#run=survey`);
  await page.getByLabel("stars").fill("9");
  await page.getByLabel("tone").selectOption("dry");
  await button("Send answer").click();
  await shows(page.getByRole("alert"), "answer_invalid");
  expect(await page.locator(".cluster").count()).toBe(3);

  await page.getByLabel("stars").fill("4");
  await button("Send answer").click();
  await region("Graph")
    .getByRole("link", { name: /^publish.*running/ })
    .waitFor();
  await tabTo(button("Fork from here"));
  writeFileSync(join(cwd, "open"), "");
  await hasStatus("completed");
  await shows(region("Step"), "publish");
  expect(await isFocused(button("Fork from here"))).toBe(true);
  expect((await readRun(journal, "survey")).envelope.get("rating")?.value).toEqual({ stars: 4, tone: "dry" });
});

test("half-typed input and its focus outlast updates, and the input even an answer from elsewhere", async () => {
  const id = run("survey.ts", "typing", { words: [] });
  await page.goto(`${url}#view=inbox`);
  const card = page.getByRole("article", { name: "Question: rate in typing" });
  await card.getByLabel("stars").fill("3");
  await card.getByLabel("tone").selectOption("warm");
  await card.getByLabel("comment").fill("half a tho");

  run("critic.ts", "newer", { topic: "news" });
  await page.getByRole("article", { name: /in newer/ }).waitFor();
  expect(await page.getByRole("article").last().getAttribute("aria-label")).toContain("in newer");
  await page.keyboard.type("ught");
  cli("answer", "typing", id, '{"stars": 1, "tone": "dry"}');
  await shows(card, "Answered by");
  expect(await card.getByLabel("comment").inputValue()).toBe("half a thought");
});

test("a long timeline is a window that can be moved, and nothing overflows a narrow screen", async () => {
  run("survey.ts", "long", { words: Array.from({ length: 1000 }, (_, n) => `w${n}`) });
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(`${url}#run=long`);
  await shows(region("Step"), "Step 1002");
  await page.getByLabel("Go to step").fill("500");
  await page.keyboard.press("Enter");
  await region("Timeline").getByRole("link", { name: /^500 / }).waitFor();
  expect(await region("Timeline").getByRole("listitem").count()).toBe(150);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
});

test("the page says so when the inspector has stopped, and is not served without the token", async () => {
  const brief = await inspect();
  expect((await page.goto(new URL("/", brief.url).href))?.status()).toBe(403);
  await page.goto(brief.url);
  await page.getByRole("heading", { name: "Runs" }).waitFor();
  await brief.stop();
  await shows(page.getByRole("alert"), "does not answer");
});
