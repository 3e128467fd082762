import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { assertAccessible } from "./support/chromium.js";
import { cluster, config } from "./support/cluster.js";
import { openPlayground, shows } from "./support/playground.js";

/** @import { Page } from "playwright-core" */
/** @import { Playground } from "./support/playground.js" */

/** Each user keeps the id of whoever had that place in the list. */
const users = {
  "provider.go": `"users": schema.ListNestedAttribute{
  Required: true,
  NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
    "name":     schema.StringAttribute{Required: true},
    "password": schema.StringAttribute{Required: true, Sensitive: true},
    "id": schema.StringAttribute{
      Computed:      true,
      PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
    },
  }},
},
`,
  "main.tf": `resource "demo_team" "x" {\n  users = [{ name = "bo", password = "canary-b" }]\n}\n`,
  "terraform.tfstate": JSON.stringify({
    users: [
      { name: "al", password: "canary-a", id: "u-1" },
      { name: "bo", password: "canary-b", id: "u-2" },
    ],
  }),
};

/** @param {Playground} app */
const findings = (app) => app.page.getByRole("region", { name: "Findings" });

/** @param {Playground} app */
const why = (app) => app.page.getByRole("tabpanel", { name: "Why" });

/** A study that has given all its results. @param {Playground} app */
const finished = (app) => app.page.locator(".study[aria-busy=false]");

/**
 * Starts a study, and waits for its end.
 * @param {Playground} app
 * @param {string | RegExp} button
 */
async function study(app, button) {
  await app.press(button);
  await finished(app).waitFor();
  return finished(app);
}

/** @param {Page} page */
const framework = (page) => page.getByRole("combobox", { name: "Framework" }).inputValue();

test("a click on a path says why, and each cause leads to its step and its line", async (t) => {
  const app = await openPlayground(t);
  await app.startWith(cluster);
  await shows(findings(app), /no effect.*status\.version.*Cause: the framework/);
  await app.row("status.version").click();
  await shows(why(app), /status\.version is unknown.*parent status is unknown.*name differs.*never called/);

  const trigger = why(app).getByRole("listitem").filter({ hasText: "name differs" }).first();
  await trigger.getByRole("button", { name: "Show step" }).click();
  await shows(app.step, /name differs from the state/);
  await shows(why(app), /^status\.version is unknown/);
  await trigger.getByRole("button", { name: "provider.go:4" }).click();
  await app.editor("provider.go").and(app.page.locator(":focus")).waitFor();
  await app.page.keyboard.type("/*here*/");
  await shows(app.editor("provider.go").locator(".cm-line").nth(3), /here/);

  await app.paste("main.tf", config("old"));
  await shows(app.verdict, /No changes/);
  await app.row("status.version").click();
  await shows(why(app), /status\.version is known/);
});

test("paired elements are shown, with a mismatch pointed out and secrets masked until revealed", async (t) => {
  const app = await openPlayground(t);
  await app.startWith(users);
  await shows(findings(app), /wrong element/);
  await findings(app).getByRole("button", { name: "users[0].id" }).click();
  const pairs = app.page.getByRole("region", { name: "Paired elements" });
  await shows(pairs, /1 of 1 mismatched.*another element’s state.*Config.*"bo".*State.*"u-1".*"al"/);
  assert.doesNotMatch(await app.output.innerHTML(), /canary/);
  await app.page.getByLabel("Reveal").check();
  await shows(pairs, /canary-a/);
});

test("a fix is shown as a diff with its assumption, applied in a click and undone in another", async (t) => {
  const app = await openPlayground(t);
  await app.startWith(cluster);
  const fix = (await study(app, "Find a fix")).getByRole("group", { name: /keeps version alone/ });
  await shows(fix, /Assumes.*never changes version/);
  await shows(fix.locator("ins"), /PlanModifiers.*keepStatusVersion/);

  await fix.getByRole("button", { name: "Apply this fix" }).click();
  await findings(app).waitFor({ state: "detached" });
  await shows(app.editor("provider.go"), /keepStatusVersion/);
  await app.step.getByRole("slider").press("End");
  await shows(app.planned("status.version"), /"7\.5"/);
  await shows(app.planned("status.cluster_status"), /unknown/);

  await app.press("Undo");
  await shows(findings(app), /no effect/);
  assert.doesNotMatch(await app.editor("provider.go").innerText(), /keepStatusVersion/);
});

test("a fix can be a release of the framework", async (t) => {
  const app = await openPlayground(t);
  await app.openExample(/write-only value/);
  await shows(findings(app), /never settles/);
  const fix = (await study(app, "Find a fix")).getByRole("group", { name: "Upgrade to framework 1.14.1" });
  await fix.getByRole("button", { name: "Apply this fix" }).click();
  await shows(app.verdict, /No changes/);
  assert.equal(await framework(app.page), "1.14.1");
  await app.press("Undo");
  await shows(app.verdict, /Update in place/);
  assert.equal(await framework(app.page), "1.14.0");
});

test("the edits table finds a fault that the scenario does not show, and a row opens as a scenario", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({ "provider.go": users["provider.go"].replace(", Sensitive: true", ""), "main.tf": users["main.tf"] });
  await shows(app.verdict, /Create/);
  assert.equal(await findings(app).count(), 0);
  const table = await study(app, "Try edits");
  await shows(table.getByRole("row").nth(1), /Fault/);
  await shows(table.getByRole("row", { name: /^No edit/ }), /Fine.*no changes/);

  await table.getByRole("button", { name: "in front" }).click();
  await shows(findings(app), /wrong element/);
  await shows(app.editor("main.tf"), /"bo2".*"bo"/);
  await app.press("Back to the table");
  await shows(finished(app), /Faults in [1-9]/);
  assert.doesNotMatch(await app.editor("main.tf").innerText(), /bo2/);
});

test("the edits table follows typing", async (t) => {
  const app = await openPlayground(t);
  await app.startWith(cluster);
  await shows(await study(app, "Try edits"), /Faults in [1-9]/);
  await app.paste("provider.go", cluster["provider.go"].replace("stringplanmodifier.UseStateForUnknown()", ""));
  await shows(finished(app), /Faults in 0 /);
  await app.paste("main.tf", "resource {");
  await shows(finished(app), /cannot be planned/);
});

test("releases are grouped by result, with the first step at which they differ", async (t) => {
  const app = await openPlayground(t);
  await app.openExample(/write-only value/);
  await shows(findings(app), /never settles/);
  const versions = await study(app, "Compare versions");
  await shows(versions.getByRole("article", { name: "1.14.0", exact: true }), /update.*In use/);
  await shows(versions.getByRole("article", { name: /^1\.14\.1 to/ }), /no changes/);

  const told = await versions.locator(".divergence dd", { hasText: "Show step in 1.14.1" }).innerText();
  await app.press("Show step in 1.14.1");
  await shows(app.verdict, /No changes/);
  await app.step.getByText(told.replace("Show step in 1.14.1", "").trim()).waitFor();
});

test("the report holds the explanation and the files, and no output of a study holds a secret", async (t) => {
  const app = await openPlayground(t);
  await app.startWith(users);
  for (const button of ["Find a fix", "Try edits", "Compare versions"]) {
    assert.doesNotMatch(await (await study(app, button)).innerHTML(), /canary/, button);
    await app.press("Back to the steps");
  }
  await app.press("Share");
  await app.page.getByRole("tab", { name: "Report" }).click();
  await app.press("Copy report");
  const copied = await app.page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /### State from the wrong element[^]*```hcl\n[^`]*redacted_/);
  assert.doesNotMatch(copied, /canary/);
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.page.getByText("Save to a file").click()]);
  assert.equal(await readFile(await download.path(), "utf8"), copied);
});

test("typing is planned while a study hangs, and ends that study's worker", async (t) => {
  const app = await openPlayground(t);
  await app.page.route(/worker-.*\.js/, (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  const [stuck] = await Promise.all([app.page.waitForEvent("worker"), app.press("Try edits")]);
  const ended = stuck.waitForEvent("close");
  await app.paste("main.tf", 'resource "demo_cluster" "main" { name = "first" }');
  await shows(app.verdict, /No changes/);
  await ended;
  assert.equal(await finished(app).count(), 0);
});

test("a fix can be found, left and applied by keyboard", async (t) => {
  const app = await openPlayground(t);
  const { keyboard } = app.page;
  await findings(app).getByRole("button", { name: "Find a fix" }).press("Enter");
  await finished(app).waitFor();
  await keyboard.press("Escape");
  await shows(app.page.locator("button:focus"), /Find a fix/);
  await keyboard.press("Enter");
  await finished(app).waitFor();
  const isOnApply = () => app.page.locator("button:focus", { hasText: "Apply this fix" }).count();
  for (let tabs = 0; tabs < 8 && !(await isOnApply()); tabs++) await keyboard.press("Tab");
  await keyboard.press("Enter");
  await shows(app.notice, /Applied the fix/);
});

for (const [colorScheme, width] of /** @type {const} */ ([["light", 1366], ["dark", 390]])) {
  test(`all of it is accessible and fits, in ${colorScheme} at ${width} pixels`, async (t) => {
    const app = await openPlayground(t, { colorScheme, viewport: { width, height: 844 } });
    const check = async () => {
      await assertAccessible(app.page);
      assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), width);
    };
    await app.startWith(users);
    await findings(app).getByRole("button", { name: "users[0].id" }).click();
    await shows(why(app), /mismatched/);
    await check();
    await app.openExample(/write-only value/);
    await shows(findings(app), /never settles/);
    for (const button of ["Find a fix", "Try edits", "Compare versions"]) {
      await study(app, button);
      await check();
      await app.press("Back to the steps");
    }
  });
}
