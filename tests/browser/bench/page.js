// Times the built page in Chromium, and prints a Markdown table.
//
// Usage: node tests/browser/bench/page.js [PROVIDER_FOLDER RESOURCE_TYPE]. Without them, a provider is generated.

import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { root, serveFolder } from "../support/server.js";
import { Playground } from "../support/visitor.js";
import { shows } from "../support/waiting.js";
import { long, wide, writeProvider } from "./workloads.js";

const KEYSTROKES = 20;
/** A fast typist's. Playwright leaves the page alone meanwhile, since its own scripts would be timed too. */
const KEY_INTERVAL_MS = 120;

const site = await serveFolder();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

/** Runs in the page. It measures from each input to the paint after the engine's last answer, and notes long tasks. */
function probe() {
  let waiting = 0;
  let input = 0;
  addEventListener("keydown", (event) => (input = event.timeStamp), true);
  const painted = () => waiting === 0 && performance.measure("painted", { start: input });
  globalThis.Worker = class extends Worker {
    /** @param {ConstructorParameters<typeof Worker>} settings */
    constructor(...settings) {
      super(...settings);
      this.addEventListener("message", ({ data }) => {
        if (data !== "loaded" && --waiting === 0) requestAnimationFrame(() => setTimeout(painted));
      });
    }
    /** @param {Uint8Array} request */
    postMessage(request) {
      waiting++;
      super.postMessage(request);
    }
  };
  new PerformanceObserver((tasks) => {
    for (const { startTime, duration } of tasks.getEntries()) performance.measure("long", { start: startTime, duration });
  }).observe({ type: "longtask" });
}

/** @param {(app: Playground) => Promise<void>} use */
async function withPage(use) {
  const page = await browser.newPage({
    viewport: { width: 1366, height: 768 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.addInitScript(probe);
  await page.goto(site.url);
  const app = new Playground(page);
  await shows(app.verdict, /Update in place/);
  await use(app);
  await page.close();
}

/**
 * Milliseconds from each key to its painted result.
 * @param {Playground} app
 * @param {string[]} keys Pressed in turn.
 */
async function press({ page }, keys) {
  const times = [];
  await page.waitForTimeout(500);
  for (let count = 0; count < KEYSTROKES; count++) {
    await page.evaluate(() => performance.clearMeasures("painted"));
    await page.keyboard.press(keys[count % keys.length]);
    await page.waitForTimeout(KEY_INTERVAL_MS);
    const painted = await page.waitForFunction(() => performance.getEntriesByName("painted")[0]?.duration, null, {
      polling: 100,
    });
    times.push(await painted.jsonValue());
  }
  return times;
}

/**
 * Types at the end of the configuration's first string, or else of its first line.
 * @param {Playground} app
 */
async function type(app) {
  const lines = app.editor("main.tf").locator(".cm-line");
  const line = lines.filter({ hasText: /= ".*"$/ });
  const inString = (await line.count()) > 0;
  await (inString ? line : lines).first().click();
  await app.page.keyboard.press("End");
  if (inString) await app.page.keyboard.press("ArrowLeft");
  return press(app, [inString ? "x" : "Space", "Backspace"]);
}

/**
 * @param {string} measure
 * @param {number[]} times
 * @param {string} target
 */
function report(measure, times, target) {
  times.sort((a, b) => a - b);
  const [median, worst] = [times[times.length >> 1], times.at(-1)].map((ms) => (ms ? `${Math.round(ms)} ms` : "none"));
  console.log(`| ${measure} | ${median} | ${worst} | ${target} |`);
}

console.log("| In the page | Median | Worst | Target |\n|---|---:|---:|---|");

await withPage(async (app) => {
  const times = [];
  for (const index of (await readdir(`${root}gallery`)).keys()) {
    await app.press("Examples");
    await app.page.getByRole("dialog").getByRole("listitem").nth(index).click();
    times.push(...(await type(app)));
  }
  report("Keystroke to painted result, every example", times, "50 ms");
});

await withPage(async (app) => {
  await app.startWith(wide);
  await shows(app.verdict, /Update in place/);
  report("Keystroke to painted result, 334 generated attributes", await type(app), "50 ms");
});

for (const kind of /** @type {const} */ (["List", "Set"])) {
  await withPage(async (app) => {
    const { page } = app;
    await app.startWith(long(kind));
    await shows(app.verdict, /Update in place/);
    await app.steps.press("Home");
    await page.waitForTimeout(3000);
    await page.evaluate(() => performance.clearMeasures("long"));
    report(`Key to painted step, ${kind.toLowerCase()} of 10,000`, await press(app, ["PageDown"]), "");
    for (const scroller of [app.steps, app.tree, app.map, app.output]) {
      await scroller.hover();
      for (let turn = 0; turn < 10; turn++) {
        await page.mouse.wheel(turn % 2 ? 2000 : 0, turn % 2 ? 0 : 5000);
        await page.waitForTimeout(100);
      }
    }
    const tasks = await page.evaluate(() => performance.getEntriesByName("long").map((task) => task.duration));
    report(`Tasks over 50 ms while stepping and scrolling in it: ${tasks.length}`, tasks, "none");
  });
}

const scratch = await mkdtemp(join(tmpdir(), "provider-"));
const [folder = scratch, resource = "acme_thing_140"] = process.argv.slice(2);
if (folder === scratch) await writeProvider(folder);
await withPage(async (app) => {
  const picker = app.page.getByLabel("Open provider");
  await picker.evaluate((input) => input.addEventListener("input", () => performance.mark("picked")));
  await picker.setInputFiles(folder);
  await app.page.getByLabel("Search resources").fill(resource);
  await app.page.keyboard.press("Enter");
  await shows(app.tree, /Plan/);
  const opened = await app.page.evaluate(() => performance.measure("opened", "picked").duration);
  report(`List a provider's resources and open ${resource}`, [opened], "3,000 ms");
  report("Keystroke to painted result in that resource", await type(app), "50 ms");
});

await rm(scratch, { recursive: true });
await browser.close();
site.close();
