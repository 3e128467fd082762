import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { newPage } from "./support/chromium.js";
import { dist, root, serveFolder } from "./support/server.js";

const site = await serveFolder();
after(site.close);

const pages = readdirSync(`${root}docs`).filter((name) => name.endsWith(".md") && name !== "SUMMARY.md");

for (const name of pages) {
  test(`${name} is in the manual, its links lead somewhere and its embeds plan`, async (t) => {
    const page = await newPage(t);
    const response = await page.goto(`${site.url}docs/${name.replace(/md$/, "html").replace("README", "index")}`);
    assert.ok(response?.ok(), "SUMMARY.md does not list it");

    const links = await page.locator("main a").evaluateAll((all) => all.map((a) => /** @type {HTMLAnchorElement} */ (a).href));
    const own = links.filter((link) => link.startsWith(new URL(site.url).origin));
    assert.deepEqual(own.filter((link) => !existsSync(join(dist, link.replace(site.url, "").replace(/#.*/, "")))), []);

    for (const lens of await page.locator("plan-lens").all()) {
      await lens.scrollIntoViewIfNeeded();
      await lens.locator("iframe").contentFrame().locator(".tree [data-path]").first().waitFor();
    }
  });
}

test("the page leads to the manual, whose theme its embeds follow", async (t) => {
  const page = await newPage(t);
  await page.goto(site.url);
  const [manual] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Docs" }).click()]);
  await manual.locator("nav").getByRole("link", { name: "Embedding" }).first().click();
  const embed = manual.locator("plan-lens iframe").contentFrame();
  await embed.locator("html[data-theme=light]").waitFor();
  await manual.getByTitle("Change theme").click();
  await manual.getByRole("menuitem", { name: "Navy" }).click();
  await embed.locator("html[data-theme=dark]").waitFor();
});
