// What the browser tests share. Each has a new page, which must end without an error or a breach of its policy.
// With PACTGRAPH_TEST_POSTGRES set, the journal is on that server, and a worker beside the inspector drives the cases.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRegistry, execute, type Registry, readRun, type Sealed } from "pactgraph";
import { journalRuns, journalWorker } from "pactgraph/runs";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { project } from "./project.ts";

const POSTGRES = process.env.PACTGRAPH_TEST_POSTGRES;

export let page: Page;
export let url: string;

/** A file of test/modules that exports `graphs` and `registry`. */
interface Cases<Name extends string> {
  file: string;
  graphs: Record<Name, Sealed>;
  registry: Registry;
}

function withBrowser() {
  let browser: Browser;
  let troubles: string[];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: process.env.PACTGRAPH_TEST_CHROMIUM as string });
  });
  afterAll(() => browser.close());
  beforeEach(async () => {
    troubles = [];
    const viewport = { width: 1440, height: 900 };
    page = await browser.newPage({ viewport, hasTouch: true, locale: "en-GB", timezoneId: "Asia/Tokyo" });
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("dialog", (dialog) => troubles.push(`dialog ${dialog.message()}`));
    page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && troubles.push(message.text()));
    page.on(
      "request",
      (request) => /^(http:\/\/127\.0\.0\.1:|data:)/.test(request.url()) || troubles.push(request.url()),
    );
  });
  afterEach(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
}

/** A project with an inspector at `url`. */
export function inspected<Name extends string>(cases?: Cases<Name>) {
  const scratch = project(POSTGRES);
  const { cwd, journal } = scratch;
  const { graphs = {} as Record<Name, Sealed>, registry = createRegistry([]) } = cases ?? {};
  const hasWorker = cases !== undefined && POSTGRES !== undefined;
  for (const name of Object.keys(graphs)) {
    const module = `import { graphs, registry } from "./${cases?.file}";\nexport default { graph: graphs.${name}, registry };`;
    writeFileSync(join(cwd, `case-${name}.ts`), module);
  }
  withBrowser();
  beforeAll(async () => {
    const worker =
      hasWorker && (await journalWorker({ journal, graphs: Object.values(graphs), registry, storeRequests: true }));
    if (worker) void worker.run();
    ({ url } = await scratch.inspect("--by", "reviewer"));
    if (worker) scratch.beforeClosing(() => worker.shutdown());
  });

  return {
    ...scratch,
    hasWorker,
    /** Resolves once the run has ended or only waits. */
    async start(name: Name, runId: string, input: object = {}, more: { thread?: string; labels?: object } = {}) {
      const options = { ...more, runId, labels: { module: `case-${name}.ts`, ...more.labels } };
      return hasWorker
        ? journalRuns(journal).execute(graphs[name], input as never, options)
        : execute(graphs[name], input as never, { ...options, journal, registry });
    },
    stored: async (runId: string, key: string) => (await readRun(journal, runId)).envelope.get(key)?.value,
    ends: (runId: string, status = "completed") =>
      expect.poll(async () => (await journal.summary(runId)).status).toBe(status),
    /** The path of a file that a node waits for, and the way to make it. */
    gate: (name: string) => ({ gate: join(cwd, name), open: () => writeFileSync(join(cwd, name), "") }),
  };
}

export const button = (name: string, within: Page | Locator = page) =>
  within.getByRole("button", { name, exact: true });
export const region = (name: string) => page.getByRole("region", { name, exact: true });
export const cardOf = (runId: string, node = "") =>
  page.getByRole("article", { name: new RegExp(`${node} in ${runId}$`) });
export const rowOf = (name: RegExp) => region("Timeline").getByRole("link", { name });
export const shapeOf = (name: RegExp) => region("Graph").getByRole("link", { name });
export const shows = (where: Locator, text: string) => expect.poll(() => where.innerText()).toContain(text);
export const hasStatus = (status: string) => shows(page.locator(".title .status"), status);
export const isFocused = async (target: Locator) => (await target.and(page.locator(":focus")).count()) === 1;

export async function tabTo(target: Locator) {
  await target.waitFor();
  for (let presses = 0; presses < 80 && !(await isFocused(target)); presses++) await page.keyboard.press("Tab");
  expect(await isFocused(target)).toBe(true);
  await expect.poll(() => target.isEnabled()).toBe(true);
}

/** Resolves once the page has asked for something twice more, and so has shown one fresh reply. */
export async function polled(name: string) {
  for (let times = 0; times < 2; times++) await page.waitForResponse(new RegExp(`api/${name}\\?`));
}
