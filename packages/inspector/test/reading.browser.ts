import { deleteRun } from "pactgraph";
import { expect, onTestFinished, test } from "vitest";
import { button, hasStatus, inspected, page, polled, region, rowOf, shapeOf, shows, url } from "./browser.ts";
import * as cases from "./modules/histories.ts";

const { start, gate, journal, plain, hasWorker } = inspected({ file: "histories.ts", ...cases });
const QUESTION = { chat: [{ role: "user", content: "Where is my key?" }] };
const rows = () => region("Timeline").locator("ol");
const exists = (runId: string) => expect.poll(async () => (await journal.summary(runId)).status).toBe("running");

async function changed(runId: string, value: unknown, next: unknown) {
  await start("replace", runId, { value, next });
  await page.goto(`${url}#run=${runId}&step=1`);
  const figure = page.getByRole("figure", { name: "value" });
  await figure.waitFor();
  const texts = async (tag: string) => (await figure.locator(tag).allInnerTexts()).map((text) => text.trim());
  return { removed: await texts("del"), added: await texts("ins"), caption: (await texts("figcaption"))[0] };
}

test("a model's step shows what was sent and what came back", async () => {
  await start("helped", "asked", QUESTION);
  await page.goto(`${url}#run=asked`);
  await rowOf(/helper\/think/)
    .last()
    .click();
  await button("Model").click();
  if (!hasWorker) await button("Rebuild the request").click();
  await shows(region("Step"), "Search every drawer.");
  expect(await region("Step").innerText()).toMatch(
    /2,000 in.*10 tools offered.*Where is my key.*look3.*A key.*Found it/s,
  );
  await page.getByText("10 tools offered").click();
  await shows(region("Step"), "Looks in drawer 9.");
});

test("inside an agent, the state is the agent's own, and says so", async () => {
  await start("helped", "inside", QUESTION);
  await page.goto(`${url}#run=inside`);
  await rowOf(/helper\/think/)
    .last()
    .click();
  await button("State").click();
  await shows(page.getByRole("figure", { name: "chat" }), "Found it.");
  await shows(region("Step"), "The state of helper");
});

test("lines added to the top of a long text are all that changed", async () => {
  const text = Array.from({ length: 3000 }, (_, n) => `This is line ${n} here.`).join("\n");
  expect(await changed("top", text, `a\nb\nc\n${text}`)).toMatchObject({ removed: [], added: ["a\nb\nc"] });
});

test("a change deep in a long list is what the view opens at", async () => {
  const list = Array.from({ length: 10_050 }, (_, n) => n);
  expect(await changed("deep", list, list.with(10_020, -1))).toMatchObject({ removed: ["10020"], added: ["-1"] });
  expect((await page.locator("ins").boundingBox())?.y).toBeLessThan(900);
});

test("a change of type, or of an invisible character, is shown", async () => {
  expect(await changed("type", "5", 5)).toMatchObject({
    removed: ["'5'"],
    added: ["5"],
    caption: expect.not.stringContaining("unchanged"),
  });
  await page.goto("about:blank");
  expect(await changed("unseen", "ab", "a\u200bb")).toMatchObject({ added: ["a⟨U+200B⟩b"] });
});

test("of a map's items, only the one that failed is marked", async () => {
  await start("items", "items", { words: ["asleep", "asleep", "good", "bad"] });
  await page.goto(`${url}#run=items&open=all/*`);
  await hasStatus("failed");
  expect(await page.locator(".facts div", { hasText: /^At/ }).locator("dd").innerText()).toBe("all/3/check");
  await shapeOf(/check.*failed/).waitFor();
  expect(await page.locator(".node.failed").count()).toBe(1);
});

test.each([
  ["rate", /rate.*failed.*2,100 tokens/],
  ["rescued", /rate.*failed.*→ idle.*2,100 tokens/],
] as const)("a failed visit is a row, and its tokens count: %s", async (name, row) => {
  await start(name, name);
  await page.goto(`${url}#run=${name}`);
  await shapeOf(/^rate/).click();
  await expect.poll(() => region("Node").innerText()).toMatch(/Tokens\s+2,000 in, 100 out/);
  await rowOf(row).waitFor();
  expect(await shapeOf(/^rate.*1 failed/).getAttribute("class")).toContain("visited");
});

test("an error's details are shown, on the page and by the command", async () => {
  await start("rate", "details");
  await page.goto(`${url}#run=details`);
  await expect.poll(() => page.getByRole("alert").first().innerText()).toMatch(/raw.*Not JSON at all/s);
  expect(plain("show", "details")).toContain("details.raw: Not JSON at all");
});

test("the list of runs keeps its page in the URL, and shows long ids whole", async () => {
  const idOf = (n: number) => `${"a-long-prefix-that-all-of-them-share-".repeat(2)}${n}`;
  for (let n = 0; n < 55; n++) await start("replace", idOf(n), { value: 1, next: 2 });
  await page.goto(url);
  await button("Older").click();
  const link = page.getByRole("link", { name: idOf(0), exact: true });
  await link.click();
  await hasStatus("completed");
  await page.goBack();
  await shows(page.getByRole("navigation", { name: "Pages" }), "Page 2");
  expect(await link.locator("..").evaluate((cell) => cell.scrollWidth <= cell.clientWidth)).toBe(true);
});

test("runs are found by id, graph, label and thread", async () => {
  await start("long", "needle-7");
  await start("replace", "labelled", { value: 1, next: 2 }, { labels: { customer: "ingrid" }, thread: "talk-9" });
  await page.goto(url);
  const found = { EEDLE: "needle-7", "customer=ingrid": "labelled", "graph:long": "needle-7", "talk-9": "labelled" };
  for (const [search, runId] of Object.entries(found)) {
    await page.getByLabel("Search runs").fill(search);
    await expect.poll(() => page.locator("tbody a").allInnerTexts()).toEqual([runId]);
  }
  // The page writes its address five times a second at most, so the results can be there first.
  await expect.poll(() => page.url()).toContain("search=talk-9");
  await page.reload();
  expect(await page.getByLabel("Search runs").inputValue()).toBe("talk-9");
});

test("a self-loop leaves its node and comes back to it", async () => {
  await start("ticks", "self", { value: 2 });
  await page.goto(`${url}#run=self`);
  await shapeOf(/^tick/).waitFor();
  const node = await shapeOf(/^tick/).locator("rect").first().boundingBox();
  const loop = await page.locator(".edge", { hasText: "again" }).locator("path").getAttribute("d");
  const origin = await shapeOf(/^tick/).locator("..").getAttribute("transform");
  const [left = 0, top = 0] = origin?.match(/[\d.]+/g)?.map(Number) ?? [];
  const numbers = loop?.match(/-?[\d.]+/g)?.map(Number) ?? [];
  for (const [x = 0, y = 0] of [numbers.slice(0, 2), numbers.slice(-2)]) {
    expect(x - left).toBeCloseTo(node?.width ?? 0, -1);
    expect(y - top > 0 && y - top < 46).toBe(true);
  }
});

test("an agent is folded until it is clicked, and its names stay large enough to read", async () => {
  await start("helped", "folded", QUESTION);
  await page.goto(`${url}#run=folded`);
  await shapeOf(/^helper,/).waitFor();
  expect(await shapeOf(/^helper\//).count()).toBe(0);
  await shapeOf(/^helper,/).click();
  expect(
    (
      await shapeOf(/^helper\/think/)
        .locator(".name")
        .boundingBox()
    )?.height,
  ).toBeGreaterThan(10);
  await shapeOf(/^Fold helper/).click();
  await shapeOf(/^helper,.*folded/).waitFor();
});

test("a graph of 400 nodes is drawn", async () => {
  await start("long", "four-hundred");
  await page.goto(`${url}#run=four-hundred`);
  await expect.poll(() => page.locator(".node.visited").count()).toBe(400);
});

test("branches are marked while they run, and each visit has its own duration", async () => {
  const [left, right] = [gate("left"), gate("right")];
  onTestFinished(() => [left, right].forEach(({ open }) => void open()));
  const running = start("both", "both", { gate: left.gate, late: right.gate });
  await exists("both");
  await page.goto(`${url}#run=both`);
  await shapeOf(/^both\/left.*running/).waitFor();
  await shapeOf(/^both\/right.*running/).waitFor();
  await expect
    .poll(() => page.getByRole("list", { name: "Running" }).innerText())
    .toMatch(/right running for [\d.]+ s/);
  left.open();
  right.open();
  await running;
  for (const name of [/both\/left/, /both\/right/]) await expect.poll(() => rowOf(name).innerText()).toMatch(/\d s\b/);
});

test("one item's steps are found by their path, and a node lists its visits with their items", async () => {
  await start("items", "many", { words: Array.from({ length: 77 }, (_, n) => `w${n}`) });
  await page.goto(`${url}#run=many&open=all/*`);
  await page.getByLabel("Filter by path").fill("all/7");
  await expect.poll(() => rows().locator("strong").allInnerTexts()).toEqual(["all/7/nap", "all/7/check"]);
  await rowOf(/all\/7\/nap/).click();
  await shows(page.getByRole("figure", { name: "word" }), "w7");
  await shapeOf(/check/).click();
  await region("Node")
    .getByRole("link", { name: /all\/41\/check.*w41/ })
    .click();
  await shows(region("Step"), "all/41/check");
});

test("choosing a node leaves the timeline where it is", async () => {
  await start("ticks", "stays", { value: 300 });
  await page.goto(`${url}#run=stays&step=20`);
  await rowOf(/^20 /).waitFor();
  await shapeOf(/^tick/).click();
  await region("Node").waitFor();
  await polled("run");
  expect(await rowOf(/^20 /).count()).toBe(1);
});

test("while a step is slow to come, nothing of the last one is shown", async () => {
  await start("ticks", "slowly", { value: 3 });
  await page.goto(`${url}#run=slowly&step=1`);
  await page.getByRole("figure", { name: "count" }).waitFor();
  await page.route(/api\/step\?/, () => {});
  await rowOf(/^2 /).click();
  await polled("run");
  expect(await region("Step").getByRole("figure").count()).toBe(0);
  await shows(region("Step"), "Step 2");
});

test("a run that takes over a deleted one's id shows nothing of that one", async () => {
  await changed("reused", "before", "first life");
  await page.route(/api\/run\?/, (route) => route.fulfill({ status: 304 }));
  await deleteRun(journal, "reused");
  await start("replace", "reused", { value: "before", next: "second life" });
  await page.unrouteAll();
  await shows(region("Step"), "second life");
  await deleteRun(journal, "reused");
  await shows(page.getByRole("alert"), "run_not_found");
  expect(await region("Step").count()).toBe(0);
});

test("a live timeline stays where it was scrolled to, until it is told to follow", async () => {
  const { gate: value, open } = gate("live");
  const running = start("ticks", "live", { value });
  onTestFinished(async () => void (await Promise.all([open(), running])));
  await exists("live");
  await page.goto(`${url}#run=live`);
  await expect.poll(() => rows().evaluate((list) => list.scrollTop)).toBeGreaterThan(600);
  await rows().evaluate((list) => list.scrollTo(0, 0));
  await polled("run");
  const first = await rows().getByRole("link").first().innerText();
  await polled("run");
  expect([await rows().evaluate((list) => list.scrollTop), await rows().getByRole("link").first().innerText()]).toEqual(
    [0, first],
  );
  await button("Follow").click();
  await expect.poll(() => rows().evaluate((list) => list.scrollTop)).toBeGreaterThan(600);
});

test("every press of a held key moves the timeline by a step", async () => {
  await start("ticks", "held", { value: 400 });
  await page.goto(`${url}#run=held&step=0`);
  await rowOf(/^0 /).focus();
  await Promise.all(Array.from({ length: 260 }, () => page.keyboard.down("ArrowDown")));
  await shows(region("Step"), "Step 260");
  await expect.poll(() => page.url()).toContain("step=260");
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowUp");
  await shows(region("Step"), "Step 399");
});

test("at 800 px, a step or node that is chosen is in sight", async () => {
  await start("ticks", "narrow", { value: 40 });
  await page.setViewportSize({ width: 800, height: 600 });
  await page.goto(`${url}#run=narrow`);
  await rowOf(/^39 /).click();
  await shows(region("Step"), "Step 39");
  expect((await page.getByRole("figure", { name: "count" }).boundingBox())?.y).toBeLessThan(550);
  await shapeOf(/^tick/).click();
  expect((await region("Node").boundingBox())?.y).toBeLessThan(450);
});
