import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { assertAccessible, newPage } from "./support/chromium.js";
import { newFirefox } from "./support/firefox.js";
import { root, serveFolder } from "./support/server.js";
import { files, fragmentOf, unpack } from "./support/sharing.js";
import { typeOver } from "./support/visitor.js";

/** @import { Page } from "playwright-core" */

const site = await serveFolder();
after(site.close);

const example = `${site.url}#${fragmentOf({ scenario: { files } })}`;

/**
 * @param {Page} page
 * @param {string} url
 */
async function open(page, url) {
  await page.goto(url);
  await page.locator(".tree [data-path=password]").waitFor();
  return page;
}

/** @param {Page} page */
async function share(page) {
  await page.getByRole("button", { name: "Share" }).click();
  return page.getByRole("dialog", { name: "Share" });
}

/** @param {Page} page */
async function copyLink(page) {
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.getByText("Copied.").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** @param {Page} page */
const config = (page) => page.getByRole("textbox", { name: "main.tf" });

test("a link restores the inputs, the version, the step and the path, without the secrets", async (t) => {
  const author = await open(await newPage(t), example);
  await author.getByLabel("Framework").selectOption("1.15.0");
  await author.locator(".tree [data-path=name]").click();
  await author.getByRole("slider", { name: "Step" }).fill("1");
  await author.locator(".place", { hasText: "Step 2" }).waitFor();
  await author.locator(".tree [data-path=password]").click();
  await author.locator(".tree [data-path=password][aria-selected=true]").waitFor();
  const dialog = await share(author);
  await dialog.getByText("2 values are replaced").waitFor();
  assert.deepEqual(await dialog.locator("pre mark").allTextContents(), ["redacted_1", "redacted_2"]);
  const link = await copyLink(author);
  assert.doesNotMatch(JSON.stringify(unpack(link)) + (await dialog.innerHTML()), /canary/);

  const reader = await open(await newPage(t), link);
  assert.equal(await reader.getByLabel("Framework").inputValue(), "1.15.0");
  assert.equal(await reader.locator(".tree [aria-selected=true]").getAttribute("data-path"), "password");
  for (const part of [".place", ".story .sentence", ".verdict p"]) {
    assert.equal(await reader.locator(part).textContent(), await author.locator(part).textContent());
  }
  assert.match(await config(reader).innerText(), /"<\/script><b>new<\/b>"\s+password = "redacted_1"/);
});

test("secrets are shared only when asked for, and only that once", async (t) => {
  const page = await open(await newPage(t), example);
  await (await share(page)).getByLabel("Replace secrets").uncheck();
  await page.getByText("secrets included").waitFor();
  assert.deepEqual(unpack(await copyLink(page)).scenario.files, files);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.ok(await (await share(page)).getByLabel("Replace secrets").isChecked());
});

test("a config that does not parse is left out of the link, and the dialog says so", async (t) => {
  const page = await open(await newPage(t), example);
  await typeOver(config(page), 'resource "demo_db" "x" { password = "canary-typed');
  await (await share(page)).getByText("main.tf is left out").waitFor();
  assert.doesNotMatch(JSON.stringify(unpack(await copyLink(page))), /canary/);
});

test("opening and editing a link leaves the visitor's draft as it was", async (t) => {
  const page = await newPage(t);
  await page.goto(site.url);
  await typeOver(config(page), "# my own work");
  const drafts = () => page.evaluate(() => Object.values(localStorage).map(String));
  await page.waitForFunction(() => Object.values(localStorage).join().includes("my own work"));

  await open(page, example);
  await typeOver(config(page), "# over the link");
  await page.waitForURL(site.url);
  assert.equal((await drafts()).filter((draft) => draft.includes("my own work")).length, 1);
  await page.reload();
  await config(page).getByText("# over the link").waitFor();
  await page.getByRole("button", { name: "Examples" }).click();
  await page.locator(".choice", { hasText: "(edited)" }).click();
  await config(page).getByText("# my own work").waitFor();
});

test("a saved file opens again", async (t) => {
  const author = await open(await newPage(t), example);
  await (await share(author)).getByRole("tab", { name: "File" }).click();
  const [download] = await Promise.all([author.waitForEvent("download"), author.getByText("Save to a file").click()]);
  const buffer = await readFile(await download.path());
  assert.doesNotMatch(buffer.toString(), /canary/);

  const reader = await newPage(t);
  await reader.goto(site.url);
  await reader.getByLabel("Add files").setInputFiles({ name: download.suggestedFilename(), mimeType: "", buffer });
  await config(reader).getByText("redacted_2").waitFor();
  await reader.locator(".tree [data-path=token]").waitFor();
});

test("the committed samples open in the page", async (t) => {
  const samples = `${root}crates/share/tests/samples/`;
  const linked = await newPage(t);
  await linked.goto(site.url + new URL(await readFile(`${samples}v1.link`, "utf8")).hash);
  const saved = await newPage(t);
  await saved.goto(site.url);
  await saved.getByLabel("Add files").setInputFiles(`${samples}v1.planlens.json`);
  for (const page of [linked, saved]) {
    await config(page).getByText("naïve </script> 日本").waitFor();
    assert.equal(await page.getByLabel("Framework").inputValue(), "1.15.0");
  }
});

test("a link that cannot be opened says why", async (t) => {
  const page = await newPage(t);
  const bomb = fragmentOf({ scenario: { files: { "main.tf": " ".repeat(100 << 20) } } });
  for (const [url, cause] of [
    [example.slice(0, -20), "cut short"],
    [`${site.url}#v99=abc`, "format 99"],
    [`${site.url}#${bomb}`, "limit of 8 MiB"],
  ]) {
    await page.goto(url);
    await page.locator(".notice", { hasText: cause }).waitFor();
  }
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`the dialog is accessible, ${colorScheme}`, async (t) => {
    const page = await open(await newPage(t, { colorScheme }), example);
    const dialog = await share(page);
    await dialog.locator("mark").first().waitFor();
    for (const name of ["Link", "Embed", "File"]) {
      await dialog.getByRole("tab", { name, exact: true }).click();
      await assertAccessible(page);
    }
  });
}

test("Firefox opens a link and makes one", async (t) => {
  const firefox = await newFirefox(t);
  await firefox.get(example);
  await firefox.findElement({ css: ".tree [data-path=password]" });
  await firefox.findElement({ xpath: "//button[.='Share']" }).click();
  const link = await firefox.findElement({ css: "dialog textarea" }).getAttribute("value");
  assert.match(unpack(link ?? "").scenario.files["terraform.tfstate"], /"password": "redacted_1"/);
});
