import assert from "node:assert/strict";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { PATIENCE_MS } from "./waiting.js";

/** @import { BrowserContextOptions, Frame, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

/** `./dev test` finds the browser, and sets CHROMIUM. */
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/**
 * A page with empty storage. The test fails if the page throws, logs an error, as it does when it breaks its
 * Content-Security-Policy, or asks for anything but the tests' own servers.
 * @param {TestContext} t
 * @param {BrowserContextOptions} [options]
 */
export async function newPage(t, options) {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 768 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("Failed to load resource")) faults.push(message.text());
  });
  context.on("request", (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url())) faults.push(`Requested ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}

/**
 * Fails on any serious or critical violation that axe-core finds.
 * @param {Page | Frame} page
 */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate("axe.run({ iframes: false, preload: false })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`)),
    [],
  );
}
