import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./support/chromium.js";
import { lessons } from "./support/lessons.js";
import { openPlayground, shows } from "./support/playground.js";
import { eventually } from "./support/waiting.js";

test("every example shows the plan that real Terraform printed", async (t) => {
  const app = await openPlayground(t);
  for (const { folder, title, actions } of lessons) {
    await app.openExample(title);
    await shows(app.page.getByRole("region", { name: "Example" }), new RegExp(title.replace(/\W/g, ".")));
    await eventually(async () => {
      await app.output.getByRole("tab", { name: "Plan" }).click();
      if (actions) assert.ok((await app.output.textContent())?.includes(actions), folder);
      else assert.match(await app.verdict.innerText(), /The plan fails/, folder);
    });
    assert.doesNotMatch(await app.verdict.innerText(), /not simulated|Cannot plan/, folder);
  }
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`the page is accessible in ${colorScheme}`, async (t) => {
    const app = await openPlayground(t, { colorScheme });
    await app.editor("provider.go").waitFor();
    await assertAccessible(app.page);
    await app.paste("main.tf", 'resource "demo_cluster" {');
    await shows(app.verdict, /Stale/);
    await assertAccessible(app.page);
    await app.press("Examples");
    await assertAccessible(app.page);
    await app.page.keyboard.press("Escape");
    await app.startWith({});
    await assertAccessible(app.page);
  });
}

test("an example opens on its own files, whatever was in view before", async (t) => {
  const app = await openPlayground(t);
  await app.openExample(/result inconsistent/);
  await shows(app.editor("applied.json"), /etag/);
  await app.openExample(/never settle/);
  await shows(app.output, /demo_database/);
  await shows(app.editor("terraform.tfstate"), /demo_database/);
});

test("inputs, steps and values are all in view on a small laptop", async (t) => {
  const app = await openPlayground(t);
  const parts = [app.editor("main.tf"), app.steps.getByRole("option", { selected: true }), app.row("status.version")];
  for (const part of parts) {
    const box = await part.boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= 768 && box.x < 1366);
  }
});

test("nothing sticks out sideways on a phone", async (t) => {
  const app = await openPlayground(t, { viewport: { width: 390, height: 844 } });
  await app.editor("provider.go").waitFor();
  assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), 390);
  await assertAccessible(app.page);
});
