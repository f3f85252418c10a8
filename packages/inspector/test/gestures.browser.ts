// The page's clock stands still unless a test moves it, so a gap between two clicks is exact on any machine.
import { join } from "node:path";
import { journalRuns } from "pactgraph/runs";
import type { Locator } from "playwright-core";
import { beforeEach, describe, expect, test } from "vitest";
import { button, cardOf, inspected, isFocused, page, shows, url } from "./browser.ts";
import * as cases from "./modules/buttons.ts";

const { cwd, start, ends, journal } = inspected({ file: "buttons.ts", ...cases });

const GAPS = [80, 170, 260, 350];
const LONG = 700;

type Point = [x: number, y: number];
type Hand = (at: Point, count: number) => Promise<void>;

const click: Hand = (at, clickCount) => page.mouse.move(...at).then(() => clickInPlace(clickCount));
const clickInPlace = (clickCount = 1) => page.mouse.down({ clickCount }).then(() => page.mouse.up({ clickCount }));
const HANDS: Record<string, Hand> = {
  "a double click": click,
  "two separate clicks": ([x, y], count) => click([x + count, y], 1),
  "two taps": (at) => page.touchscreen.tap(...at),
};
const PAIRS = Object.entries(HANDS).flatMap(([name, hand]) =>
  GAPS.map((gap) => ({ name: `${name}, ${gap} ms apart`, hand, gap })),
);

beforeEach(async () => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(Date.now());
  await page.addInitScript(() => {
    const { fetch } = window;
    window.fetch = (resource, init) => {
      if (init?.method === "POST") sessionStorage.sent = `${sessionStorage.sent ?? ""}${resource} `;
      return fetch(resource, init);
    };
  });
});

const pass = (ms: number) => page.clock.runFor(ms);
const refusal = () => page.locator(".toast:visible");

/** The decisions that the page has sent, once any that it holds back have had their time. */
async function sent() {
  await pass(LONG);
  return page.evaluate(() => `${sessionStorage.sent ?? ""}`.trim());
}

async function loaded(target: Locator) {
  await expect.poll(() => pass(50).then(() => target.isVisible()), { interval: 10 }).toBe(true);
  return target;
}

async function armed(target: Locator) {
  await loaded(target);
  await expect.poll(() => pass(LONG).then(() => target.isEnabled()), { interval: 10 }).toBe(true);
  return target;
}

async function centreOf(target: Locator): Promise<Point> {
  const { x, y, width, height } = (await target.boundingBox()) ?? expect.unreachable();
  return [x + width / 2, y + height / 2];
}

/** Whether one thing loads under another depends on the window and the data, so the tests see to it. */
async function moveTo(at: Point, target: Locator, moved = target) {
  await moved.evaluate((element) => element.style.removeProperty("translate"));
  const [x, y] = await centreOf(target);
  await moved.evaluate((element, by) => element.style.setProperty("translate", by), `${at[0] - x}px ${at[1] - y}px`);
}

const ask = (runId: string, more = {}) => start("ask", runId, { text: "Pay?" }, more);
const order = (runId: string) => start("order", runId, { ledger: join(cwd, `${runId}.log`) });
const pay = (runId: string) => start("pay", runId, { ledger: join(cwd, `${runId}.log`) });
const mail = (runId: string) =>
  start("mailer", runId, { chat: [{ role: "user", content: '{"body":"Hi","to":"ann"}' }] });
const stopped = (runId: string) =>
  order(runId)
    .then(() => journalRuns(journal).cancel(runId))
    .then(() => ends(runId, "cancelled"));
const choosing = (label: string) => async () => (await loaded(page.getByLabel(label))).check();
// A button can show before what it needs has loaded, and the page loads nothing while its clock stands still.
const opening = (name: string) => async () => (await armed(button(name))).click();

interface Kind {
  name: string;
  route: string;
  begin(runId: string): Promise<unknown>;
  reach?(): Promise<unknown>;
}
const KINDS: Kind[] = [
  { name: "Yes", route: "answer", begin: ask },
  { name: "No", route: "answer", begin: ask },
  { name: "Send answer", route: "answer", begin: (runId) => start("book", runId) },
  { name: "Approve", route: "answer", begin: mail },
  { name: "Deny", route: "answer", begin: mail },
  { name: "Retry the node", route: "resolve", begin: pay, reach: choosing("It did not happen") },
  { name: "Fail the node", route: "resolve", begin: pay, reach: choosing("Give it up") },
  {
    name: "Record as complete",
    route: "resolve",
    begin: pay,
    reach: () => choosing("It happened")().then(() => page.getByLabel("Outcome").selectOption("paid")),
  },
  { name: "Resume", route: "resume", begin: stopped },
  { name: "Stop for now", route: "cancel", begin: order, reach: opening("Cancel run") },
  { name: "Cancel for good", route: "cancel", begin: order, reach: opening("Cancel run") },
  { name: "Send", route: "send", begin: order, reach: opening("Send a message") },
  { name: "Fork and run", route: "fork", begin: ask, reach: opening("Fork from here") },
];

async function show(runId: string, { name, begin, reach }: Kind) {
  await begin(runId);
  await page.setViewportSize({ width: 1440, height: 1400 });
  await page.goto(`${url}#run=${runId}&step=0`);
  await reach?.();
  return armed(button(name));
}

describe.for(KINDS)("$name", (kind) => {
  const id = kind.name.replaceAll(" ", "-");

  test("takes no pair of clicks, says so, and takes one click", async () => {
    const at = await centreOf(await show(`${id}-clicked`, kind));
    for (const { name, hand, gap } of PAIRS) {
      await hand(at, 1);
      await pass(gap);
      await hand(at, 2);
      expect(await sent(), name).toBe("");
      await shows(refusal(), "A double click decides nothing");
    }
    await click(at, 1);
    expect(await sent()).toBe(`api/${kind.route}`);
  });

  test("takes no held or repeated key, keeps the focus, and takes one press", async () => {
    const target = await show(`${id}-pressed`, kind);
    await target.focus();
    for (const key of ["Enter", "Space"]) {
      for (const gap of GAPS) {
        await page.keyboard.press(key);
        await pass(gap);
        await page.keyboard.press(key);
        expect(await sent(), `${key} twice, ${gap} ms apart`).toBe("");
      }
      // A keyboard can wait for longer than a double click lasts before it starts to repeat.
      for (const wait of [660, 30, 30]) await page.keyboard.down(key).then(() => pass(wait));
      await page.keyboard.up(key);
      expect(await sent(), `${key} held`).toBe("");
      await shows(refusal(), "A held or repeated key decides nothing");
    }
    expect(await isFocused(target)).toBe(true);
    await page.keyboard.press("Enter");
    expect(await sent()).toBe(`api/${kind.route}`);
  });
});

test.for([
  ["Runs", "row-of-runs", "#search=row-of-runs"],
  ["Threads", "row-of-threads", "#view=threads&search=row-of-threads"],
] as const)("a pair of clicks on a row of %s does not answer the card that loads under it", async ([, id, list]) => {
  await ask(id, { thread: id });
  const row = page.locator("tbody").getByRole("link", { name: id });
  await page.goto(`${url}${list}`);
  await (await loaded(row)).click();
  const at = await centreOf(await armed(button("Yes")));
  for (const { name, hand, gap } of PAIRS) {
    await page.goBack();
    await moveTo(at, await loaded(row), page.locator("table"));
    await pass(LONG);
    await hand(at, 1);
    await row.waitFor({ state: "detached" });
    await pass(gap);
    await button("Yes").waitFor();
    await hand(at, 2);
    expect(await sent(), name).toBe("");
    await shows(refusal(), "decides nothing");
  }
  await clickInPlace();
  expect(await sent()).toBe("api/answer");
  await ends(id);
});

test.for([
  ["Cancel run", "Cancel for good", "form"],
  ["Send a message", "Send", "form input"],
  ["Fork from here", "Fork and run", "form .checks input"],
] as const)("a pair of clicks on “%s” does not press “%s”", async ([opener, name, loadsLast]) => {
  const kind = { name, route: "", begin: order, reach: opening(opener) };
  const at = await centreOf(await show(`opens-${name.replaceAll(" ", "-")}`, kind));
  for (const { name: pair, hand, gap } of PAIRS) {
    await page.keyboard.press("Escape");
    await moveTo(at, button(opener));
    await pass(LONG);
    await hand(at, 1);
    await pass(gap);
    await page.getByRole("dialog").locator(loadsLast).first().waitFor();
    await hand(at, 2);
    expect(await sent(), pair).toBe("");
    await shows(page.getByRole("dialog"), "decides nothing");
  }
});

test("a pair of clicks that closes a dialog does not answer the card behind it", async () => {
  await ask("behind");
  await page.goto(`${url}#run=behind`);
  const at = await centreOf(await armed(button("Yes")));
  for (const { name, hand, gap } of PAIRS) {
    await button("Cancel run").click();
    await moveTo(at, button("Close"), page.getByRole("dialog"));
    await pass(LONG);
    await hand(at, 1);
    await pass(gap);
    await hand(at, 2);
    expect(await sent(), name).toBe("");
    await shows(refusal(), "decides nothing");
  }
});

test("a card that has just appeared or moved is disabled and takes nothing, until it has been still", async () => {
  await ask("moving");
  await page.goto(`${url}#run=moving`);
  const yes = await loaded(button("Yes"));
  await yes.focus();
  expect(await yes.isDisabled()).toBe(true);
  await page.keyboard.press("Enter");
  expect(await sent()).toBe("");

  const shift = (by: number) => cardOf("moving").evaluate((card, by) => (card.style.marginTop = `${by}px`), by);
  for (const gap of [0, ...GAPS]) {
    await armed(yes);
    await shift(gap / 2 + 20);
    await pass(gap);
    await click(await centreOf(yes), 1);
    expect(await sent(), `${gap} ms after it moved`).toBe("");
    await shows(refusal(), "just appeared or moved");
  }

  // It comes to rest only after the button has gone down.
  await shift(0);
  await yes.hover();
  await page.mouse.down();
  await pass(LONG);
  await page.mouse.up();
  expect(await sent()).toBe("");
  await clickInPlace();
  expect(await sent()).toBe("api/answer");
});

test("a card that a poll has just brought takes no click", async () => {
  await start("loop", "polled");
  await page.goto(`${url}#run=polled`);
  await (await armed(button("Yes"))).click();
  const next = await loaded(button("Yes", cardOf("polled").nth(1)));
  await click(await centreOf(next), 1);
  expect(await sent()).toBe("api/answer");
  await shows(refusal(), "just appeared or moved");
});

test("a card that has come under a resting pointer takes only the click after the warning", async () => {
  for (const runId of ["unread", "meant"]) await ask(runId);
  await page.goto(`${url}#view=inbox`);
  await (await armed(button("Yes", cardOf("meant")))).hover();
  await cardOf("meant").evaluate((card) => card.setAttribute("hidden", ""));
  await armed(button("Yes", cardOf("unread")));
  await clickInPlace();
  expect(await sent()).toBe("");
  await shows(refusal(), "just appeared or moved");
  await clickInPlace();
  await pass(LONG);
  await ends("unread");
});

/** The page hears of a scroll at its next real frame. Time that the test lets pass before then would go unused. */
const scrollAway = () =>
  page.evaluate(async () => {
    await new Promise((heard) => {
      addEventListener("scroll", () => scrollY === 2000 && heard(undefined));
      scrollTo(0, 2000);
    });
  });

test("a card that is out of sight takes no key, nor a click while the wheel brings it back", async () => {
  await ask("unseen");
  await page.goto(`${url}#run=unseen`);
  const yes = await armed(button("Yes"));
  await yes.focus();
  await page.evaluate(() => document.body.style.setProperty("height", "5000px"));
  await scrollAway();
  await armed(yes);
  await page.keyboard.press("Space");
  expect(await sent()).toBe("");
  await shows(refusal(), "out of sight");

  await scrollAway();
  await armed(yes);
  await page.mouse.wheel(0, -2000);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(0);
  await click(await centreOf(yes), 1);
  expect(await sent()).toBe("");
  await shows(refusal(), "just appeared or moved");
});

test("Enter in a field sends its form only if it is pressed once", async () => {
  await show("entered", { name: "Send", route: "send", begin: order, reach: opening("Send a message") });
  await page.getByLabel("by", { exact: true }).fill("Ana");
  await page.getByLabel("parcels").click();
  await page.keyboard.type("2");
  for (const wait of [660, 30, 30]) await page.keyboard.down("Enter").then(() => pass(wait));
  await page.keyboard.up("Enter");
  expect(await sent()).toBe("");

  await page.getByLabel("parcels").click();
  await page.keyboard.press("Enter");
  expect(await sent()).toBe("api/send");
  await ends("entered");
});

test("a click with no press before it, as a screen reader sends, counts if it is single", async () => {
  await ask("spoken");
  await page.goto(`${url}#run=spoken`);
  const yes = await armed(button("Yes"));
  const activate = () => yes.evaluate((element: HTMLElement) => element.click());
  await activate();
  await pass(200);
  await activate();
  expect(await sent()).toBe("");
  await shows(page.getByRole("alert"), "decides nothing");
  await activate();
  await pass(LONG);
  await ends("spoken");
});

test("on a running clock, single clicks that wait for each button answer every card of a long inbox", async () => {
  const ids = Array.from({ length: 6 }, (_, index) => `many-${index}`);
  for (const runId of ids) await ask(runId);
  await page.clock.resume();
  await page.setViewportSize({ width: 800, height: 300 });
  await page.goto(`${url}#view=inbox`);
  for (const runId of ids) await button("Yes", cardOf(runId)).click();
  await page.getByRole("link", { name: "Runs" }).click();
  for (const runId of ids) await ends(runId);
});
