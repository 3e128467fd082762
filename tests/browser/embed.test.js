// The host page is always on another origin than the playground, which is under a sub-path.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { assertAccessible, newPage } from "./support/chromium.js";
import { newFirefox } from "./support/firefox.js";
import { site } from "./support/playground.js";
import { serveTexts } from "./support/server.js";
import { files, fragmentOf, unpack } from "./support/sharing.js";
import { typeOver } from "./support/visitor.js";
import { eventually } from "./support/waiting.js";

/** @import { BrowserContextOptions, FrameLocator, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

/** @type {Record<string, string>} */
const texts = { ...files, "saved.json": JSON.stringify({ planlens: 1, scenario: { files }, selection: { path: "token" } }) };
const host = await serveTexts(texts);
after(host.close);

const script = `<script src="${site.url}embed.js" defer></script>`;
const sources = Object.keys(files).join(" ");
const element = (attributes = "") => `<plan-lens src="${sources}" ${attributes}></plan-lens>`;

/** @param {string} body */
function publish(body) {
  const name = `${Object.keys(texts).length}.html`;
  texts[name] = `<!doctype html><html lang="en"><title>Host</title><body>${body}`;
  return host.url + name;
}

/**
 * @param {TestContext} t
 * @param {string} body
 * @param {BrowserContextOptions} [options]
 */
async function visit(t, body, options) {
  const page = await newPage(t, options);
  await page.goto(publish(body));
  return { page, embed: page.locator("iframe").first().contentFrame() };
}

/** @param {FrameLocator} embed */
const planned = (embed) => embed.locator(".verdict", { hasText: /update in place/i }).waitFor();

/** @param {FrameLocator} embed */
const selectedPath = (embed) => embed.locator(".tree [aria-selected=true]").getAttribute("data-path");

/** The files in its link to the full page. @param {FrameLocator} embed */
const linked = async (embed) =>
  unpack((await embed.getByRole("link", { name: "Open in the playground" }).getAttribute("href")) ?? "").scenario.files;

/** @param {Page} page */
const frameOf = (page) => page.frames()[1];

test("sources can be inline, files, a saved scenario or a link", async (t) => {
  const escaped = (/** @type {string} */ text) => text.replaceAll("<", "&lt;").replace(/^/gm, "    ");
  const inline = Object.entries(files).map(([name, text]) => `<pre data-file="${name}">\n${escaped(text)}</pre>`);
  const link = `${site.url}#${fragmentOf({ scenario: { files }, selection: { path: "name" } })}`;
  for (const [html, path] of [
    [`<plan-lens path="password">${inline.join("")}</plan-lens>`, "password"],
    [element('path="id"'), "id"],
    ['<plan-lens src="saved.json"></plan-lens>', "token"],
    [`<plan-lens src="${link}"></plan-lens>`, "name"],
  ]) {
    const { embed } = await visit(t, script + html);
    await planned(embed);
    assert.equal(await selectedPath(embed), path);
    await eventually(async () => assert.deepEqual(await linked(embed), files));
  }
});

test("sources that cannot be had are named", async (t) => {
  const { page } = await visit(t, `${script}<plan-lens src="absent.tf"></plan-lens><plan-lens></plan-lens>`);
  await page.locator("iframe").first().contentFrame().getByText("absent.tf could not be loaded").waitFor();
  await page.locator("iframe").last().contentFrame().getByText("has no sources").waitFor();
});

test("the share dialog's snippets work as pasted", async (t) => {
  const author = await newPage(t);
  await author.goto(`${site.url}#${fragmentOf({ scenario: { files } })}`);
  await author.getByRole("button", { name: "Share" }).click();
  for (const [name, tag] of [["Embed", "<plan-lens"], ["Iframe", "<iframe"]]) {
    await author.getByRole("tab", { name }).click();
    await author.getByLabel("Readers can edit").check();
    const snippet = author.getByLabel("The snippet");
    await eventually(async () => assert.match(await snippet.inputValue(), new RegExp(`${tag}[^]*editable`)));
    const { embed } = await visit(t, await snippet.inputValue());
    await planned(embed);
    await embed.getByRole("tab", { name: "main.tf" }).click();
    assert.match(await embed.getByRole("textbox", { name: "main.tf" }).innerText(), /<\/script><b>new<\/b>[^]*redacted_1/);
  }
});

test("a read-only embed shows fixes but cannot edit, and downloads nothing for editing", async (t) => {
  site.downloads.length = 0;
  const { embed } = await visit(t, script + element());
  await planned(embed);
  await embed.getByRole("button", { name: "Find a fix" }).click();
  await embed.locator(".fix ins").first().waitFor();
  assert.equal(await embed.locator("[contenteditable], button:text('Apply')").count(), 0);
  assert.deepEqual(site.downloads.filter((path) => /editor|planlens-page/.test(path)), []);
});

test("an editable embed plans what is typed, stores nothing, and opens it in the full page", async (t) => {
  const { page, embed } = await visit(t, script + element("editable"));
  await embed.getByRole("tab", { name: "main.tf" }).click();
  await typeOver(embed.getByRole("textbox", { name: "main.tf" }), files["main.tf"].replace("</script><b>new</b>", "old"));
  await embed.locator(".verdict", { hasText: /no changes/i }).waitFor();
  // The full page stores whatever is unsaved when it is left.
  await frameOf(page).evaluate(() => dispatchEvent(new Event("pagehide")));
  assert.equal(await frameOf(page).evaluate(() => localStorage.length), 0);

  await eventually(async () => assert.match((await linked(embed))["main.tf"], /"old"/));
  const [full] = await Promise.all([page.context().waitForEvent("page"), embed.getByText("Open in the playground").click()]);
  await full.locator(".masthead").waitFor();
  await full.locator(".verdict", { hasText: /no changes/i }).waitFor();
  assert.doesNotMatch(JSON.stringify(unpack(full.url())), /canary/);
});

test("it follows the host's theme, and not the system's", async (t) => {
  const style = "<style>.night { color: oklch(95% 0 0); background: #111 }</style>";
  const { page, embed } = await visit(t, `${style}${script}<div>${element()}</div>`, { colorScheme: "dark" });
  for (const theme of ["light", "dark", "light"]) {
    await embed.locator(`html[data-theme=${theme}]`).waitFor();
    await planned(embed);
    await assertAccessible(frameOf(page));
    await page.locator("div").evaluate((div) => div.classList.toggle("night"));
  }
  await page.locator("plan-lens").evaluate((lens) => lens.setAttribute("theme", "light"));
  await embed.locator("html[data-theme=light]").waitFor();
  await assertAccessible(page);
});

test("it takes the height of its content, at any width", async (t) => {
  const { page, embed } = await visit(t, script + element());
  await planned(embed);
  for (const width of [1366, 390, 800]) {
    await page.setViewportSize({ width, height: 768 });
    await frameOf(page).waitForFunction((width) => {
      const { body, documentElement } = document;
      return innerWidth === width - 16 && Math.abs(body.offsetHeight - innerHeight) <= 1 && documentElement.scrollWidth <= innerWidth;
    }, width);
  }
});

test("it takes keys only while it has the focus", async (t) => {
  const { page, embed } = await visit(t, `${script}<input aria-label="Host's field" autofocus>${element('step="0" editable')}`);
  await planned(embed);
  await page.keyboard.type("/a");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.getByLabel("Host's field").inputValue(), "/a");
  await embed.locator(".verdict p").click();
  await page.keyboard.press("ArrowRight");
  await embed.locator(".place", { hasText: "Step 2 " }).waitFor();
});

test("it does not scroll its host to show a step's line", async (t) => {
  const long = `<pre data-file="provider.go">${"//\n".repeat(200)}${files["provider.go"]}</pre>`;
  const lens = `<plan-lens src="main.tf terraform.tfstate" editable>${long}</plan-lens>`;
  const { page, embed } = await visit(t, `${script}<div style="height: 700px"></div>${lens}`);
  await eventually(async () => assert.ok(await embed.locator(".cm-scroller").evaluate((it) => it.scrollTop > 1000)));
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("no style crosses its edge", async (t) => {
  const style = "<style>iframe, section, p { display: none !important; font-size: 90px }</style>";
  const { page, embed } = await visit(t, `${style}${script}${element()}<button class="button">Host</button>`);
  await planned(embed);
  assert.equal(await embed.locator(".verdict").evaluate((verdict) => getComputedStyle(verdict).fontSize), "13px");
  assert.deepEqual(await page.evaluate(() => [document.styleSheets.length, document.adoptedStyleSheets.length]), [1, 0]);
});

test("a script can change its attributes, and move it", async (t) => {
  const { page, embed } = await visit(t, script + element());
  await planned(embed);
  await page.locator("plan-lens").evaluate((lens) => lens.setAttribute("path", "token"));
  await embed.locator(".tree [data-path=token][aria-selected=true]").waitFor();
  await page.locator("plan-lens").evaluate((lens) => lens.toggleAttribute("editable"));
  await embed.locator("[contenteditable=true]").waitFor();
  await page.locator("plan-lens").evaluate((lens) => document.body.prepend(lens));
  await embed.locator(".tree [data-path=token][aria-selected=true]").waitFor();
});

test("ten load as they come into view, and download each file once", async (t) => {
  site.downloads.length = 0;
  const { page } = await visit(t, `${script}<div style="height: 3000px"></div>${element().repeat(10)}`);
  // Observers report in the order that they were made, so the elements have heard from theirs.
  await page.evaluate(() => new Promise((resolve) => new IntersectionObserver(resolve).observe(document.body)));
  assert.equal(await page.locator("iframe[src]").count(), 0);
  assert.deepEqual(site.downloads, ["/sub/path/embed.js"]);
  await page.setViewportSize({ width: 1366, height: 12_000 });
  for (const frame of await page.locator("iframe").all()) await planned(frame.contentFrame());
  assert.equal(site.downloads.filter((path) => path.endsWith(".wasm")).length, 2);
  assert.deepEqual(site.downloads, [...new Set(site.downloads)]);
});

test("Firefox shows an embed", async (t) => {
  const firefox = await newFirefox(t);
  await firefox.get(publish(script + element('path="id"')));
  await firefox.switchTo().frame(await firefox.executeScript("return document.querySelector('plan-lens').shadowRoot.firstChild"));
  const row = await firefox.findElement({ css: ".tree [aria-selected=true]" });
  assert.match(await row.getText(), /db-1/);
});
