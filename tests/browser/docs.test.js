import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { newPage } from "./support/chromium.js";
import { openPlayground, shows, site } from "./support/playground.js";
import { dist, root } from "./support/server.js";

const pages = readdirSync(`${root}docs`).filter((name) => name.endsWith(".md") && name !== "SUMMARY.md");

for (const name of pages) {
  test(`${name} is in the manual, its links lead somewhere and its embeds plan`, async (t) => {
    const page = await newPage(t);
    const response = await page.goto(`${site.url}docs/${name.replace(/md$/, "html").replace("README", "index")}`);
    assert.ok(response?.ok(), "SUMMARY.md does not list it");

    const links = await page
      .locator("main :is(a, img)")
      .evaluateAll((all) => all.map((it) => new URL(it.getAttribute("href") ?? it.getAttribute("src") ?? "", document.URL).href));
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

test("the walk-through goes as it is told", async (t) => {
  const told = readFileSync(`${root}docs/walkthrough.md`, "utf8");
  const [line, returned] = ["go", "json"].map((language) => told.split(`\`\`\`${language}\n`)[1].split("```")[0]);
  const app = await openPlayground(t);
  for (const key of ["ArrowLeft", "ArrowLeft"]) await app.page.keyboard.press(key);
  await shows(app.step, /name differs from the state/);

  const go = readFileSync(`${root}gallery/010-unknown-parent/provider.go`, "utf8");
  await app.paste("provider.go", go.replace("Computed: true,\n", `$&${line}`));
  await shows(app.verdict, /Update in place(?!.*unknown)/);
  await app.press("Apply");
  await app.press("Edit what the API returned");
  await app.paste("applied.json", returned);
  await shows(app.verdict, /Provider produced inconsistent result after apply/);
});
