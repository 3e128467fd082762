// Opens a read-only embed in Chromium, and prints the size of every file that it loads.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { chromium } from "playwright-core";
import { dist, serveFolder, serveTexts } from "../browser/support/server.js";
import { shapes } from "./shapes.js";

const { files } = shapes.Small();
const site = await serveFolder(dist, "/");
const element = `<plan-lens src="${Object.keys(files).join(" ")}"></plan-lens>`;
const host = await serveTexts({ ...files, "host.html": `<script src="${site.url}embed.js" defer></script>${element}` });

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage();
await page.goto(`${host.url}host.html`);
await page.frameLocator("iframe").locator(".verdict", { hasText: /update in place/i }).waitFor();
await page.waitForLoadState("networkidle");
await browser.close();
site.close();
host.close();

const names = new Set(site.downloads.map((url) => new URL(url, site.url).pathname.slice(1) || "index.html"));
const sizes = [...names].map((name) => {
  const bytes = readFileSync(join(dist, name));
  return { name, raw: bytes.length, packed: brotliCompressSync(bytes).length };
});

/**
 * @param {string} title
 * @param {RegExp} pattern
 */
function row(title, pattern) {
  const matching = sizes.filter(({ name }) => pattern.test(name));
  const kb = (/** @type {"raw" | "packed"} */ form) => (matching.reduce((sum, it) => sum + it[form], 0) / 1000).toFixed();
  console.log(`| ${title} | ${kb("raw")} KB | ${kb("packed")} KB |`);
}

console.log("| Download | Raw | Brotli |\n|---|--:|--:|");
row("The engine's wasm", /planlens-wasm_bg/);
row("The page's wasm", /planlens-web_bg/);
row("Scripts, styles and HTML", /\.(js|css|html|svg)$/);
row("All that a read-only embed loads", /./);
