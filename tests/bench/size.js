// Opens each lesson of the gallery as a read-only embed in Chromium, and prints the size of what it loads.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { chromium } from "playwright-core";
import { lessons } from "../browser/support/lessons.js";
import { dist, serveFolder } from "../browser/support/server.js";
import { fragmentOf } from "../browser/support/sharing.js";

const names = ["index.html", "embed.js", "icon.svg", ...readdirSync(join(dist, "assets")).map((name) => `assets/${name}`)];
const sizes = names.map((name) => {
  const bytes = readFileSync(join(dist, name));
  return { name, raw: bytes.length, packed: brotliCompressSync(bytes).length };
});

/** @param {(name: string) => boolean} counts */
function weigh(counts) {
  const counted = sizes.filter(({ name }) => counts(name));
  const kb = (/** @type {"raw" | "packed"} */ form) => Math.round(counted.reduce((sum, it) => sum + it[form], 0) / 1000);
  return { raw: kb("raw"), packed: kb("packed") };
}

const site = await serveFolder(dist, "/");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const embeds = [];
for (const { scenario } of lessons) {
  site.downloads.length = 0;
  const page = await browser.newPage();
  await page.goto(`${site.url}#embed&${fragmentOf({ scenario })}`);
  await page.locator(".tree [data-path]").first().waitFor();
  await page.waitForLoadState("networkidle");
  await page.close();
  embeds.push(weigh((name) => ["index.html", "embed.js"].includes(name) || site.downloads.includes(`/${name}`)));
}
await browser.close();
site.close();
embeds.sort((a, b) => a.packed - b.packed);

const matching = (/** @type {RegExp} */ pattern) => weigh((name) => pattern.test(name));
const rows = {
  "The whole engine": matching(/planlens-wasm_bg/),
  "Its core": matching(/engine-core/),
  "All its other parts": matching(/engine-(?!core)/),
  "The page's wasm": matching(/planlens-page_bg/),
  "Its read-only build": matching(/planlens-reader_bg/),
  "A read-only embed of the lightest lesson": embeds[0],
  "Of the median lesson": embeds[embeds.length >> 1],
  "Of the heaviest": embeds[embeds.length - 1],
};
console.log("| Download | Raw | Brotli |\n|---|--:|--:|");
for (const [title, { raw, packed }] of Object.entries(rows)) console.log(`| ${title} | ${raw} KB | ${packed} KB |`);
