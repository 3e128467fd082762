import { after } from "node:test";
import { newPage } from "./chromium.js";
import { serveFolder } from "./server.js";
import { Playground } from "./visitor.js";
import { shows } from "./waiting.js";

export { Playground, shows };

/** @import { BrowserContextOptions } from "playwright-core" */

export const site = await serveFolder();
after(site.close);

/**
 * Opens the page, and waits for its first result.
 * @param {import("node:test").TestContext} t
 * @param {BrowserContextOptions & { url?: string }} [options]
 */
export async function openPlayground(t, { url = site.url, ...options } = {}) {
  const playground = new Playground(await newPage(t, options));
  await playground.page.goto(url);
  await shows(playground.verdict, /Update in place/);
  return playground;
}
