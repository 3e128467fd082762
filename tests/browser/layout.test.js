import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./support/chromium.js";
import { openPlayground, shows } from "./support/playground.js";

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
