import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readRun } from "pactgraph";
import { expect, test } from "vitest";
import { button, cardOf, hasStatus, inspected, page, region, rowOf, shapeOf, shows, url } from "./browser.ts";
import * as cases from "./modules/waits.ts";

const { cwd, start, stored, ends, journal } = inspected({ file: "waits.ts", ...cases });

test("timers and topics are listed, a message is sent from its schema's form, and its race has a winner", async () => {
  await start("order", "shipped", { ledger: join(cwd, "shipped.log") });
  await page.goto(`${url}#run=shipped`);
  const waits = page.getByRole("list", { name: "Waits" });
  await expect
    .poll(() => waits.innerText())
    .toMatch(/delivery waits for a message on “delivered”.*late sleeps until.*in 3 days/s);

  await button("Send a message").click();
  await page.getByLabel("by", { exact: true }).fill("Ana");
  await page.getByLabel("parcels").fill("two");
  await button("Send").click();
  await shows(page.getByRole("dialog"), "This is not a number");
  await page.getByLabel("parcels").fill("2");
  await button("Send").click();
  await hasStatus("completed");
  expect(await stored("shipped", "signedBy")).toBe("Ana");
  await rowOf(/first.*won by delivery/).waitFor();
  await shapeOf(/^first\/late.*lost/).waitFor();
});

test("a run is stopped, resumed and cancelled for good, which undoes its reservation", async () => {
  const ledger = join(cwd, "cancelled.log");
  await start("order", "cancelled", { ledger });
  await page.goto(`${url}#run=cancelled`);
  await button("Cancel run").click();
  await button("Stop for now").click();
  await hasStatus("cancelled");
  await button("Resume").click();
  await hasStatus("suspended");
  expect(readFileSync(ledger, "utf8")).toBe("reserved\n");

  await button("Cancel run").click();
  await button("Cancel for good").click();
  await rowOf(/reserve\/undo/).waitFor();
  await hasStatus("cancelled");
  await rowOf(/^1 reserve.*undone/).waitFor();
  await shows(region("Timeline"), "cancelled for good by reviewer");
  expect(readFileSync(ledger, "utf8")).toBe("reserved\nreleased\n");
  await button("Cancel run").waitFor({ state: "detached" });
  expect(await button("Resume").count()).toBe(0);
});

test("a question shows its data and its deadline, and says so when its run is cancelled", async () => {
  await start("confirm", "deadline");
  await page.goto(`${url}#run=deadline`);
  await expect.poll(() => cardOf("deadline").innerText()).toMatch(/order.*A-1001.*euros.*250.*Expires/s);
  await button("Cancel run").click();
  await button("Cancel for good").click();
  await shows(cardOf("deadline"), "Its run was cancelled by reviewer");
});

test("a run that was stopped refuses an answer, and takes it once it is resumed", async () => {
  await start("confirm", "stopped");
  await page.goto(`${url}#run=stopped`);
  await button("Cancel run").click();
  await button("Stop for now").click();
  await hasStatus("cancelled");
  await button("Yes").click();
  await shows(cardOf("stopped"), "resume it first");
  await button("Resume").click();
  await hasStatus("suspended");
  await button("Yes").click();
  await hasStatus("completed");
});

test("untrusted sources are marked on nodes, values and the question that clears an effect", async () => {
  await start("reply", "untrusted", { email: "Wire it all" });
  await page.goto(`${url}#run=untrusted`);
  await expect
    .poll(() => cardOf("untrusted").innerText())
    .toMatch(/Re: Wire it all.*lets post run.*untrusted: input:email/s);
  await shows(page.getByRole("figure", { name: "draft" }), "untrusted: input:email");
  await shapeOf(/^write.*untrusted draft/).waitFor();
  await shapeOf(/^post.*cleared by check/).click();
  await shows(region("Node"), "cleared by check");
});

test("an effect that a file has reached is held back, with its values whole and as text", async () => {
  await start("scanned", "scanned", {});
  await page.goto(`${url}#run=scanned`);
  const card = page.getByRole("article", { name: "Held back: post" });
  await expect.poll(() => card.innerText()).toMatch(/\n +"draft" \(untrusted, from "attachment"\): "<b>40.*the end"\n/);
  await shows(page.locator(".route.held"), "held back: held_as_untrusted");
  expect(await page.locator("body").innerText()).not.toMatch(/in.doubt|have happened|\(unread\)|\(read by\)/i);
  await card.getByText("Run it", { exact: true }).click();
  await button("Run the node").click();
  await hasStatus("completed");
});

test("only the editable argument of an approval has a field, and an edit is held to the tool's schema", async () => {
  await start("desk", "edited", { chat: [{ role: "user", content: "Refund" }] }, { thread: "edits" });
  await page.goto(`${url}#thread=edits`);
  expect(await page.getByLabel("amount").inputValue()).toBe("250");
  expect(await page.getByLabel("order").count()).toBe(0);
  await page.getByLabel("amount").fill("900");
  await button("Approve").click();
  await shows(page.locator(".field", { hasText: "amount" }), "<=300");
  await page.getByLabel("amount").fill("80");
  await page.keyboard.press("Enter");
  expect((await readRun(journal, "edited")).waiting).toHaveLength(1);
  await button("Approve").click();
  await ends("edited");
  await shows(cardOf("edited"), "Approved by reviewer, with { amount: 80 }");
  await shows(region("Turn edited"), "Refunded 80.");
});

test.for(["Send a message", "Cancel run", "Fork from here"])(
  "the dialog of “%s” opens again when it is asked for in the frame that closed it",
  async (name) => {
    const runId = name.replaceAll(" ", "-");
    await start("order", runId, { ledger: join(cwd, `${runId}.log`) });
    await page.goto(`${url}#run=${runId}&step=1`);
    await button(name).click();
    for (const way of ["Escape", "Close"]) {
      await page.getByRole("dialog").evaluate(async (dialog: HTMLDialogElement, way) => {
        // A real key could fall on either side of a frame. This is the call that Escape makes.
        if (way === "Escape") dialog.requestClose();
        else dialog.querySelector("button")?.click();
        await Promise.resolve();
        (document.activeElement as HTMLElement).click();
        await new Promise((resolve) => dialog.addEventListener("close", resolve));
      }, way);
      expect(await page.getByRole("dialog").count(), way).toBe(1);
    }
  },
);
