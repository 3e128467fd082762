import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { assertAccessible, newPage } from "./support/chromium.js";
import { newFirefox } from "./support/firefox.js";
import { openPlayground, shows, site } from "./support/playground.js";
import { root } from "./support/server.js";
import { files, fragmentOf, unpack } from "./support/sharing.js";
import { typeOver } from "./support/visitor.js";

/** @import { Playground } from "./support/playground.js" */

const example = `${site.url}#${fragmentOf({ scenario: { files } })}`;

/** @param {Playground} app */
async function share(app) {
  await app.press("Share");
  return app.page.getByRole("dialog", { name: "Share" });
}

/** @param {Playground} app */
async function copyLink(app) {
  await app.press("Copy link");
  await app.page.getByText("Copied.").waitFor();
  return app.page.evaluate(() => navigator.clipboard.readText());
}

test("a link restores the inputs, the version, the step and the path, without the secrets", async (t) => {
  const author = await openPlayground(t, { url: example });
  await author.page.getByLabel("Framework").selectOption("1.15.0");
  await author.step.getByRole("slider").fill("1");
  await shows(author.step, /Step 2 of/);
  await author.row("password").click();
  await shows(author.path, /^password/);
  const dialog = await share(author);
  await shows(dialog, /2 values are replaced/);
  assert.deepEqual(await dialog.locator("pre mark").allTextContents(), ["redacted_1", "redacted_2"]);
  const link = await copyLink(author);
  assert.doesNotMatch(JSON.stringify(unpack(link)) + (await dialog.innerHTML()), /canary/);

  const reader = await openPlayground(t, { url: link });
  assert.equal(await reader.page.getByLabel("Framework").inputValue(), "1.15.0");
  await shows(reader.path, /^password/);
  for (const part of [".place", ".story .sentence", ".verdict p"]) {
    assert.equal(await reader.page.locator(part).textContent(), await author.page.locator(part).textContent());
  }
  await shows(reader.editor("main.tf"), /"<\/script><b>new<\/b>"\s+password = "redacted_1"/);
});

test("secrets are shared only when asked for, and only that once", async (t) => {
  const app = await openPlayground(t, { url: example });
  const dialog = await share(app);
  await dialog.getByLabel("Replace secrets").uncheck();
  await shows(dialog, /secrets included/);
  assert.deepEqual(unpack(await copyLink(app)).scenario.files, files);
  await app.page.keyboard.press("Escape");
  await dialog.waitFor({ state: "detached" });
  assert.ok(await (await share(app)).getByLabel("Replace secrets").isChecked());
});

test("a config that does not parse is left out of the link, and the dialog says so", async (t) => {
  const app = await openPlayground(t, { url: example });
  await typeOver(app.editor("main.tf"), 'resource "demo_db" "x" { password = "canary-typed');
  await shows(await share(app), /main.tf is left out/);
  assert.doesNotMatch(JSON.stringify(unpack(await copyLink(app))), /canary/);
});

test("opening and editing a link leaves the visitor's draft as it was", async (t) => {
  const app = await openPlayground(t);
  const [page, config] = [app.page, app.editor("main.tf")];
  await typeOver(config, "# my own work");
  await page.waitForFunction(() => Object.values(localStorage).join().includes("my own work"));

  await page.goto(example);
  await shows(config, /demo_db/);
  await typeOver(config, "# over the link");
  await page.waitForURL(site.url);
  const drafts = await page.evaluate(() => Object.values(localStorage).map(String));
  assert.equal(drafts.filter((draft) => draft.includes("my own work")).length, 1);
  await page.reload();
  await shows(config, /# over the link/);
  await app.openExample(/\(edited\)/);
  await shows(config, /# my own work/);
});

test("a saved file opens again", async (t) => {
  const author = await openPlayground(t, { url: example });
  const dialog = await share(author);
  await dialog.getByRole("tab", { name: "File" }).click();
  const [download] = await Promise.all([author.page.waitForEvent("download"), dialog.getByText("Save to a file").click()]);
  const buffer = await readFile(await download.path());
  assert.doesNotMatch(buffer.toString(), /canary/);

  const reader = await openPlayground(t);
  await reader.page.getByLabel("Add files").setInputFiles({ name: download.suggestedFilename(), mimeType: "", buffer });
  await shows(reader.editor("main.tf"), /redacted_2/);
  await reader.row("token").waitFor();
});

test("the committed samples open in the page", async (t) => {
  const samples = `${root}crates/share/tests/samples/`;
  const linked = await newPage(t);
  await linked.goto(site.url + new URL(await readFile(`${samples}v1.link`, "utf8")).hash);
  const saved = await newPage(t);
  await saved.goto(site.url);
  await saved.getByLabel("Add files").setInputFiles(`${samples}v1.planlens.json`);
  for (const page of [linked, saved]) {
    await shows(page.getByRole("textbox", { name: "main.tf" }), /naïve <\/script> 日本/);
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
    const app = await openPlayground(t, { url: example, colorScheme });
    const dialog = await share(app);
    await dialog.locator("mark").first().waitFor();
    for (const name of ["Link", "Embed", "File"]) {
      await dialog.getByRole("tab", { name, exact: true }).click();
      await assertAccessible(app.page);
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
