import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Message, readRun } from "pactgraph";
import { expect, onTestFinished, test } from "vitest";
import { button, cardOf, hasStatus, inspected, isFocused, page, polled, region, rowOf, shows, url } from "./browser.ts";
import * as cases from "./modules/decisions.ts";
import { api } from "./project.ts";

const { cwd, run, start, stored, ends, gate, inspect, journal } = inspected({ file: "decisions.ts", ...cases });
const statusOf = async (runId: string) => (await journal.summary(runId)).status;
const mailing = (args: object) => ({ chat: [{ role: "user", content: JSON.stringify(args) }] });
const toolResult = async (runId: string) => ((await stored(runId, "chat")) as Message[])[2]?.content;

async function answerElsewhere(runId: string, value: unknown) {
  const [question] = (await readRun(journal, runId)).waiting;
  expect(await api(url, "answer", { run: runId, id: question?.id, value })).toEqual({ runId });
}

async function forkAndRun() {
  const parent = await page.locator("h1").innerText();
  await button("Fork and run").click();
  await expect.poll(() => page.locator("h1").innerText()).not.toBe(parent);
  await hasStatus("completed");
  return page.locator("h1").innerText();
}

test("a card that is settled elsewhere stays under the pointer, disabled, and says by whom", async () => {
  for (const runId of ["third", "second", "first"]) await start("ask", runId, { text: "Pay?" });
  await page.goto(`${url}#view=inbox`);
  await button("Yes", cardOf("first")).hover();
  const places = () => Promise.all(["second", "third"].map((runId) => button("Yes", cardOf(runId)).boundingBox()));
  const before = await places();

  await answerElsewhere("first", false);
  await polled("inbox");
  await polled("inbox");
  expect(await places()).toEqual(before);
  await shows(cardOf("first"), "Answered by reviewer: No");
  expect(await button("Yes", cardOf("first")).isDisabled()).toBe(true);
  await page.mouse.down();
  await page.mouse.up();

  await button("No", cardOf("third")).click();
  await ends("third");
  expect(await statusOf("second")).toBe("suspended");
  expect(await places()).toEqual(before);
  await button("Clear settled cards").click();
  await expect.poll(() => page.getByRole("article").count()).toBe(1);
});

test("a loop's next question is a new card, and the answered one stays", async () => {
  await start("loop", "loop");
  await page.goto(`${url}#run=loop`);
  await button("Yes").click();
  await expect.poll(() => cardOf("loop").count()).toBe(2);
  await shows(cardOf("loop").first(), "Answered by reviewer: Yes");
  await shows(cardOf("loop").last(), "new: visit 2");
});

test("a doubt that is given up leaves the inbox, and its run still offers a retry with the first cause", async () => {
  const ledger = join(cwd, "given-up.log");
  await start("pay", "given-up", { ledger });
  await page.goto(`${url}#view=inbox`);
  await cardOf("given-up").getByLabel("Give it up").check();
  await button("Fail the node").click();
  await ends("given-up", "failed");
  await page.reload();
  await polled("inbox");
  expect(await cardOf("given-up").count()).toBe(0);

  await page.goto(`${url}#run=given-up`);
  await shows(cardOf("given-up"), "The line went dead.");
  expect(await cardOf("given-up").innerText()).not.toMatch(/may not have happened|resolved as failed/);
  await cardOf("given-up").getByLabel("It did not happen").check();
  await button("Retry the node").click();
  await hasStatus("completed");
  expect(readFileSync(ledger, "utf8")).toBe("tried\ntried\n");
});

test("an effect that is known to have failed is not said to be in doubt", async () => {
  await start("pay", "definite", { ledger: join(cwd, "definite.log"), definite: true });
  await page.goto(`${url}#view=inbox`);
  await polled("inbox");
  expect(await cardOf("definite").count()).toBe(0);
  await page.goto(`${url}#run=definite`);
  await shows(page.getByRole("article", { name: "Failed: pay" }), "The bank said no.");
});

test("an agent's approval names its tool and arguments, and can be approved or denied with a reason", async () => {
  for (const runId of ["denied", "approved"]) await start("mailer", runId, mailing({ body: "Hello", to: "ann" }));
  await page.goto(`${url}#view=inbox`);
  await button("Approve", cardOf("approved")).click();
  await shows(cardOf("approved"), "Approved by reviewer");
  expect(await cardOf("approved").innerText()).toMatch(/mail.*body.*Hello.*to.*ann/s);
  await cardOf("denied").getByLabel("Reason").fill("Not to Ann.");
  await page.keyboard.press("Enter");
  await button("Deny", cardOf("denied")).click();
  await Promise.all([ends("approved"), ends("denied")]);
  expect(await toolResult("approved")).toBe("Sent.");
  expect(await toolResult("denied")).toBe("A person denied this call. Not to Ann.");
});

test("all of a long approval can be seen", async () => {
  await start("mailer", "lengthy", mailing({ body: `${"x".repeat(60_000)}the end`, to: "mallory\u200b" }));
  await page.goto(`${url}#run=lengthy`);
  await cardOf("lengthy").waitFor();
  expect((await cardOf("lengthy").innerText()).slice(60_000)).toMatch(/the end.*60,007 characters.*mallory⟨U\+200B⟩/s);
  expect((await cardOf("lengthy").getByText("mallory").boundingBox())?.y).toBeLessThan(900);
});

test("characters that reorder text are spelled out, in a prompt and in an id", async () => {
  await start("ask", "bidi\u202e", { text: "Pay \u202e0001$?" });
  await page.goto(`${url}#view=inbox`);
  await page.getByRole("article", { name: "in bidi" }).waitFor();
  expect(await page.locator("body").innerText()).not.toContain("\u202e");
  await shows(page.locator("main"), "Pay ⟨U+202E⟩0001$?");
});

test("one of two parallel questions keeps its draft, and can be answered while the other's branch works", async () => {
  const { open, ...input } = gate("pair");
  onTestFinished(open);
  await start("pair", "pair", input);
  await page.goto(`${url}#view=inbox`);
  const [first, second] = [cardOf("pair", "both/first/ask"), cardOf("pair", "both/second")];
  await second.getByRole("textbox").fill("flow");
  await first.getByRole("textbox").fill("ebb");
  await button("Send answer", first).click();
  await ends("pair", "running");

  await page.getByRole("link", { name: "Runs" }).click();
  await page.getByRole("link", { name: "Inbox" }).click();
  await page.reload();
  expect(await second.getByRole("textbox").inputValue()).toBe("flow");
  await button("Send answer", second).click();
  await shows(second, "Answered by reviewer: flow");
  expect(await statusOf("pair")).toBe("running");
  open();
  await ends("pair");
  expect([await stored("pair", "left"), await stored("pair", "right")]).toEqual(["ebb", "flow"]);
});

test("the writes of a doubt follow their schemas, and nothing is chosen or left blank unasked", async () => {
  await start("pay", "happened", { ledger: join(cwd, "happened.log") });
  await page.goto(`${url}#run=happened`);
  await page.getByLabel("It happened").check();
  expect(await page.getByLabel("Outcome").inputValue()).toBe("");
  await page.getByLabel("Outcome").selectOption("declined");
  await page.getByLabel("cents").fill("1.5");
  await button("Record as complete").click();
  await shows(cardOf("happened"), "This is blank");
  await shows(cardOf("happened"), "expected int");
  expect(await isFocused(page.getByLabel("receipt"))).toBe(true);
  expect(await statusOf("happened")).toBe("suspended");

  await page.getByLabel("cents").fill("250");
  await page.getByLabel("I mean the empty text").check();
  await button("Record as complete").click();
  await ends("happened");
  expect([await stored("happened", "receipt"), await stored("happened", "cents")]).toEqual(["", 250]);
});

test("nullable, date, nested, list and union answers have real fields, and no number is rounded", async () => {
  await start("book", "booking");
  await page.goto(`${url}#run=booking`);
  const field = (name: string) => page.getByLabel(name, { exact: true });
  expect(await field("floor").inputValue()).toBe("3");
  await page.getByRole("textbox", { name: "seats" }).fill("5");
  await field("on").fill("2030-01-31");
  await field("at").fill("2030-01-31T09:30");
  await field("city").fill("Oslo");
  await button("Add to tags").click();
  await field("tags 1").fill("aisle");
  await field("card").check();
  await field("last4").fill("0042");
  await field("serial").fill("9007199254740993");
  await field("account").fill("9007199254740993");
  await button("Send answer").click();
  await shows(cardOf("booking"), "It would become 9007199254740992");

  await field("serial").fill("7");
  await button("Send answer").click();
  await ends("booking");
  expect(await stored("booking", "booking")).toEqual({
    seats: 5,
    on: "2030-01-31",
    at: new Date("2030-01-31T09:30Z"),
    address: { city: "Oslo", floor: 3 },
    tags: ["aisle"],
    pay: { by: "card", last4: "0042" },
    serial: 7,
    account: 9007199254740993n,
  });
});

test("a fork's edit starts from the present value, however long or typed, and is a row of the copy", async () => {
  const [text, due] = ["tide ".repeat(12_000), new Date("2030-01-31T09:30:15.123Z")];
  await start("hold", "held", { text, order: { due, note: "ebb" } });
  await page.goto(`${url}#run=held&step=0`);
  await button("Fork from here").click();
  await page.getByRole("checkbox", { name: "text", exact: true }).check();
  expect((await page.getByRole("textbox", { name: "text" }).inputValue()).length).toBe(text.length);
  await page.getByRole("checkbox", { name: "order" }).check();
  await page.getByLabel("note").fill("flow");
  const copy = await forkAndRun();
  expect([await stored(copy, "order"), await stored(copy, "text")]).toEqual([{ due, note: "flow" }, text]);

  await rowOf(/Fork.*edited .*order/).click();
  await shows(page.getByRole("figure", { name: "order" }).locator("ins"), "note: 'flow'");
});

test.for([false, true])(
  "a copy keeps no label but its module, and asks before an effect unless it is live: %s",
  async (live) => {
    const runId = `original-${live}`;
    const ledger = join(cwd, `${runId}.log`);
    writeFileSync(ledger, "");
    await start("approved", runId, { text: "Pay?", ledger }, { labels: { customer: "ann" } });
    await page.goto(`${url}#run=${runId}&step=0`);
    await button("Fork from here").click();
    expect(await page.getByLabel("Live").isChecked()).toBe(false);
    await page.getByLabel("Live").setChecked(live);
    await button("Fork and run").click();
    await shows(page.locator(".heading"), "Fork of");
    const copy = await page.locator("h1").innerText();
    expect((await journal.summary(copy)).labels).toEqual({ module: "case-approved.ts" });

    await button("Yes").click();
    if (!live) {
      await shows(page.getByRole("article", { name: "Held back: pay" }), "This run is a copy, and has not started");
      expect(readFileSync(ledger, "utf8")).toBe("");
      await page.getByLabel("Run it").check();
      await button("Run the node").click();
    }
    await ends(copy);
    expect(readFileSync(ledger, "utf8")).toBe("tried\n");
  },
);

test("a fork runs the new code of a file that its module imports", async () => {
  run("greet.ts", "greeted", {});
  for (const word of ["old", "new"]) {
    writeFileSync(join(cwd, "word.ts"), `export const word = "${word}";`);
    await page.goto(`${url}#run=greeted&step=0`);
    await shows(page.locator("h1"), "greeted");
    await button("Fork from here").click();
    expect(await stored(await forkAndRun(), "greeting")).toBe(word);
  }
});

test("a fork is refused if a file has changed that Node cannot load again", async () => {
  writeFileSync(join(cwd, "native.ts"), readFileSync(join(cwd, "greet.ts"), "utf8").replace("word.ts", "word.mjs"));
  writeFileSync(join(cwd, "word.mjs"), 'export const word = "old";');
  run("native.ts", "native", {});
  expect(await api(url, "fork", { run: "native", step: 0 })).toHaveProperty("runId");
  writeFileSync(join(cwd, "word.mjs"), 'export const word = "new";');
  await page.goto(`${url}#run=native&step=0`);
  await button("Fork from here").click();
  await button("Fork and run").click();
  await shows(page.getByRole("dialog"), "Restart the inspector");
});

test("errors that a node leaves unhandled stop neither the page nor another run", async () => {
  const { open, ...input } = gate("bystander");
  onTestFinished(open);
  run("careless.ts", "bystander", input);
  run("careless.ts", "careless", {});
  await page.goto(`${(await inspect()).url}#view=inbox`);
  await button("Yes", cardOf("bystander")).click();
  await ends("bystander", "running");
  await button("Yes", cardOf("careless")).click();
  await ends("careless");
  await polled("inbox");
  open();
  await ends("bystander");
});

test("after a restart on the same port, the page and its reload say what to do, and no run is said to be running", async () => {
  const { open, ...input } = gate("restart");
  onTestFinished(open);
  await start("slow", "restart", { ...input, text: "Go?" });
  const first = await inspect();
  await page.goto(`${first.url}#run=restart`);
  await button("Yes").click();
  await hasStatus("running");
  await first.stop();
  await inspect("--port", new URL(first.url).port);
  await shows(page.getByRole("alert"), "was restarted");
  await hasStatus("unknown");
  await region("Timeline").waitFor();
  await page.reload();
  await shows(page.getByRole("heading"), "This address does not open the inspector");
});
